/* The one description of strided memory, for kernels, the host, the network and the executor. */
#pragma once

#include <stddef.h>

enum { RSM_MAX_LEVELS = 4 };

/* One dimension of a transfer, with its stride on each side in bytes. */
struct rsm_level {
  size_t count;
  ptrdiff_t dest, source;
};

/* Runs of contiguous bytes, repeated over levels from the innermost out. An unused level has a
 * count of 1. The bytes are numbered in that order, which is also how they are packed. */
struct rsm_shape {
  size_t run;
  struct rsm_level levels[RSM_MAX_LEVELS];
};
