/* HIP's 8-bit floats on the CPU executor. */
#pragma once

#include <rocshmem/detail/common/hip/fp8.hpp>

inline __hip_fp8_storage_t __hip_cvt_float_to_fp8(float value, __hip_saturation_t saturation,
                                                  __hip_fp8_interpretation_t kind) {
  return rocshmem_detail::hip::to_fp8(value, saturation, kind);
}

inline __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t bits,
                                           __hip_fp8_interpretation_t kind) {
  return __float2half(rocshmem_detail::hip::from_fp8(bits, kind));
}
