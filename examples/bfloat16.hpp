// bfloat16 as plain bits, since older HIP has no such type.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

namespace example {

struct Bfloat16 {
  uint16_t bits;
};

__host__ __device__ inline float widen(Bfloat16 value) {
  const uint32_t bits = uint32_t{value.bits} << 16;
  float wide = 0;
  __builtin_memcpy(&wide, &bits, sizeof wide);
  return wide;
}

// Rounds to nearest, and a tie to even.
__host__ __device__ inline Bfloat16 narrow(float value) {
  uint32_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  const bool is_nan = bits << 1 > 0xFF000000;
  return {static_cast<uint16_t>(is_nan ? 0x7FFF : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16)};
}

// Eight elements, which one access moves. As words they stay packed in registers.
using Octet = uint4;

__device__ inline float widen(const Octet &octet, int i) {
  const uint32_t pair = i < 2 ? octet.x : i < 4 ? octet.y : i < 6 ? octet.z : octet.w;
  return __uint_as_float(i % 2 == 0 ? pair << 16 : pair & 0xFFFF0000);
}

__device__ inline Octet narrow_all(const float (&values)[8]) {
  const auto pair = [&](int i) {
    return narrow(values[i]).bits | uint32_t{narrow(values[i + 1]).bits} << 16;
  };
  return make_uint4(pair(0), pair(2), pair(4), pair(6));
}

} // namespace example
