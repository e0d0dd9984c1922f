/* The host's point-to-point entry points, on the default world. */
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"
#include "rma/route.h"
#include "rma/stream.h"

void rocshmem_internal_put(struct rsm_call call, void *dest, const void *source, size_t bytes,
                           int rank) {
  call = rsm_enter(call);
  rsm_put(&call, dest, source, rsm_one_row(bytes), rank);
}

void rocshmem_internal_get(struct rsm_call call, void *dest, const void *source, size_t bytes,
                           int rank) {
  call = rsm_enter(call);
  rsm_get(&call, dest, source, rsm_one_row(bytes), rank);
}

void rocshmem_internal_iput(struct rsm_call call, void *dest, const void *source,
                            ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t count,
                            size_t element_bytes, int rank) {
  call = rsm_enter(call);
  rsm_put(&call, dest, source,
          rsm_strided_rows(&call, dest_stride, source_stride, count, element_bytes), rank);
}

void rocshmem_internal_iget(struct rsm_call call, void *dest, const void *source,
                            ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t count,
                            size_t element_bytes, int rank) {
  call = rsm_enter(call);
  rsm_get(&call, dest, source,
          rsm_strided_rows(&call, dest_stride, source_stride, count, element_bytes), rank);
}

void rocshmem_internal_store(struct rsm_call call, void *dest, size_t bytes, uint64_t bits,
                             int rank) {
  rocshmem_internal_put(call, dest, &bits, bytes, rank);
}

uint64_t rocshmem_internal_load(struct rsm_call call, const void *source, size_t bytes, int rank) {
  uint64_t bits = 0;
  rocshmem_internal_get(call, &bits, source, bytes, rank);
  return bits;
}

uint64_t rocshmem_internal_atomic(struct rsm_call call, int op, void *word, size_t bytes,
                                  uint64_t value, uint64_t expected, int rank) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  uint64_t old = rsm_atomic(&call, op, word, bytes, value, expected, rank);
  rsm_count_call(&call, RSM_OP_ATOMIC, rank, bytes, started);
  return old;
}

void rocshmem_internal_signal(struct rsm_call call, uint64_t *word, uint64_t value, int op,
                              int rank) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  rsm_signal(&call, word, value, op, rank);
  rsm_count_call(&call, RSM_OP_SIGNAL, rank, sizeof *word, started);
}

void rocshmem_internal_put_signal(struct rsm_call call, void *dest, const void *source,
                                  size_t bytes, uint64_t *word, uint64_t value, int op, int rank) {
  rocshmem_internal_put(call, dest, source, bytes, rank);
  rocshmem_internal_signal(call, word, value, op, rank);
}

/* The host's own operations are complete already, which leaves those of kernels, and plain stores
 * to a heap in host memory. */
static void complete(struct rsm_call call, int operation) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  rsm_route_quiet(&call, true);
  atomic_thread_fence(memory_order_seq_cst);
  rsm_count_call(&call, operation, 0, 0, started);
}

void rocshmem_internal_quiet(struct rsm_call call) { complete(call, RSM_OP_QUIET); }

void rocshmem_internal_fence(struct rsm_call call) { complete(call, RSM_OP_FENCE); }

uint64_t rocshmem_internal_watch(struct rsm_call call, bool blocks, int goal, int type,
                                 const void *words, size_t count, size_t *indices,
                                 const int *excluded, int cmp, uint64_t value, const void *values) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  uint64_t result = rsm_watch(
      &call, &(struct rsm_wait){goal, type, words, count, indices, excluded, cmp, value, values},
      blocks);
  rsm_count_call(&call, blocks ? RSM_OP_WAIT : RSM_OP_TEST, 0, 0, started);
  return result;
}

uint64_t rocshmem_internal_signal_fetch(struct rsm_call call, const uint64_t *word) {
  call = rsm_enter(call);
  const struct rsm_wait any = rsm_one_word(word, ROCSHMEM_CMP_GE, 0);
  return rsm_watch(&call, &any, true);
}

void rocshmem_internal_set_lock(struct rsm_call call, long *lock) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  rsm_set_lock(&call, lock);
  rsm_count_call(&call, RSM_OP_LOCK, 0, 0, started);
}

int rocshmem_internal_test_lock(struct rsm_call call, long *lock) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  const bool acquired = rsm_try_lock(&call, lock);
  rsm_count_call(&call, RSM_OP_LOCK, 0, 0, started);
  return acquired ? 0 : 1;
}

void rocshmem_internal_clear_lock(struct rsm_call call, long *lock) {
  call = rsm_enter(call);
  int64_t started = rsm_start_timing(call.world);
  rsm_clear_lock(&call, lock);
  rsm_count_call(&call, RSM_OP_LOCK, 0, 0, started);
}

void *rocshmem_internal_pointer(struct rsm_call call, const void *address, int pe) {
  call = rsm_enter(call);
  rsm_check_pe(&call, pe);
  struct rsm_symmetric found = rsm_find_symmetric(call.world, address, 1);
  return found.peers && rsm_is_mapped(call.world, pe) ? rsm_locate(found, pe) : NULL;
}

static void enqueue(const char *name, struct rsm_rma_task task, hipStream_t stream) {
  struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, false));
  rsm_rma_on_stream(&call, task, stream);
}

void rocshmem_putmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream) {
  enqueue(__func__,
          (struct rsm_rma_task){
              .operation = RSM_OP_PUT, .pe = pe, .dest = dest, .source = source, .bytes = nelems},
          stream);
}

void rocshmem_getmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream) {
  enqueue(__func__,
          (struct rsm_rma_task){
              .operation = RSM_OP_GET, .pe = pe, .dest = dest, .source = source, .bytes = nelems},
          stream);
}

void rocshmem_putmem_signal_on_stream(void *dest, const void *source, size_t nelems,
                                      uint64_t *sig_addr, uint64_t signal, int sig_op, int pe,
                                      hipStream_t stream) {
  enqueue(__func__,
          (struct rsm_rma_task){.operation = RSM_OP_SIGNAL,
                                .pe = pe,
                                .dest = dest,
                                .source = source,
                                .bytes = nelems,
                                .word = sig_addr,
                                .op = sig_op,
                                .value = signal},
          stream);
}

static struct rsm_rma_task signal_task(uint64_t *word, uint64_t value, int op, int pe) {
  return (struct rsm_rma_task){
      .operation = RSM_OP_SIGNAL, .pe = pe, .word = word, .op = op, .value = value};
}

void rocshmem_signal_add_on_stream(uint64_t *sig_addr, uint64_t signal, int pe,
                                   hipStream_t stream) {
  enqueue(__func__, signal_task(sig_addr, signal, ROCSHMEM_SIGNAL_ADD, pe), stream);
}

void rocshmem_signal_set_on_stream(uint64_t *sig_addr, uint64_t signal, int pe,
                                   hipStream_t stream) {
  enqueue(__func__, signal_task(sig_addr, signal, ROCSHMEM_SIGNAL_SET, pe), stream);
}

void rocshmem_signal_wait_until_on_stream(uint64_t *sig_addr, int cmp, uint64_t cmp_value,
                                          hipStream_t stream) {
  enqueue(__func__,
          (struct rsm_rma_task){
              .operation = RSM_OP_WAIT, .word = sig_addr, .op = cmp, .value = cmp_value},
          stream);
}

void rocshmem_quiet_on_stream(hipStream_t stream) {
  enqueue(__func__, (struct rsm_rma_task){.operation = RSM_OP_QUIET}, stream);
}
