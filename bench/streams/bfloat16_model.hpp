// What a bfloat16 sum reads and must leave behind. A Call counts floats, so it has two elements for
// each.
#pragma once

#include "model.hpp"

namespace bench {

using Bfloat16 = uint16_t;
constexpr Bfloat16 kUnwrittenBfloat16 = 0xffff;

// Only for a number that bfloat16 holds exactly.
__device__ inline Bfloat16 to_bfloat16(float value) { return __float_as_uint(value) >> 16; }

// A whole number from 1 to `most`.
__device__ inline unsigned small_value(int pe, size_t index, unsigned most) {
  return 1 + ((static_cast<unsigned>(source_value(pe, index)) - 1) * most >> 16);
}

// Bfloat16 holds every whole number up to this, so a library may add in any order, and round at
// any step.
constexpr int kLargestSum = 256;

__device__ inline unsigned addend(const Call &c, int pe, size_t index) {
  return small_value(pe, index, kLargestSum / c.pes);
}

__device__ inline unsigned sum_of_addends(const Call &c, size_t index) {
  unsigned sum = 0;
  for (int pe = 0; pe < c.pes; ++pe)
    sum += addend(c, pe, index);
  return sum;
}

static __global__ void fill_addends(Call c) {
  for_each_index(2 * c.count, [&](size_t i) {
    reinterpret_cast<Bfloat16 *>(c.source)[i] = to_bfloat16(addend(c, c.pe, i));
    reinterpret_cast<Bfloat16 *>(c.dest)[i] = kUnwrittenBfloat16;
  });
}

static __global__ void compare_sums(Call c, int *wrong) {
  for_each_index(2 * c.count, [&](size_t i) {
    if (reinterpret_cast<Bfloat16 *>(c.dest)[i] != to_bfloat16(sum_of_addends(c, i)))
      *wrong = 1;
  });
}

inline void prepare_addends(const Call &c) {
  fill_addends<<<blocks_for(2 * c.count), 256, 0, c.stream>>>(c);
  finish_kernel(c);
}

inline bool sums_are_right(const Call &c) {
  return finds_no_fault(c, [&](int *wrong) {
    compare_sums<<<blocks_for(2 * c.count), 256, 0, c.stream>>>(c, wrong);
  });
}

} // namespace bench
