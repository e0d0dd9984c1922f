// Kept so that programs which include it still build. rocSHMEM's queue dumps have no counterpart.
#pragma once

#include <rocshmem/rocshmem_common.hpp>
