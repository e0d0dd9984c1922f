/* Kept so that programs which include it still build. There is no profiler table. */
#pragma once

#include <rocshmem/rocshmem_types.h>
