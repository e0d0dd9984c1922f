/* HIP's 8-bit floats. CUDA converts the two formats that it has. Its types cannot serve, because
 * their conversions are explicit, and HIP's are not. */
#pragma once

#include <cuda_fp8.h>

#include <rocshmem/detail/common/hip/fp8.hpp>

__host__ __device__ inline __hip_fp8_storage_t
__hip_cvt_float_to_fp8(float value, __hip_saturation_t saturation,
                       __hip_fp8_interpretation_t kind) {
  /* CUDA would saturate an infinity too. */
  if (rocshmem_detail::hip::is_fnuz(kind) || saturation != __HIP_SATFINITE || !isfinite(value))
    return rocshmem_detail::hip::to_fp8(value, saturation, kind);
  return __nv_cvt_float_to_fp8(value, __NV_SATFINITE, kind == __HIP_E4M3 ? __NV_E4M3 : __NV_E5M2);
}

__host__ __device__ inline __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t bits,
                                                               __hip_fp8_interpretation_t kind) {
  if (rocshmem_detail::hip::is_fnuz(kind))
    return __float2half(rocshmem_detail::hip::from_fp8(bits, kind));
  return __nv_cvt_fp8_to_halfraw(bits, kind == __HIP_E4M3 ? __NV_E4M3 : __NV_E5M2);
}
