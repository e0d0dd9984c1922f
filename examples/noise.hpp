// Input that looks random, and that any PE can compute for any other.
#pragma once

#include <cstdint>

namespace example {

inline uint32_t noise(uint32_t seed, uint64_t index) {
  uint64_t hash = (index + 1 + (uint64_t{seed} << 40)) * 0x9E3779B97F4A7C15ULL;
  hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL;
  return static_cast<uint32_t>(hash >> 32);
}

// From -most to most, and never 0.
inline int8_t signed_noise(uint32_t seed, uint64_t index, int most) {
  const int value = static_cast<int>(noise(seed, index) % (2 * most)) - most;
  return static_cast<int8_t>(value < 0 ? value : value + 1);
}

} // namespace example
