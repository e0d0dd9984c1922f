/* Copies on a stream, from which the cpu and nvidia platforms make their copiers. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>

/* Whether rsm_copy_on_stream moves these rows with one two-dimensional copy. */
bool rsm_is_2d_copy(ptrdiff_t dest_pitch, ptrdiff_t source_pitch, size_t bytes, size_t rows);

/* Starts to copy `rows` rows of `bytes`. A pitch may have any value, even a negative one. */
hipError_t rsm_copy_on_stream(hipStream_t stream, void *dest, ptrdiff_t dest_pitch,
                              const void *source, ptrdiff_t source_pitch, size_t bytes,
                              size_t rows);
