// On the CPU one pass compiles host code and kernels alike.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#define RSM_PASS_SINGLE 1
#define RSM_IN_KERNEL() (rocshmem_cpu_workgroup != nullptr)
#define RSM_DEVICE_HAS_LONG_DOUBLE 1
