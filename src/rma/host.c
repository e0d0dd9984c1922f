#include "rma/host.h"
#include "diag/problem.h"
#include "world/wait.h"

#include <rocshmem/detail/rma/lock_abi.h>
#include <rocshmem/rocshmem_types.h>
#include <stdlib.h>

#include "diag/inspection.h"
#include "rma/route.h"

hipError_t rsm_load_kernel(const struct rsm_job *job, const void *kernel, unsigned threads,
                           unsigned *most_workgroups) {
  hipFuncAttributes attributes;
  int resident = 0;
  hipError_t error = hipFuncGetAttributes(&attributes, kernel);
  if (error == hipSuccess)
    error = rsm_resident_workgroups(job, kernel, (int)threads, 0, &resident);
  unsigned third = resident < 3 ? 1 : (unsigned)resident / 3;
  *most_workgroups = third < *most_workgroups ? third : *most_workgroups;
  return error;
}

unsigned rsm_workgroups_for(size_t bytes, unsigned most_workgroups) {
  size_t blocks = bytes / RSM_BYTES_PER_WORKGROUP;
  return blocks < 1 ? 1 : blocks < most_workgroups ? (unsigned)blocks : most_workgroups;
}

hipError_t rsm_rma_open(struct rsm_rma *rma, const struct rsm_job *job) {
  *rma = (struct rsm_rma){.lock = PTHREAD_MUTEX_INITIALIZER, .most_workgroups = UINT_MAX};
  hipError_t error = hipHostMalloc((void **)&rma->pinned, sizeof *rma->pinned,
                                   hipHostMallocMapped | hipHostMallocCoherent);
  if (error != hipSuccess)
    return error;
  *rma->pinned = (struct rsm_rma_pinned){0};
  return rsm_load_kernel(job, rsm_rma_kernel(), RSM_STREAM_THREADS, &rma->most_workgroups);
}

void rsm_rma_close(struct rsm_rma *rma) {
  if (rma->pinned)
    (void)hipHostFree(rma->pinned);
}

int rsm_check_pe(const struct rsm_caller *caller, int rank) {
  rsm_require(caller, rank >= 0 && rank < caller->team.size,
              rsm_describe(RSM_BAD_PE, rank, caller->team.size, 0));
  return rsm_world_pe(caller->team, rank);
}

/* The bytes that one side's rows lie in. */
struct span {
  const char *lowest;
  size_t bytes;
};

static struct span span_of(const void *first_row, ptrdiff_t pitch, struct rsm_rows rows) {
  ptrdiff_t reach = ((ptrdiff_t)rows.count - 1) * pitch;
  return reach < 0 ? (struct span){(const char *)first_row + reach, rows.bytes + (size_t)-reach}
                   : (struct span){first_row, rows.bytes + (size_t)reach};
}

static struct rsm_symmetric check_remote(const struct rsm_caller *caller, const void *remote,
                                         ptrdiff_t pitch, struct rsm_rows rows) {
  struct span span = span_of(remote, pitch, rows);
  struct rsm_symmetric found = rsm_find_symmetric(caller->job, span.lowest, span.bytes);
  rsm_require(
      caller, found.peers,
      rsm_describe(RSM_NOT_SYMMETRIC, (int64_t)(uintptr_t)span.lowest, (int64_t)span.bytes, 0));
  rsm_check_allocation(caller, span.lowest, span.bytes);
  found.offset += (size_t)((const char *)remote - span.lowest);
  return found;
}

static void check_local(const struct rsm_caller *caller, const void *local, ptrdiff_t pitch,
                        struct rsm_rows rows) {
  rsm_require(caller, local,
              rsm_describe(RSM_NULL_BUFFER, (int64_t)(rows.bytes * rows.count), 0, 0));
  struct span span = span_of(local, pitch, rows);
  rsm_check_allocation(caller, span.lowest, span.bytes);
}

