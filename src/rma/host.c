/* Carries out the host's puts, gets, atomics, waits and locks. */
#include "rma/host.h"

#include <rocshmem/detail/rma/lock_abi.h>
#include <rocshmem/rocshmem_types.h>
#include <stdlib.h>

#include "diag/inspection.h"
#include "diag/problem.h"
#include "world/wait.h"

hipError_t rsm_load_kernel(const struct rsm_world *world, const void *kernel, unsigned threads,
                           unsigned *most_workgroups) {
  hipFuncAttributes attributes;
  int resident = 0;
  hipError_t error = hipFuncGetAttributes(&attributes, kernel);
  if (error == hipSuccess)
    error = rsm_resident_workgroups(world, kernel, (int)threads, 0, &resident);
  unsigned third = resident < 3 ? 1 : (unsigned)resident / 3;
  *most_workgroups = third < *most_workgroups ? third : *most_workgroups;
  return error;
}

unsigned rsm_workgroups_for(size_t bytes, unsigned most_workgroups) {
  size_t wanted = bytes / RSM_BYTES_PER_WORKGROUP;
  return wanted < 1 ? 1 : wanted < most_workgroups ? (unsigned)wanted : most_workgroups;
}

rsm_status rsm_rma_open(const struct rsm_call *call) {
  struct rsm_rma *rma = call->world->rma;
  *rma = (struct rsm_rma){.lock = PTHREAD_MUTEX_INITIALIZER, .most_workgroups = UINT_MAX};
  hipError_t error = hipHostMalloc((void **)&rma->pinned, sizeof *rma->pinned,
                                   hipHostMallocMapped | hipHostMallocCoherent);
  if (error == hipSuccess) {
    *rma->pinned = (struct rsm_rma_pinned){0};
    error =
        rsm_load_kernel(call->world, rsm_rma_kernel(), RSM_STREAM_THREADS, &rma->most_workgroups);
  }
  return rsm_device_refuse(error, call->name, RSM_LOADING_KERNELS);
}

void rsm_rma_close(struct rsm_rma *rma) {
  if (rma->pinned)
    (void)hipHostFree(rma->pinned);
}

rsm_status rsm_check_pe(const struct rsm_call *call, int rank) {
  return rsm_require(call, rank >= 0 && rank < call->team.size,
                     rsm_describe(RSM_BAD_PE, rank, call->team.size, 0));
}

/* `side` is RSM_DEST or RSM_SOURCE. With a negative stride, the rows reach below `remote`. */
static rsm_status check_remote(const struct rsm_call *call, const char *remote, int side,
                               const struct rsm_shape *shape, struct rsm_symmetric *found) {
  const struct rsm_span span = rsm_shape_span(shape, side);
  const size_t bytes = (size_t)span.high - (size_t)span.low;
  *found = rsm_find_symmetric(call->world, remote + span.low, bytes);
  RSM_TRY(rsm_require(
      call, found->peers,
      rsm_describe(RSM_NOT_SYMMETRIC, (int64_t)(uintptr_t)remote + span.low, (int64_t)bytes, 0)));
  found->offset -= (size_t)span.low;
  return rsm_check_allocation(call, remote + span.low, bytes);
}

static rsm_status check_local(const struct rsm_call *call, const char *local, int side,
                              const struct rsm_shape *shape) {
  RSM_TRY(rsm_require(
      call, local,
      rsm_describe(RSM_NULL_BUFFER, (int64_t)(shape->run * shape->levels[0].count), 0, 0)));
  const struct rsm_span span = rsm_shape_span(shape, side);
  return rsm_check_allocation(call, local + span.low, (size_t)span.high - (size_t)span.low);
}

rsm_status rsm_check_transfer(const struct rsm_call *call, bool is_put, const void *dest,
                              const void *source, const struct rsm_shape *shape, int rank,
                              struct rsm_symmetric *remote) {
  *remote = (struct rsm_symmetric){0};
  RSM_TRY(rsm_check_pe(call, rank));
  if (shape->run == 0 || shape->levels[0].count == 0)
    return RSM_OK;
  RSM_TRY(
      check_remote(call, is_put ? dest : source, is_put ? RSM_DEST : RSM_SOURCE, shape, remote));
  return check_local(call, is_put ? source : dest, is_put ? RSM_SOURCE : RSM_DEST, shape);
}

