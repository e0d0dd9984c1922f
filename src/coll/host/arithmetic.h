/* The arithmetic of the host's reductions. It matches tile/reduction.hpp, but has long double on
 * every platform. `reduction` is an RSM_REDUCTION_CODE. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>

/* Gives the size of a partial result. For a 16-bit float, that is a float or a 32-bit key. */
size_t rsm_partial_bytes(int type);

/* Combines `elements` into the partial `results`. If `first` is true, it only converts them. */
void rsm_reduce_elements(int reduction, void *results, const void *elements, size_t count,
                         bool first);

/* Gives the reduction that combines partial results with each other. */
int rsm_reduction_of_partials(int reduction);

/* Turns partial results into elements, in the same memory. */
void rsm_finish_partials(int reduction, void *results, size_t count);
