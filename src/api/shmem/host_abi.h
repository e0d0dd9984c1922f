/* The untyped host entry points to which the typed public calls of C and C++ forward. The library
 * exports them for the inline functions in its headers. Programs must not call them directly. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/world/call_abi.h>
#include <rocshmem/detail/world/network_abi.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Queries. */
int rocshmem_internal_my_pe(struct rsm_call call);
int rocshmem_internal_n_pes(struct rsm_call call);
int rocshmem_internal_team_my_pe(struct rsm_call call, uint64_t *team);
int rocshmem_internal_team_n_pes(struct rsm_call call, uint64_t *team);
int rocshmem_internal_translate_pe(struct rsm_call call, uint64_t *from, int rank, uint64_t *to);
void rocshmem_internal_query_thread(struct rsm_call call, int *provided);
void *rocshmem_internal_pointer(struct rsm_call call, const void *address, int pe);

/* Point-to-point calls. `rank` counts in the team of the call's context. A single element travels
 * in the low bytes of a uint64_t. */
void rocshmem_internal_put(struct rsm_call call, void *dest, const void *source, size_t bytes,
                           int rank);
void rocshmem_internal_get(struct rsm_call call, void *dest, const void *source, size_t bytes,
                           int rank);
void rocshmem_internal_iput(struct rsm_call call, void *dest, const void *source,
                            ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t count,
                            size_t element_bytes, int rank);
void rocshmem_internal_iget(struct rsm_call call, void *dest, const void *source,
                            ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t count,
                            size_t element_bytes, int rank);
void rocshmem_internal_store(struct rsm_call call, void *dest, size_t bytes, uint64_t bits,
                             int rank);
uint64_t rocshmem_internal_load(struct rsm_call call, const void *source, size_t bytes, int rank);
uint64_t rocshmem_internal_atomic(struct rsm_call call, int op, void *word, size_t bytes,
                                  uint64_t value, uint64_t expected, int rank);
void rocshmem_internal_signal(struct rsm_call call, uint64_t *word, uint64_t value, int op,
                              int rank);
void rocshmem_internal_put_signal(struct rsm_call call, void *dest, const void *source,
                                  size_t bytes, uint64_t *word, uint64_t value, int op, int rank);
uint64_t rocshmem_internal_signal_fetch(struct rsm_call call, const uint64_t *word);
void rocshmem_internal_fence(struct rsm_call call);
void rocshmem_internal_quiet(struct rsm_call call);
uint64_t rocshmem_internal_wait_on_words(struct rsm_call call, bool blocking, int goal, int type,
                                         const void *words, size_t count, size_t *indices,
                                         const int *excluded, int cmp, uint64_t value,
                                         const void *values);
void rocshmem_internal_set_lock(struct rsm_call call, long *lock);
int rocshmem_internal_test_lock(struct rsm_call call, long *lock);
void rocshmem_internal_clear_lock(struct rsm_call call, long *lock);

/* A host transfer is complete when it returns, so the non-blocking forms are the blocking ones. */
#define rocshmem_internal_put_nbi rocshmem_internal_put
#define rocshmem_internal_get_nbi rocshmem_internal_get
#define rocshmem_internal_put_signal_nbi rocshmem_internal_put_signal

/* Counts what this PE has sent over a network. All counts are 0 if every peer is mapped. */
struct rsm_traffic rocshmem_internal_traffic(void);

/* Collectives. `count` is in elements, and `reduction` is an RSM_CANONICAL_REDUCTION. */
void rocshmem_internal_barrier(struct rsm_call call, uint64_t *team);
int rocshmem_internal_broadcast(struct rsm_call call, uint64_t *team, void *dest,
                                const void *source, int64_t count, size_t element_bytes, int root);
void rocshmem_internal_broadcast_active_set(struct rsm_call call, void *dest, const void *source,
                                            int64_t count, size_t element_bytes, int root,
                                            int start, int log_stride, int size);
int rocshmem_internal_allreduce(struct rsm_call call, int reduction, uint64_t *team, void *dest,
                                const void *source, int64_t count);
int rocshmem_internal_allreduce_on_stream(struct rsm_call call, int reduction, uint64_t *team,
                                          void *dest, const void *source, int64_t count,
                                          hipStream_t stream);
int rocshmem_internal_reduce_scatter(struct rsm_call call, int reduction, uint64_t *team,
                                     void *dest, const void *source, int64_t count);
int rocshmem_internal_reduce_scatter_on_stream(struct rsm_call call, int reduction, uint64_t *team,
                                               void *dest, const void *source, int64_t count,
                                               hipStream_t stream);

/* Finds how many workgroups of a kernel can be resident on this PE's share of its device. */
int rocshmem_internal_resident_workgroups(struct rsm_call call, const void *kernel, dim3 block,
                                          size_t shared_bytes, int *workgroups);
/* Collective. Returns 0 only if every PE's grid can be resident. */
int rocshmem_internal_agree_on_launch(struct rsm_call call, const void *kernel, dim3 grid,
                                      dim3 block, size_t shared_bytes);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