rsm_status rsm_check_word(const struct rsm_call *call, const void *word, size_t bytes, int rank,
                          struct rsm_symmetric *found) {
  const struct rsm_shape shape = rsm_one_row(bytes);
  RSM_TRY(rsm_check_pe(call, rank));
  RSM_TRY(check_remote(call, word, RSM_DEST, &shape, found));
  return rsm_require(call, (uintptr_t)word % bytes == 0,
                     rsm_describe(RSM_MISALIGNED, (int64_t)(uintptr_t)word, (int64_t)bytes, 0));
}

rsm_status rsm_check_signal_op(const struct rsm_call *call, int op) {
  return rsm_require(call, op == ROCSHMEM_SIGNAL_SET || op == ROCSHMEM_SIGNAL_ADD,
                     rsm_describe(RSM_BAD_SIGNAL_OP, op, 0, 0));
}

void rsm_put(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank) {
  struct rsm_symmetric found;
  if (rsm_check_transfer(call, true, dest, source, &rows, rank, &found) != RSM_OK || !found.peers)
    return;
  const int pe = rsm_world_pe(call->team, rank);
  int64_t started = rsm_start_timing(call->world);
  rsm_route_put(call, found.peers[pe] + found.offset, pe, source, rows);
  rsm_route_quiet(call, false);
  rsm_count_call(call, RSM_OP_PUT, rank, rows.run * rows.levels[0].count, started);
}

void rsm_get(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank) {
  struct rsm_symmetric found;
  if (rsm_check_transfer(call, false, dest, source, &rows, rank, &found) != RSM_OK || !found.peers)
    return;
  const int pe = rsm_world_pe(call->team, rank);
  int64_t started = rsm_start_timing(call->world);
  rsm_route_get(call, dest, found.peers[pe] + found.offset, pe, rows);
  rsm_count_call(call, RSM_OP_GET, rank, rows.run * rows.levels[0].count, started);
}

/* Whether the elements fit in an address space of 48 bits. Doubles cannot overflow here. */
static bool within_reach(ptrdiff_t stride, size_t count, size_t element_bytes) {
  return (stride < 0 ? -(double)stride : (double)stride) * ((double)count + 1) *
                 (double)element_bytes <=
             0x1p48 &&
         (double)count <= 0x1p48;
}

struct rsm_shape rsm_strided_rows(const struct rsm_call *call, ptrdiff_t dest_stride,
                                  ptrdiff_t source_stride, size_t count, size_t element_bytes) {
  rsm_require(
      call,
      within_reach(dest_stride, count, element_bytes) &&
          within_reach(source_stride, count, element_bytes),
      (struct rsm_problem){RSM_HUGE_TILE, {{0, (int64_t)count, dest_stride, source_stride}}});
  return rsm_rows(element_bytes, count, dest_stride * (ptrdiff_t)element_bytes,
                  source_stride * (ptrdiff_t)element_bytes);
}

/* Runs `task` on one lane, and gives its result. The kernel is not inspected, because the host call
 * has been. */
static uint64_t run_kernel(const struct rsm_call *call, struct rsm_rma_task task,
                           const char *action) {
  struct rsm_rma *rma = call->world->rma;
  struct rsm_world *world = call->world;
  task.call = rsm_call_on_device(call, false);
  task.result = &rma->pinned->result;
  pthread_mutex_lock(&rma->lock);
  struct rsm_device_scope scope = rsm_device_enter(world);
  rsm_device_finish(call, scope, rsm_launch_rma(task, 1, true, world->stream), action);
  uint64_t result = rma->pinned->result;
  pthread_mutex_unlock(&rma->lock);
  return result;
}

struct rsm_clock_reading rsm_read_clocks(const struct rsm_call *call) {
  uint64_t ticks =
      run_kernel(call, (struct rsm_rma_task){.operation = RSM_OP_READ_CLOCK}, "reading the clock");
  return (struct rsm_clock_reading){ticks, rsm_now_us()};
}

/* With no network a kernel does the atomic, because the host's own would not be atomic with respect
 * to those of kernels. */
