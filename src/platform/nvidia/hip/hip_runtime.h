/* Maps the HIP kernel language onto CUDA's. docs/hip.md lists what it offers. */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
#include <algorithm> /* Programs count on HIP's header to include it. */
#include <rocshmem/detail/common/hip/vectors.hpp>
#endif

#ifdef __CUDACC__
#include <assert.h>
#include <cuda_fp16.h> /* before the shuffle macros, whose names it declares */
#include <stdio.h>

#include <rocshmem/detail/common/hip/macros.hpp>

#if defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define hipLaunchKernelGGL(name, grid, block, shared_bytes, stream, ...) \
  name<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define __AMDGCN_WAVEFRONT_SIZE 32
#define amdgpu_flat_work_group_size(least, most) launch_bounds(most)
/* nvcc would ignore the attribute, and so make the type a scalar. */
#define ext_vector_type(size) aligned(nvcc_has_no_ext_vector_type__use_float4_or_the_like)
#define __ext_vector_type__ ext_vector_type

/* These stand on nvcc's builtins, and clang compiles the bitcode, which needs none of them. */
#ifndef RSM_BITCODE
#include <rocshmem/detail/platform/atomics.hpp>
#include <rocshmem/detail/platform/intrinsics.hpp>

#include <rocshmem/detail/common/hip/amd_builtins.hpp>
#include <rocshmem/detail/common/hip/atomics.hpp>
#endif
#endif
