/* rocSHMEM declares a table for profilers in a header of this name. This library has none, and
 * keeps the header so that programs which include it still build. */
#pragma once

#include <rocshmem/rocshmem_types.h>