uint64_t rsm_atomic(const struct rsm_call *call, int op, void *word, size_t bytes, uint64_t value,
                    uint64_t expected, int rank) {
  struct rsm_world *world = call->world;
  struct rsm_symmetric found;
  if (rsm_check_word(call, word, bytes, rank, &found) != RSM_OK)
    return 0;
  const int pe = rsm_world_pe(call->team, rank);
  if (world->network)
    return world->network->atomic(call, op, rsm_unmapped_address(found.region, found.offset), pe,
                                  bytes, value, expected);
  const struct rsm_rma_task task = {.operation = RSM_OP_ATOMIC,
                                    .pe = pe,
                                    .bytes = bytes,
                                    .word = word,
                                    .op = op,
                                    .value = value,
                                    .expected = expected};
  return run_kernel(call, task, "the atomic's kernel");
}

void rsm_signal(const struct rsm_call *call, uint64_t *word, uint64_t value, int op, int rank) {
  if (rsm_check_signal_op(call, op) == RSM_OK)
    rsm_atomic(call, op == ROCSHMEM_SIGNAL_SET ? RSM_ATOMIC_SET : RSM_ATOMIC_ADD, word,
               sizeof *word, value, 0, rank);
}

/* The words may be in device memory, so each poll reads a fresh copy of them. */
uint64_t rsm_wait_or_test(const struct rsm_call *call, const struct rsm_wait *wait, bool blocking) {
  struct rsm_problem problem = rsm_check_wait(wait);
  if (rsm_require(call, problem.kind == RSM_NO_PROBLEM, problem) != RSM_OK ||
      rsm_check_allocation(call, wait->words, wait->count * rsm_type_bytes(wait->type)) != RSM_OK)
    return 0;
  void *copy = rsm_allocate(wait->count, rsm_type_bytes(wait->type));
  struct rsm_scan scan = {0};
  struct rsm_waiter waiter = {0};
  do {
    if (wait->count > 0)
      rsm_copy(call, copy, wait->words, wait->count * rsm_type_bytes(wait->type));
  } while (!rsm_scan_words(wait, copy, &scan) && blocking &&
           rsm_pause(call, &waiter, rsm_describe_wait(wait, &scan)) == RSM_OK);
  free(copy);
  /* Pairs with the sender's quiet, where the heap is host memory. */
  atomic_thread_fence(memory_order_acquire);
  return scan.result;
}

/* A lock is a ticket lock on one PE; see lock_abi.h. */
static uint32_t lock_atomic(const struct rsm_call *call, int op, uint32_t *word, uint32_t value,
                            uint32_t expected) {
  return (uint32_t)rsm_atomic(call, op, word, sizeof *word, value, expected, RSM_LOCK_PE);
}

static bool is_served(const struct rsm_call *call, const long *word, uint32_t ticket,
                      uint32_t serving) {
  if (rsm_has_failed(call->world))
    return false;
  rsm_require(call, !rsm_lock_has_passed(ticket, serving),
              rsm_describe(RSM_BAD_LOCK, (int64_t)(uintptr_t)word, 0, 0));
  return ticket == serving;
}

void rsm_set_lock(const struct rsm_call *call, long *word) {
  struct rsm_lock *lock = (struct rsm_lock *)word;
  uint32_t ticket = lock_atomic(call, RSM_ATOMIC_ADD, &lock->next, 1, 0);
  for (struct rsm_waiter waiter = {0};;) {
    uint32_t serving = lock_atomic(call, RSM_ATOMIC_FETCH, &lock->serving, 0, 0);
    if (is_served(call, word, ticket, serving) ||
        rsm_pause(call, &waiter,
                  rsm_describe(RSM_AWAITS_LOCK, (int64_t)(uintptr_t)word, ticket - serving, 0)) !=
            RSM_OK)
      return;
  }
}

bool rsm_try_lock(const struct rsm_call *call, long *word) {
  struct rsm_lock *lock = (struct rsm_lock *)word;
  uint32_t serving = lock_atomic(call, RSM_ATOMIC_FETCH, &lock->serving, 0, 0);
  uint32_t next = lock_atomic(call, RSM_ATOMIC_COMPARE_SWAP, &lock->next, serving + 1, serving);
  return is_served(call, word, next, serving);
}

void rsm_clear_lock(const struct rsm_call *call, long *word) {
  lock_atomic(call, RSM_ATOMIC_ADD, &((struct rsm_lock *)word)->serving, 1, 0);
}
