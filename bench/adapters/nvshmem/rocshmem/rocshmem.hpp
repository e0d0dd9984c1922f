// The rocSHMEM names that the workloads use, as NVSHMEM's, so that their kernels are written once.
#pragma once

#include <nvshmem.h>
#include <nvshmemx.h>
// After NVSHMEM's headers, which must not meet HIP's macros.
#include <hip/hip_runtime.h>

#define ROCSHMEM_TEAM_WORLD NVSHMEM_TEAM_WORLD
#define ROCSHMEM_CMP_GE NVSHMEM_CMP_GE
#define ROCSHMEM_SIGNAL_ADD NVSHMEM_SIGNAL_ADD
#define ROCSHMEM_SIGNAL_SET NVSHMEM_SIGNAL_SET

namespace rocshmem {

constexpr int ROCSHMEM_SUCCESS = 0;

inline void rocshmem_global_exit(int status) { nvshmem_global_exit(status); }
inline void *rocshmem_calloc(size_t count, size_t size) { return nvshmem_calloc(count, size); }
inline void rocshmem_free(void *block) { nvshmem_free(block); }

__host__ __device__ inline int rocshmem_my_pe() { return nvshmem_my_pe(); }
__host__ __device__ inline int rocshmem_n_pes() { return nvshmem_n_pes(); }
__host__ __device__ inline void *rocshmem_ptr(const void *dest, int pe) {
  return nvshmem_ptr(dest, pe);
}

__device__ inline void rocshmem_fence() { nvshmem_fence(); }
__device__ inline void rocshmem_quiet() { nvshmem_quiet(); }
__device__ inline void rocshmem_barrier_all_wg() { nvshmemx_barrier_all_block(); }
__device__ inline void rocshmem_sync_all_wg() { nvshmemx_sync_all_block(); }

__device__ inline void rocshmem_putmem_nbi_wave(void *dest, const void *source, size_t bytes,
                                                int pe) {
  nvshmemx_putmem_nbi_warp(dest, source, bytes, pe);
}

__device__ inline void rocshmem_putmem_nbi_wg(void *dest, const void *source, size_t bytes,
                                              int pe) {
  nvshmemx_putmem_nbi_block(dest, source, bytes, pe);
}

// Unlike rocSHMEM's, these two do not order the caller's earlier puts.
__device__ inline void rocshmem_signal_set(uint64_t *word, uint64_t value, int pe) {
  nvshmemx_signal_op(word, value, NVSHMEM_SIGNAL_SET, pe);
}

__device__ inline void rocshmem_signal_add(uint64_t *word, uint64_t value, int pe) {
  nvshmemx_signal_op(word, value, NVSHMEM_SIGNAL_ADD, pe);
}

__device__ inline uint64_t rocshmem_signal_wait_until(uint64_t *word, int cmp, uint64_t value) {
  return nvshmem_signal_wait_until(word, cmp, value);
}

__device__ inline void rocshmem_ulonglong_wait_until(unsigned long long *word, int cmp,
                                                     unsigned long long value) {
  nvshmem_ulonglong_wait_until(word, cmp, value);
}

__device__ inline void rocshmem_double_put_signal_wave(double *dest, const double *source,
                                                       size_t count, uint64_t *word, uint64_t value,
                                                       int op, int pe) {
  nvshmemx_double_put_signal_warp(dest, source, count, word, value, op, pe);
}

// NVSHMEM's fastest reduction needs an even count, so both buffers must have room for one.
__device__ inline int rocshmem_double_sum_reduce_wg(nvshmem_team_t team, double *dest,
                                                    const double *source, int count) {
  return nvshmemx_double_sum_reduce_block(team, dest, source, count + count % 2);
}

__device__ inline void rocshmem_getmem_nbi_wave(void *dest, const void *source, size_t bytes,
                                                int pe) {
  nvshmemx_getmem_nbi_warp(dest, source, bytes, pe);
}

__device__ inline void rocshmem_float_p(float *dest, float value, int pe) {
  nvshmem_float_p(dest, value, pe);
}

__device__ inline int rocshmem_int_fcollect_wg(nvshmem_team_t team, int *dest, const int *source,
                                               int count) {
  return nvshmemx_int_fcollect_block(team, dest, source, count);
}

__device__ inline void rocshmem_double_alltoall_wg(nvshmem_team_t team, double *dest,
                                                   const double *source, int count) {
  nvshmemx_double_alltoall_block(team, dest, source, count);
}

constexpr auto rocshmem_barrier_all_on_stream = nvshmemx_barrier_all_on_stream;
constexpr auto rocshmem_getmem_on_stream = nvshmemx_getmem_on_stream;
constexpr auto rocshmem_int_min_reduce_on_stream = nvshmemx_int_min_reduce_on_stream;
constexpr auto rocshmem_sync_all_on_stream = nvshmemx_sync_all_on_stream;

template <class... Params>
int rocshmem_collective_launch_query_gridsize(void (*kernel)(Params...), dim3 block,
                                              size_t shared_bytes, int *blocks) {
  return nvshmemx_collective_launch_query_gridsize(reinterpret_cast<const void *>(kernel), block,
                                                   nullptr, shared_bytes, blocks);
}

} // namespace rocshmem
