/* What HIP's plain and stream-ordered allocations share. */
#pragma once

#include "executor/errors.h"
#include "executor/ranges.h"

/* Both act at once, even during a capture. */
hipError_t rsm_cpu_allocate(void **pointer, size_t bytes, enum rsm_cpu_range_kind kind);
hipError_t rsm_cpu_free(void *pointer);

/* Frees the memory, or if a graph has allocated it, keeps it for the graph's next launch. */
hipError_t rsm_cpu_release(void *pointer);
