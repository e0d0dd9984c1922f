/* HIP's half type on the CPU executor. */
#pragma once

#include <rocshmem/detail/platform/types.hpp>

RSM_CPU_SHORT_FLOAT(__half, half)
using half = __half;
