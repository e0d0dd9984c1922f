// HIP's 8-bit floats. The FNUZ formats have no infinity and no -0, whose code is their only NaN.
// The platform's hip_fp8.h defines the two conversions that are declared below, with the device's
// own instructions where it has any.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <limits>
#include <rocshmem/detail/common/hip/small_floats.hpp>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned;

__host__ __device__ inline __hip_fp8_storage_t
__hip_cvt_float_to_fp8(float value, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind);
__host__ __device__ inline __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t bits,
                                                               __hip_fp8_interpretation_t kind);

namespace rocshmem_detail::hip {

__host__ __device__ constexpr bool is_fnuz(__hip_fp8_interpretation_t kind) {
  return kind >= __HIP_E4M3_FNUZ;
}

__host__ __device__ constexpr FloatFormat format_of(__hip_fp8_interpretation_t kind) {
  const int extra_bias = is_fnuz(kind) ? 1 : 0;
  return kind % 2 == 0 ? FloatFormat{3, 7 + extra_bias} : FloatFormat{2, 15 + extra_bias};
}

// The code that follows it is infinity, or else NaN.
__host__ __device__ constexpr uint32_t largest_code(__hip_fp8_interpretation_t kind) {
  return is_fnuz(kind) ? 0x7f : kind == __HIP_E4M3 ? 0x7e : 0x7b;
}

// Saturation applies only to finite values, as on AMD.
template <class Real>
__host__ __device__ __hip_fp8_storage_t to_fp8(Real value, __hip_saturation_t saturation,
                                               __hip_fp8_interpretation_t kind) {
  const uint32_t largest = largest_code(kind);
  uint32_t code = isnan(value) && !is_fnuz(kind) ? 0x7f : largest + 1;
  if (isfinite(value)) {
    const uint32_t top = saturation == __HIP_SATFINITE ? largest : largest + 1;
    code = encode_magnitude(value, format_of(kind), Rounding::kNearest);
    code = code < top ? code : top;
  }
  return static_cast<__hip_fp8_storage_t>(
      signbit(value) && (code != 0 || !is_fnuz(kind)) ? code | 0x80 : code);
}

__host__ __device__ inline float from_fp8(__hip_fp8_storage_t bits,
                                          __hip_fp8_interpretation_t kind) {
  const uint32_t code = bits & 0x7fU;
  const float size = (is_fnuz(kind) ? bits != 0x80 : code <= largest_code(kind))
                         ? decode_magnitude(code, format_of(kind))
                     : kind == __HIP_E5M2 && code == 0x7c ? INFINITY
                                                          : NAN;
  return bits == code ? size : -size;
}

__host__ __device__ inline __hip_fp8x2_storage_t pack_fp8(__hip_fp8_storage_t low,
                                                          __hip_fp8_storage_t high) {
  return static_cast<__hip_fp8x2_storage_t>(high << 8 | low);
}

} // namespace rocshmem_detail::hip

__host__ __device__ inline __hip_fp8_storage_t
__hip_cvt_double_to_fp8(double value, __hip_saturation_t saturation,
                        __hip_fp8_interpretation_t kind) {
  return rocshmem_detail::hip::to_fp8(value, saturation, kind);
}

__host__ __device__ inline __hip_fp8_storage_t
__hip_cvt_halfraw_to_fp8(__half_raw value, __hip_saturation_t saturation,
                         __hip_fp8_interpretation_t kind) {
  return __hip_cvt_float_to_fp8(__half2float(value), saturation, kind);
}

__host__ __device__ inline __hip_fp8_storage_t
__hip_cvt_bfloat16raw_to_fp8(__hip_bfloat16_raw value, __hip_saturation_t saturation,
                             __hip_fp8_interpretation_t kind) {
  return __hip_cvt_float_to_fp8(__bfloat162float(value), saturation, kind);
}

#define RSM_HIP_PAIR_TO_FP8(NAME, PAIR, ELEMENT)                                   \
  __host__ __device__ inline __hip_fp8x2_storage_t __hip_cvt_##NAME##2_to_fp8x2(   \
      PAIR pair, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) { \
    return rocshmem_detail::hip::pack_fp8(                                         \
        __hip_cvt_##NAME##_to_fp8(ELEMENT{pair.x}, saturation, kind),              \
        __hip_cvt_##NAME##_to_fp8(ELEMENT{pair.y}, saturation, kind));             \
  }
RSM_HIP_PAIR_TO_FP8(float, float2, float)
RSM_HIP_PAIR_TO_FP8(double, double2, double)
RSM_HIP_PAIR_TO_FP8(halfraw, __half2_raw, __half_raw)
RSM_HIP_PAIR_TO_FP8(bfloat16raw, __hip_bfloat162_raw, __hip_bfloat16_raw)
#undef RSM_HIP_PAIR_TO_FP8

__host__ __device__ inline __half2_raw
__hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t bits, __hip_fp8_interpretation_t kind) {
  return __halves2half2(__hip_cvt_fp8_to_halfraw(bits & 0xff, kind),
                        __hip_cvt_fp8_to_halfraw(bits >> 8, kind));
}