void rsm_put(const struct rsm_caller *caller, void *dest, const void *source, struct rsm_rows rows,
             int rank) {
  int pe = rsm_check_pe(caller, rank);
  if (rows.bytes == 0 || rows.count == 0)
    return;
  struct rsm_symmetric found = check_remote(caller, dest, rows.dest_pitch, rows);
  check_local(caller, source, rows.source_pitch, rows);
  int64_t started = rsm_start_timing(caller->job);
  rsm_route_put(caller, rsm_locate(found, pe), pe, source, rows);
  rsm_route_quiet(caller, false);
  rsm_count_call(caller, RSM_OP_PUT, rank, rows.bytes * rows.count, started);
}

void rsm_get(const struct rsm_caller *caller, void *dest, const void *source, struct rsm_rows rows,
             int rank) {
  int pe = rsm_check_pe(caller, rank);
  if (rows.bytes == 0 || rows.count == 0)
    return;
  struct rsm_symmetric found = check_remote(caller, source, rows.source_pitch, rows);
  check_local(caller, dest, rows.dest_pitch, rows);
  int64_t started = rsm_start_timing(caller->job);
  rsm_route_get(caller, dest, rsm_locate(found, pe), pe, rows);
  rsm_count_call(caller, RSM_OP_GET, rank, rows.bytes * rows.count, started);
}

static bool within_reach(ptrdiff_t stride, size_t count, size_t element_bytes) {
  return (stride < 0 ? -(double)stride : (double)stride) * ((double)count + 1) *
                 (double)element_bytes <=
             0x1p48 &&
         (double)count <= 0x1p48;
}

struct rsm_rows rsm_strided_rows(const struct rsm_caller *caller, ptrdiff_t dest_stride,
                                 ptrdiff_t source_stride, size_t count, size_t element_bytes) {
  rsm_require(caller,
              within_reach(dest_stride, count, element_bytes) &&
                  within_reach(source_stride, count, element_bytes),
              (struct rsm_problem){RSM_HUGE_TILE, 0, (int64_t)count, dest_stride, source_stride});
  return (struct rsm_rows){element_bytes, count, dest_stride * (ptrdiff_t)element_bytes,
                           source_stride * (ptrdiff_t)element_bytes};
}

/* The kernel is not inspected: the host's call is. */
static uint64_t ask_kernel(struct rsm_rma *rma, const struct rsm_caller *caller,
                           struct rsm_rma_task task, const char *action) {
  struct rsm_job *job = caller->job;
  task.call = (struct rsm_kernel_call){job->on_device, caller->name, false, NULL};
  task.result = &rma->pinned->result;
  pthread_mutex_lock(&rma->lock);
  struct rsm_device_scope scope = rsm_device_enter(job);
  rsm_device_finish(caller, scope, rsm_launch_rma(task, 1, true, job->stream), action);
  uint64_t result = rma->pinned->result;
  pthread_mutex_unlock(&rma->lock);
  return result;
}

struct rsm_moment rsm_read_clocks(struct rsm_rma *rma, const struct rsm_caller *caller) {
  uint64_t ticks =
      ask_kernel(rma, caller, (struct rsm_rma_task){.kind = RSM_RMA_CLOCK}, "reading the clock");
  return (struct rsm_moment){ticks, rsm_now_us()};
}

/* With no network a kernel does it, because only the device's atomics exclude those of kernels. */
uint64_t rsm_atomic(struct rsm_rma *rma, const struct rsm_caller *caller, int op, void *word,
                    size_t bytes, uint64_t value, uint64_t expected, int rank) {
  struct rsm_job *job = caller->job;
  int pe = rsm_check_pe(caller, rank);
  struct rsm_symmetric found = check_remote(caller, word, 0, rsm_one_row(bytes));
  rsm_require(caller, (uintptr_t)word % bytes == 0,
              rsm_describe(RSM_MISALIGNED, (int64_t)(uintptr_t)word, (int64_t)bytes, 0));
  if (job->network)
    return job->network->atomic(caller, op, rsm_unmapped_address(found.region, found.offset), pe,
                                bytes, value, expected);
  const struct rsm_rma_task task = {.kind = RSM_RMA_ATOMIC,
                                    .pe = pe,
                                    .bytes = bytes,
                                    .word = word,
                                    .op = op,
                                    .value = value,
                                    .expected = expected};
  return ask_kernel(rma, caller, task, "the atomic's kernel");
}

