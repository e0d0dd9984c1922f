// Says which compiler pass this is. src/platform/README.md explains the macros.
#pragma once

#include <hip/hip_runtime.h>

#if !defined(__CUDACC__)
#define RSM_PASS_PLAIN 1
#elif defined(__CUDA_ARCH__)
#define RSM_PASS_DEVICE 1
#else
#define RSM_PASS_HOST 1
#endif

#define RSM_DEVICE_HAS_LONG_DOUBLE 0
// nvcc has no error attribute for device code, but it names the function that it cannot find.
#define RSM_NO_LONG_DOUBLE_IN_KERNELS() \
  rocshmem_error_this_gpu_has_no_long_double__reduce_it_in_a_host_call()

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#ifdef __CUDACC__
extern "C" __device__ int RSM_NO_LONG_DOUBLE_IN_KERNELS();
#endif

#define RSM_DEDUCTION_GUIDE
#define RSM_KERNEL_HANDLE(kernel) reinterpret_cast<const void *>(kernel)

// nvcc rejects C's complex types in kernels. These have the same layout.
namespace rocshmem_detail::platform {
struct ComplexFloat {
  float real, imag;
};
struct ComplexDouble {
  double real, imag;
};
} // namespace rocshmem_detail::platform
