// Conversions between a float or a double, and the magnitude of any narrower floating format.
#pragma once

#include <math.h>
#include <stdint.h>

namespace rocshmem_detail::hip {

struct FloatFormat {
  int mantissa_bits, bias;
};

enum class Rounding { kNearest, kTowardZero, kDown, kUp };

template <class Real> __host__ __device__ Real round_to_whole(Real value, Rounding rounding) {
  return rounding == Rounding::kNearest      ? rint(value)
         : rounding == Rounding::kTowardZero ? trunc(value)
         : rounding == Rounding::kDown       ? floor(value)
                                             : ceil(value);
}

// Gives the exponent and mantissa fields for a finite `value`, as if the exponent had no top.
template <class Real>
__host__ __device__ uint32_t encode_magnitude(Real value, FloatFormat format, Rounding rounding) {
  const int exponent = ilogb(value) > 1 - format.bias ? ilogb(value) : 1 - format.bias;
  const Real mantissa = round_to_whole(ldexp(value, format.mantissa_bits - exponent), rounding);
  // The mantissa's leading 1 adds one to the exponent, and so does a carry out of the rounding.
  return static_cast<uint32_t>((exponent + format.bias - 1) << format.mantissa_bits) +
         static_cast<uint32_t>(fabs(mantissa));
}

__host__ __device__ inline float decode_magnitude(uint32_t bits, FloatFormat format) {
  const uint32_t field = bits >> format.mantissa_bits;
  const uint32_t above_subnormal = field == 0 ? 0 : field - 1;
  return ldexpf(static_cast<float>(bits - (above_subnormal << format.mantissa_bits)),
                static_cast<int>(above_subnormal) + 1 - format.bias - format.mantissa_bits);
}

} // namespace rocshmem_detail::hip
