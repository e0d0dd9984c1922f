/* The HIP kernel language on the CPU executor. docs/hip.md lists what it offers. */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
#include <algorithm> /* Programs count on HIP's header to include it. */

#define __host__
#define __device__
#define __constant__
#define __managed__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef RSM_CPU_TRANSLATED
/* rocshmem-cc rewrites these marks, and __shared__, in the files that it translates. */
#define __global__ __rsm_global__
#define __launch_bounds__(...) __rsm_bounds__(__VA_ARGS__)
#else
#define __global__
#define __launch_bounds__(...)
/* A workgroup runs on one OS thread. A macro cannot handle `extern __shared__`. */
#define __shared__ thread_local
#ifndef __clang__
/* g++ would ignore the attribute, and so make the type a scalar. */
#define ext_vector_type(size) aligned(ext_vector_type_needs_clang_or_rocshmem_cc)
#endif
#endif
#define amdgpu_flat_work_group_size(least, most) __launch_bounds__(most)
#define HIP_DYNAMIC_SHARED(type, name) \
  type *const name = static_cast<type *>(rocshmem_cpu_dynamic_shared());

#ifdef ROCSHMEM_CPU_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE ROCSHMEM_CPU_WAVE_SIZE
#else
/* rocshmem-cc knows this spelling of 64, and then fixes the wave size of the file. */
#define __AMDGCN_WAVEFRONT_SIZE (0x40 + 0 * 0x40)
#endif

#include <rocshmem/detail/common/hip/macros.hpp>
#include <rocshmem/detail/platform/atomics.hpp>
#include <rocshmem/detail/platform/conversions.hpp>
#include <rocshmem/detail/platform/intrinsics.hpp>
#include <rocshmem/detail/platform/launch.hpp>
#include <rocshmem/detail/platform/math.hpp>
#include <rocshmem/detail/platform/vectors.hpp>
#include <rocshmem/detail/platform/waves.hpp>

#include <rocshmem/detail/common/hip/amd_builtins.hpp>
#include <rocshmem/detail/common/hip/atomics.hpp>
#endif
