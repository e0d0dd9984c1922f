// Says which compiler pass this is, and supplies the types that HIP has only in some releases.
// src/platform/README.md explains the macros.
#pragma once

#include <hip/hip_runtime.h>

#if !defined(__HIP__)
#define RSM_PASS_PLAIN 1
#elif defined(__HIP_DEVICE_COMPILE__)
#define RSM_PASS_DEVICE 1
#else
#define RSM_PASS_HOST 1
#endif

#define RSM_DEVICE_HAS_LONG_DOUBLE 0
#define RSM_NO_LONG_DOUBLE_IN_KERNELS() rocshmem_detail::platform::long_double_in_kernel()

#include <hip/hip_fp16.h>
// HIP's header needs the compiler's __bf16. Without it, host code gets a type of the same layout.
#if __has_include(<hip/hip_bf16.h>) && (defined(__clang__) || __GNUC__ >= 13)
#include <hip/hip_bf16.h>
#elif !defined(_HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_) // unless the program has included it
struct __hip_bfloat16 {
  unsigned short data;
};
#endif

#ifdef __HIP__
namespace rocshmem_detail::platform {
__device__ int long_double_in_kernel()
    __attribute__((error("this GPU has no long double; reduce it in a host call")));
}
#endif

// Older clang treats a deduction guide without these attributes as a host function. clang 22 warns
// if a guide has them.
#if defined(__clang__) && __clang_major__ >= 22
#define RSM_DEDUCTION_GUIDE
#else
#define RSM_DEDUCTION_GUIDE __host__ __device__
#endif
#define RSM_KERNEL_HANDLE(kernel) reinterpret_cast<const void *>(kernel)

namespace rocshmem_detail::platform {
using ComplexFloat = __complex__ float;
using ComplexDouble = __complex__ double;
} // namespace rocshmem_detail::platform
