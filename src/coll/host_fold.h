/* Host reductions' arithmetic: that of core/reduction.hpp, with long double on every platform. */
#pragma once

#include <rocshmem/detail/core/types_abi.h>

/* The bytes of a running result, which for the 16-bit floats is a float or a key. */
size_t rsm_fold_bytes(int type);

void rsm_fold(int reduction, void *results, const void *elements, size_t count, bool first);

/* The reduction that folds running results. */
int rsm_fold_of_results(int reduction);

/* Turns running results into elements, in place. */
void rsm_fold_finish(int reduction, void *results, size_t count);
