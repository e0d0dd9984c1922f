/* Host reductions' arithmetic: that of core/reduction.hpp, with long double on every platform. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* The bytes of a running result, which for the 16-bit floats is a float or a key. */
size_t rsm_partial_bytes(int type);

void rsm_reduce_elements(int reduction, void *results, const void *elements, size_t count,
                         bool first);

/* The reduction that folds running results. */
int rsm_reduction_of_partials(int reduction);

/* Turns running results into elements, in place. */
void rsm_finish_partials(int reduction, void *results, size_t count);
