// plain/matrix_unit.hpp on NVIDIA's tensor cores, from sm_80 on.
#pragma once

#include "../../bfloat16.hpp"

namespace matmul::unit {

constexpr const char *kName = "mma";
constexpr int kLanes = 32;
constexpr int kStageDepth = 32;
using Sums = float[8]; // The block's left half, and then its right.

__device__ inline int row_of(int lane, int i) { return lane / 4 + i / 2 % 2 * 8; }
__device__ inline int column_of(int lane, int i) { return lane % 4 * 2 + i % 2 + i / 4 * 8; }

// The 8 x 8 quarters, in the order that the instruction wants: for `a` down and then across, and
// for `b` across and then down.
using Operand = uint4;

__device__ inline Operand load(const example::Bfloat16 *block, int pitch, int lane, bool is_b) {
  const int down = is_b ? lane / 16 : lane / 8 % 2;
  const int across = is_b ? lane / 8 % 2 : lane / 16;
  const auto row = static_cast<unsigned>(
      __cvta_generic_to_shared(block + (down * 8 + lane % 8) * pitch + across * 8));
  Operand quarters;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(quarters.x), "=r"(quarters.y), "=r"(quarters.z), "=r"(quarters.w)
               : "r"(row)
               : "memory");
  return quarters;
}

__device__ inline void multiply_add_half(float *sums, Operand a, unsigned left, unsigned right) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(left), "r"(right));
}

__device__ inline void multiply_add(Sums &sums, Operand a, Operand b, int /*lane*/) {
  multiply_add_half(sums, a, b.x, b.y);
  multiply_add_half(sums + 4, a, b.z, b.w);
}

} // namespace matmul::unit
