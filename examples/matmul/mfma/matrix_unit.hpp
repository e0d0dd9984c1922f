// plain/matrix_unit.hpp on AMD's matrix cores: gfx90a and the MI300 family.
#pragma once

#include "../../bfloat16.hpp"

namespace matmul::unit {

constexpr const char *kName = "MFMA";
constexpr int kLanes = 64;
constexpr int kStageDepth = 16;
using Sums = float __attribute__((ext_vector_type(4)));

__device__ inline int row_of(int lane, int i) { return lane / 16 * 4 + i; }
__device__ inline int column_of(int lane, int /*i*/) { return lane % 16; }

// Four neighbours in one row.
using Operand = short __attribute__((ext_vector_type(4)));

__device__ inline Operand load(const example::Bfloat16 *block, int pitch, int lane, bool /*is_b*/) {
  Operand four;
  __builtin_memcpy(&four, __builtin_assume_aligned(block + lane % 16 * pitch + lane / 16 * 4, 8),
                   sizeof four);
  return four;
}

__device__ inline void multiply_add(Sums &sums, Operand a, Operand b, int /*lane*/) {
  sums = __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, sums, 0, 0, 0);
}

} // namespace matmul::unit
