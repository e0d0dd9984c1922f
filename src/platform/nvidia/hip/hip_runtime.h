/* Maps the HIP kernel language onto CUDA's. */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __CUDACC__
#include <assert.h>
#include <cuda_fp16.h> /* before the shuffle macros, whose names it declares */
#include <stdio.h>

#include <rocshmem/detail/common/index_macros.hpp>

#if defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define hipLaunchKernelGGL(name, grid, block, shared_bytes, stream, ...) \
  name<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

/* CUDA no longer has the forms without a mask. Here every live lane of the wave must call them. */
#define __shfl(...) __shfl_sync(~0U, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0U, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0U, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0U, __VA_ARGS__)
#define __ballot(predicate) __ballot_sync(~0U, predicate)
#define __any(predicate) __any_sync(~0U, predicate)
#define __all(predicate) __all_sync(~0U, predicate)

__device__ inline unsigned __lane_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
}

/* Counts nanoseconds. */
__device__ inline long long wall_clock64() {
  long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

/* Every scope is widened to the system. */
#define __hip_atomic_load(word, order, scope) \
  __nv_atomic_load_n(word, order, __NV_THREAD_SCOPE_SYSTEM)
#define __hip_atomic_store(word, value, order, scope) \
  __nv_atomic_store_n(word, value, order, __NV_THREAD_SCOPE_SYSTEM)
#define __hip_atomic_fetch_add(word, value, order, scope) \
  __nv_atomic_fetch_add(word, value, order, __NV_THREAD_SCOPE_SYSTEM)
#define __hip_atomic_exchange(word, value, order, scope) \
  __nv_atomic_exchange_n(word, value, order, __NV_THREAD_SCOPE_SYSTEM)
#endif
