// What a sum with a residual and RMSNorm reads and must leave behind.
#pragma once

#include "adapter.h"
#include "bfloat16_model.hpp"

namespace bench {

constexpr size_t kRowBytes = RMSNORM_HIDDEN * sizeof(Bfloat16);

// These lie behind the dest. The residual is not updated in place, so every call does the same.
struct NormBuffers {
  Bfloat16 *residual_out, *residual, *weight;
};

inline size_t norm_buffer_floats(const Call &c) { return 2 * c.count + kRowBytes / sizeof(float); }

inline NormBuffers norm_buffers(const Call &c) {
  auto *dest = reinterpret_cast<Bfloat16 *>(c.dest);
  return {dest + 2 * c.count, dest + 4 * c.count, dest + 6 * c.count};
}

__device__ inline float to_float(Bfloat16 bits) { return __uint_as_float(unsigned{bits} << 16); }

// It is negative, so that its sum with the addends is exact too. It differs by row, as the scale
// then does.
__device__ inline int residual_value(const Call &c, size_t index) {
  const unsigned most = kLargestSum >> (index / RMSNORM_HIDDEN % 4);
  return -static_cast<int>(small_value(c.pes, index, most));
}

__device__ inline int hidden_value(const Call &c, size_t index) {
  return static_cast<int>(sum_of_addends(c, index)) + residual_value(c, index);
}

__device__ inline float weight_value(const Call &c, size_t column) {
  return small_value(c.pes + 1, column, 16) / 8.0F;
}

static __global__ void fill_norm(Call c, NormBuffers norm) {
  for_each_index(2 * c.count, [&](size_t i) {
    norm.residual[i] = to_bfloat16(residual_value(c, i));
    norm.residual_out[i] = kUnwrittenBfloat16;
    if (i < RMSNORM_HIDDEN)
      norm.weight[i] = to_bfloat16(weight_value(c, i));
  });
}

// A workgroup checks a row. The dest may be off by one unit in its last place.
static __global__ void compare_norm(Call c, NormBuffers norm, int *wrong) {
  __shared__ unsigned squares;
  const size_t first = size_t{blockIdx.x} * RMSNORM_HIDDEN;
  if (threadIdx.x == 0)
    squares = 0;
  __syncthreads();
  unsigned own_squares = 0;
  for (size_t column = threadIdx.x; column < RMSNORM_HIDDEN; column += blockDim.x) {
    const int value = hidden_value(c, first + column);
    own_squares += value * value;
    if (to_float(norm.residual_out[first + column]) != static_cast<float>(value))
      *wrong = 1;
  }
  atomicAdd(&squares, own_squares);
  __syncthreads();
  const float root = sqrtf(static_cast<float>(squares) / float{RMSNORM_HIDDEN} + RMSNORM_EPSILON);
  for (size_t column = threadIdx.x; column < RMSNORM_HIDDEN; column += blockDim.x) {
    const float wanted = hidden_value(c, first + column) / root * weight_value(c, column);
    const float got = to_float(reinterpret_cast<Bfloat16 *>(c.dest)[first + column]);
    if (!(fabsf(got - wanted) <= fabsf(wanted) / 128))
      *wrong = 1;
  }
}

inline void prepare_norm(const Call &c) {
  prepare_addends(c);
  fill_norm<<<blocks_for(2 * c.count), 256, 0, c.stream>>>(c, norm_buffers(c));
  finish_kernel(c);
}

inline bool norm_is_right(const Call &c) {
  const auto rows = static_cast<unsigned>(c.bytes() / kRowBytes);
  return finds_no_fault(
      c, [&](int *wrong) { compare_norm<<<rows, 256, 0, c.stream>>>(c, norm_buffers(c), wrong); });
}

} // namespace bench
