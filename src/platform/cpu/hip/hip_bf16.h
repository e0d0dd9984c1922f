#pragma once

#include <rocshmem/detail/platform/short_float.hpp>

RSM_CPU_SHORT_FLOAT(__hip_bfloat16, bfloat16)