namespace rocshmem_detail::hip {

// The constructors saturate.
template <__hip_fp8_interpretation_t kKind> struct Fp8 {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = kKind;

  __hip_fp8_storage_t __x;

  Fp8() = default;
  __host__ __device__ Fp8(double value)
      : __x(__hip_cvt_double_to_fp8(value, __HIP_SATFINITE, kKind)) {}
  __host__ __device__ Fp8(float value)
      : __x(__hip_cvt_float_to_fp8(value, __HIP_SATFINITE, kKind)) {}
  __host__ __device__ Fp8(__half value) : Fp8(__half2float(value)) {}
  __host__ __device__ Fp8(__hip_bfloat16 value) : Fp8(__bfloat162float(value)) {}
  template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
  __host__ __device__ Fp8(T value) : Fp8(static_cast<float>(value)) {}

  __host__ __device__ operator __half() const { return __hip_cvt_fp8_to_halfraw(__x, kKind); }
  __host__ __device__ operator __hip_bfloat16() const { return __float2bfloat16(widened()); }
  __host__ __device__ operator float() const { return widened(); }
  __host__ __device__ operator double() const { return widened(); }
  __host__ __device__ operator bool() const { return widened() != 0; }

  // An integer saturates, and NaN becomes 0.
  template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
  __host__ __device__ operator T() const {
    constexpr T kLowest = std::numeric_limits<T>::lowest();
    constexpr T kHighest = std::numeric_limits<T>::max();
    const float value = widened();
    return isnan(value)                            ? T{0}
           : value <= static_cast<float>(kLowest)  ? kLowest
           : value >= static_cast<float>(kHighest) ? kHighest
                                                   : static_cast<T>(value);
  }

private:
  [[nodiscard]] __host__ __device__ float widened() const {
    return __half2float(__hip_cvt_fp8_to_halfraw(__x, kKind));
  }
};

template <__hip_fp8_interpretation_t kKind> struct Fp8x2 {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = kKind;

  __hip_fp8x2_storage_t __x;

  Fp8x2() = default;
  __host__ __device__ Fp8x2(double2 pair)
      : __x(__hip_cvt_double2_to_fp8x2(pair, __HIP_SATFINITE, kKind)) {}
  __host__ __device__ Fp8x2(float2 pair)
      : __x(__hip_cvt_float2_to_fp8x2(pair, __HIP_SATFINITE, kKind)) {}
  __host__ __device__ Fp8x2(__half2 pair) : Fp8x2(__half22float2(pair)) {}
  __host__ __device__ Fp8x2(__hip_bfloat162 pair) : Fp8x2(__bfloat1622float2(pair)) {}

  __host__ __device__ operator __half2() const { return __hip_cvt_fp8x2_to_halfraw2(__x, kKind); }
  __host__ __device__ operator float2() const {
    return __half22float2(__hip_cvt_fp8x2_to_halfraw2(__x, kKind));
  }
};

template <__hip_fp8_interpretation_t kKind> struct Fp8x4 {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = kKind;

  __hip_fp8x4_storage_t __x;

  Fp8x4() = default;
  __host__ __device__ Fp8x4(double4 v)
      : __x(join(make_double2(v.x, v.y), make_double2(v.z, v.w))) {}
  __host__ __device__ Fp8x4(float4 v) : __x(join(make_float2(v.x, v.y), make_float2(v.z, v.w))) {}
  __host__ __device__ Fp8x4(__half2 low, __half2 high) : __x(join(low, high)) {}
  __host__ __device__ Fp8x4(__hip_bfloat162 low, __hip_bfloat162 high) : __x(join(low, high)) {}

  __host__ __device__ operator float4() const {
    const float2 low = __half22float2(__hip_cvt_fp8x2_to_halfraw2(__x & 0xffff, kKind));
    const float2 high = __half22float2(__hip_cvt_fp8x2_to_halfraw2(__x >> 16, kKind));
    return make_float4(low.x, low.y, high.x, high.y);
  }

private:
  __host__ __device__ static __hip_fp8x4_storage_t join(Fp8x2<kKind> low, Fp8x2<kKind> high) {
    return __hip_fp8x4_storage_t{high.__x} << 16 | low.__x;
  }
};

} // namespace rocshmem_detail::hip

#define RSM_HIP_FP8_TYPES(NAME, KIND)                           \
  using __hip_fp8_##NAME = rocshmem_detail::hip::Fp8<KIND>;     \
  using __hip_fp8x2_##NAME = rocshmem_detail::hip::Fp8x2<KIND>; \
  using __hip_fp8x4_##NAME = rocshmem_detail::hip::Fp8x4<KIND>;
RSM_HIP_FP8_TYPES(e4m3, __HIP_E4M3)
RSM_HIP_FP8_TYPES(e5m2, __HIP_E5M2)
RSM_HIP_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
RSM_HIP_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef RSM_HIP_FP8_TYPES
