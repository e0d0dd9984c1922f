// Products of 16 x 16 blocks with plain loops, for any device. Its siblings in mma/ and mfma/ have
// the same interface, and the include path chooses one.
#pragma once

#include "../../bfloat16.hpp"

namespace matmul::unit {

constexpr const char *kName = "plain loops";

// So many consecutive threads make each call together, and share a block's sums.
constexpr int kLanes = 32;
// The depth that is in shared memory at a time. With 16, two workgroups fit in 64 KiB.
constexpr int kStageDepth = 16;
using Sums = float[16 * 16 / kLanes];

// Where a lane's sums[i] lies in the block.
__device__ inline int row_of(int lane, int /*i*/) { return lane / 2; }
__device__ inline int column_of(int lane, int i) { return lane % 2 * 8 + i; }

// A block in shared memory, whose rows are `pitch` elements apart and aligned to 16 bytes.
struct Operand {
  const example::Bfloat16 *block;
  int pitch;
};

__device__ inline Operand load(const example::Bfloat16 *block, int pitch, int /*lane*/,
                               bool /*is_b*/) {
  return {block, pitch};
}

// Adds `a` times the transpose of `b`.
__device__ inline void multiply_add(Sums &sums, Operand a, Operand b, int lane) {
  for (int k = 0; k < 16; ++k) {
    const float left = widen(a.block[row_of(lane, 0) * a.pitch + k]);
    for (int i = 0; i < 8; ++i)
      sums[i] += left * widen(b.block[column_of(lane, i) * b.pitch + k]);
  }
}

} // namespace matmul::unit
