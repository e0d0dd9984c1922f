/* HIP's bfloat16 type on the CPU executor. */
#pragma once

#include <rocshmem/detail/platform/types.hpp>

RSM_CPU_SHORT_FLOAT(__hip_bfloat16, bfloat16)
