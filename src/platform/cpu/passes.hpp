// On the CPU one pass compiles host code and kernels alike. src/platform/README.md explains the
// macros.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#define RSM_PASS_SINGLE 1
#define RSM_IN_KERNEL() (rocshmem_cpu_workgroup != nullptr)
#define RSM_DEVICE_HAS_LONG_DOUBLE 1
#define RSM_NO_LONG_DOUBLE_IN_KERNELS() 0
#define RSM_DEDUCTION_GUIDE
#define RSM_KERNEL_HANDLE(kernel) kernel

namespace rocshmem_detail::platform {
using ComplexFloat = __complex__ float;
using ComplexDouble = __complex__ double;
} // namespace rocshmem_detail::platform