void rsm_signal(struct rsm_rma *rma, const struct rsm_caller *caller, uint64_t *word,
                uint64_t value, int op, int rank) {
  rsm_require(caller, op == ROCSHMEM_SIGNAL_SET || op == ROCSHMEM_SIGNAL_ADD,
              rsm_describe(RSM_BAD_SIGNAL_OP, op, 0, 0));
  rsm_atomic(rma, caller, op == ROCSHMEM_SIGNAL_SET ? RSM_ATOMIC_SET : RSM_ATOMIC_ADD, word,
             sizeof *word, value, 0, rank);
}

/* The words may be in device memory, so each look is at a fresh copy. */
uint64_t rsm_watch(const struct rsm_caller *caller, const struct rsm_wait *wait, bool blocks) {
  struct rsm_problem problem = rsm_check_wait(wait);
  rsm_require(caller, problem.kind == RSM_NO_PROBLEM, problem);
  rsm_check_allocation(caller, wait->words, wait->count * rsm_type_bytes(wait->type));
  void *copy = rsm_allocate(wait->count, rsm_type_bytes(wait->type));
  struct rsm_scan scan = {0};
  for (struct rsm_waiter waiter = {0};;
       rsm_pause(caller, &waiter, rsm_describe_wait(wait, &scan))) {
    if (wait->count > 0)
      rsm_copy(caller, copy, wait->words, wait->count * rsm_type_bytes(wait->type));
    if (rsm_scan_words(wait, copy, &scan) || !blocks)
      break;
  }
  free(copy);
  /* Pairs with the sender's quiet, where the heap is host memory. */
  atomic_thread_fence(memory_order_acquire);
  return scan.result;
}

static uint32_t lock_atomic(struct rsm_rma *rma, const struct rsm_caller *caller, int op,
                            uint32_t *word, uint32_t value, uint32_t expected) {
  return (uint32_t)rsm_atomic(rma, caller, op, word, sizeof *word, value, expected, RSM_LOCK_PE);
}

static bool is_served(const struct rsm_caller *caller, const long *word, uint32_t ticket,
                      uint32_t serving) {
  rsm_require(caller, !rsm_lock_has_passed(ticket, serving),
              rsm_describe(RSM_BAD_LOCK, (int64_t)(uintptr_t)word, 0, 0));
  return ticket == serving;
}

void rsm_set_lock(struct rsm_rma *rma, const struct rsm_caller *caller, long *word) {
  struct rsm_lock *lock = (struct rsm_lock *)word;
  uint32_t ticket = lock_atomic(rma, caller, RSM_ATOMIC_ADD, &lock->next, 1, 0);
  for (struct rsm_waiter waiter = {0};;) {
    uint32_t serving = lock_atomic(rma, caller, RSM_ATOMIC_FETCH, &lock->serving, 0, 0);
    if (is_served(caller, word, ticket, serving))
      return;
    rsm_pause(caller, &waiter,
              rsm_describe(RSM_AWAITS_LOCK, (int64_t)(uintptr_t)word, ticket - serving, 0));
  }
}

int rsm_test_lock(struct rsm_rma *rma, const struct rsm_caller *caller, long *word) {
  struct rsm_lock *lock = (struct rsm_lock *)word;
  uint32_t serving = lock_atomic(rma, caller, RSM_ATOMIC_FETCH, &lock->serving, 0, 0);
  uint32_t next =
      lock_atomic(rma, caller, RSM_ATOMIC_COMPARE_SWAP, &lock->next, serving + 1, serving);
  return !is_served(caller, word, next, serving);
}

void rsm_clear_lock(struct rsm_rma *rma, const struct rsm_caller *caller, long *word) {
  lock_atomic(rma, caller, RSM_ATOMIC_ADD, &((struct rsm_lock *)word)->serving, 1, 0);
}
