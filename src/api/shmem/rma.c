/* The host's point-to-point entry points, on the default world. */
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"

/* Enters `call`, and runs the statement `step` as one `operation` for ROCSHMEM_STATS. Puts and gets
 * do not need this: they count themselves, unless they are empty. */
#define ENTER_AND_COUNT(call, operation, rank, bytes, step)   \
  do {                                                        \
    (call) = rsm_enter(call);                                 \
    const int64_t started = rsm_start_timing((call).world);   \
    step;                                                     \
    rsm_count_call(&(call), operation, rank, bytes, started); \
  } while (0)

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
  uint64_t old;
  ENTER_AND_COUNT(call, RSM_OP_ATOMIC, rank, bytes,
                  old = rsm_atomic(&call, op, word, bytes, value, expected, rank));
  return old;
}

void rocshmem_internal_signal(struct rsm_call call, uint64_t *word, uint64_t value, int op,
                              int rank) {
  ENTER_AND_COUNT(call, RSM_OP_SIGNAL, rank, sizeof *word,
                  rsm_signal(&call, word, value, op, rank));
}

void rocshmem_internal_put_signal(struct rsm_call call, void *dest, const void *source,
                                  size_t bytes, uint64_t *word, uint64_t value, int op, int rank) {
  rocshmem_internal_put(call, dest, source, bytes, rank);
  rocshmem_internal_signal(call, word, value, op, rank);
}

/* The host's own operations are complete already. That leaves those of kernels, and plain stores to
 * a heap in host memory. */
static void complete(struct rsm_call call, int operation) {
  ENTER_AND_COUNT(call, operation, 0, 0, rsm_route_quiet(&call, true));
  /* Pairs with the acquire that ends a peer's wait. */
  atomic_thread_fence(memory_order_seq_cst);
}

void rocshmem_internal_quiet(struct rsm_call call) { complete(call, RSM_OP_QUIET); }

void rocshmem_internal_fence(struct rsm_call call) { complete(call, RSM_OP_FENCE); }

uint64_t rocshmem_internal_wait_on_words(struct rsm_call call, bool blocking, int goal, int type,
                                         const void *words, size_t count, size_t *indices,
                                         const int *excluded, int cmp, uint64_t value,
                                         const void *values) {
  const struct rsm_wait wait = {goal, type, words, count, indices, excluded, cmp, value, values};
  uint64_t result;
  ENTER_AND_COUNT(call, blocking ? RSM_OP_WAIT : RSM_OP_TEST, 0, 0,
                  result = rsm_wait_or_test(&call, &wait, blocking));
  return result;
}

uint64_t rocshmem_internal_signal_fetch(struct rsm_call call, const uint64_t *word) {
  call = rsm_enter(call);
  const struct rsm_wait any = rsm_one_word(word, ROCSHMEM_CMP_GE, 0);
  return rsm_wait_or_test(&call, &any, true);
}

void rocshmem_internal_set_lock(struct rsm_call call, long *lock) {
  ENTER_AND_COUNT(call, RSM_OP_LOCK, 0, 0, rsm_set_lock(&call, lock));
}

int rocshmem_internal_test_lock(struct rsm_call call, long *lock) {
  bool acquired;
  ENTER_AND_COUNT(call, RSM_OP_LOCK, 0, 0, acquired = rsm_try_lock(&call, lock));
  return acquired ? 0 : 1;
}

void rocshmem_internal_clear_lock(struct rsm_call call, long *lock) {
  ENTER_AND_COUNT(call, RSM_OP_LOCK, 0, 0, rsm_clear_lock(&call, lock));
}

void *rocshmem_internal_pointer(struct rsm_call call, const void *address, int pe) {
  call = rsm_enter(call);
  if (rsm_check_pe(&call, pe) != RSM_OK)
    return NULL;
  struct rsm_symmetric found = rsm_find_symmetric(call.world, address, 1);
  return found.peers && rsm_is_mapped(call.world, pe) ? found.peers[pe] + found.offset : NULL;
}

static void enqueue(const char *name, struct rsm_rma_task task, hipStream_t stream) {
  struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, false));
  rsm_rma_on_stream(&call, task, stream);
}

void rocshmem_putmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream) {
  const struct rsm_rma_task task = {
      .operation = RSM_OP_PUT, .pe = pe, .dest = dest, .source = source, .bytes = nelems};
  enqueue(__func__, task, stream);
}

void rocshmem_getmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream) {
  const struct rsm_rma_task task = {
      .operation = RSM_OP_GET, .pe = pe, .dest = dest, .source = source, .bytes = nelems};
  enqueue(__func__, task, stream);
}

static struct rsm_rma_task signal_task(uint64_t *word, uint64_t value, int op, int pe) {
  return (struct rsm_rma_task){
      .operation = RSM_OP_SIGNAL, .pe = pe, .word = word, .op = op, .value = value};
}

void rocshmem_putmem_signal_on_stream(void *dest, const void *source, size_t nelems,
                                      uint64_t *sig_addr, uint64_t signal, int sig_op, int pe,
                                      hipStream_t stream) {
  struct rsm_rma_task task = signal_task(sig_addr, signal, sig_op, pe);
  task.dest = dest;
  task.source = source;
  task.bytes = nelems;
  enqueue(__func__, task, stream);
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
  const struct rsm_rma_task task = {
      .operation = RSM_OP_WAIT, .word = sig_addr, .op = cmp, .value = cmp_value};
  enqueue(__func__, task, stream);
}

void rocshmem_quiet_on_stream(hipStream_t stream) {
  enqueue(__func__, (struct rsm_rma_task){.operation = RSM_OP_QUIET}, stream);
}
