/* HIP's older bfloat16 type, whose bits are a public field. */
#pragma once

#include <stdint.h>

#ifndef __cplusplus
typedef struct {
  uint16_t data;
} hip_bfloat16;
#else
#include <hip/hip_runtime.h>

#include <iosfwd>

struct hip_bfloat16 {
  enum truncate_t { truncate };

  uint16_t data;

  hip_bfloat16() = default;
  __host__ __device__ explicit hip_bfloat16(float value) : data(narrow(value, true)) {}
  __host__ __device__ explicit hip_bfloat16(float value, truncate_t) : data(narrow(value, false)) {}
  __host__ __device__ hip_bfloat16 &operator=(float value) { return *this = hip_bfloat16(value); }

  __host__ __device__ operator float() const {
    const uint32_t bits = uint32_t{data} << 16;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
  }

  __host__ __device__ static hip_bfloat16 round_to_bfloat16(float value) {
    return hip_bfloat16(value);
  }
  __host__ __device__ static hip_bfloat16 round_to_bfloat16(float value, truncate_t) {
    return hip_bfloat16(value, truncate);
  }

private:
  __host__ __device__ static uint16_t narrow(float value, bool rounds) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    if ((bits & 0x7fffffff) > 0x7f800000) // A NaN must keep a bit of its mantissa.
      return static_cast<uint16_t>(bits >> 16 | uint32_t{(bits & 0xffff) != 0});
    return static_cast<uint16_t>((bits + (rounds ? 0x7fff + (bits >> 16 & 1) : 0)) >> 16);
  }
};

// Comparisons go through the conversion to float.
#define RSM_HIP_OPERATOR(OP)                                                                  \
  __host__ __device__ inline hip_bfloat16 operator OP(hip_bfloat16 a, hip_bfloat16 b) {       \
    return hip_bfloat16(static_cast<float>(a) OP static_cast<float>(b));                      \
  }                                                                                           \
  __host__ __device__ inline hip_bfloat16 &operator OP##=(hip_bfloat16 & a, hip_bfloat16 b) { \
    return a = a OP b;                                                                        \
  }
RSM_HIP_OPERATOR(+)
RSM_HIP_OPERATOR(-)
RSM_HIP_OPERATOR(*)
RSM_HIP_OPERATOR(/)
#undef RSM_HIP_OPERATOR

__host__ __device__ inline hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__host__ __device__ inline hip_bfloat16 operator-(hip_bfloat16 a) {
  a.data ^= 0x8000;
  return a;
}
__host__ __device__ inline hip_bfloat16 &operator++(hip_bfloat16 &a) {
  return a += hip_bfloat16(1);
}
__host__ __device__ inline hip_bfloat16 &operator--(hip_bfloat16 &a) {
  return a -= hip_bfloat16(1);
}
__host__ __device__ inline hip_bfloat16 operator++(hip_bfloat16 &a, int) {
  const hip_bfloat16 old = a;
  ++a;
  return old;
}
__host__ __device__ inline hip_bfloat16 operator--(hip_bfloat16 &a, int) {
  const hip_bfloat16 old = a;
  --a;
  return old;
}

template <class Char, class Traits>
std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &stream,
                                             hip_bfloat16 a) {
  return stream << static_cast<float>(a);
}

// NOLINTBEGIN(bugprone-std-namespace-modification): HIP has these there.
namespace std {
__host__ __device__ constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__host__ __device__ constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
#endif
