/* A strided copy on a stream, for any pitch. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool rsm_suits_2d_copy(ptrdiff_t pitch, size_t bytes) {
  return pitch >= (ptrdiff_t)bytes && pitch <= INT32_MAX;
}

static inline hipError_t rsm_enqueue_rows(void *dest, ptrdiff_t dest_pitch, const void *source,
                                          ptrdiff_t source_pitch, size_t bytes, size_t rows,
                                          hipStream_t stream) {
  if (rows > 1 && rsm_suits_2d_copy(dest_pitch, bytes) && rsm_suits_2d_copy(source_pitch, bytes))
    return hipMemcpy2DAsync(dest, (size_t)dest_pitch, source, (size_t)source_pitch, bytes, rows,
                            hipMemcpyDefault, stream);
  hipError_t error = hipSuccess;
  for (ptrdiff_t row = 0; row < (ptrdiff_t)rows && error == hipSuccess; ++row)
    error =
        hipMemcpyAsync((char *)dest + row * dest_pitch, (const char *)source + row * source_pitch,
                       bytes, hipMemcpyDefault, stream);
  return error;
}
