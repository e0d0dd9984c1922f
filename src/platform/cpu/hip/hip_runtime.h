/* The HIP kernel language on the CPU executor. docs/cpu.md lists what it offers. */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
#define __host__
#define __device__
#define __global__
#define __constant__
#define __managed__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

/* A workgroup runs on one OS thread, so its shared memory is thread-local. A macro cannot handle
 * `extern __shared__`, so rocshmem-cc rewrites __shared__ in the files that it translates. */
#ifndef RSM_CPU_TRANSLATED
#define __shared__ thread_local
#endif
#define HIP_DYNAMIC_SHARED(type, name) \
  type *const name = static_cast<type *>(rocshmem_cpu_dynamic_shared());

#include <rocshmem/detail/common/index_macros.hpp>
#include <rocshmem/detail/platform/atomics.hpp>
#include <rocshmem/detail/platform/intrinsics.hpp>
#include <rocshmem/detail/platform/launch.hpp>
#include <rocshmem/detail/platform/types.hpp>
#include <rocshmem/detail/platform/waves.hpp>
#endif
