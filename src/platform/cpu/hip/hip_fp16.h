#pragma once

#include <rocshmem/detail/platform/short_float.hpp>

RSM_CPU_SHORT_FLOAT(__half, half)
using half = __half;
