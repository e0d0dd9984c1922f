// One workgroup's tile of a matrix product: bfloat16 in and out, and sums in float.
#pragma once

#include "../bfloat16.hpp"
#include "matrix_unit.hpp"

namespace matmul {

using example::Bfloat16;
using example::Octet;
using unit::kStageDepth;

constexpr int kThreads = 256;
constexpr int kTile = 128; // rows and columns
constexpr int kStep = 32;  // Every depth is a multiple of this.
static_assert(kStep % kStageDepth == 0);

// Up to kTile rows of one factor, on their way through registers to shared memory.
class Feed {
public:
  static constexpr int kPitch = kStageDepth + 8; // The padding spreads a column over all banks.
  using Stage = Octet[kTile][kPitch / 8];

  // Rows past the end repeat the last, and their sums are dropped.
  __device__ Feed(const Bfloat16 *matrix, int rows, size_t depth) {
    for (int i = 0; i < kOctets; ++i)
      next_[i] = reinterpret_cast<const Octet *>(matrix + min(row(i), rows - 1) * depth) + column();
  }

  __device__ void read() {
    for (int i = 0; i < kOctets; ++i) {
      held_[i] = *next_[i];
      next_[i] += kAcross;
    }
  }

  __device__ void write(Stage &stage) const {
    for (int i = 0; i < kOctets; ++i)
      stage[row(i)][column()] = held_[i];
  }

  __device__ static unit::Operand block(const Stage &stage, int row, int k, int lane, bool is_b) {
    return unit::load(reinterpret_cast<const Bfloat16 *>(&stage[row][k / 8]), kPitch, lane, is_b);
  }

private:
  static constexpr int kAcross = kStageDepth / 8;
  static constexpr int kOctets = kTile * kAcross / kThreads;

  __device__ static int row(int i) {
    return static_cast<int>(threadIdx.x / kAcross) + i * kThreads / kAcross;
  }
  __device__ static int column() { return static_cast<int>(threadIdx.x % kAcross); }

  const Octet *next_[kOctets];
  Octet held_[kOctets];
};

// c = a times the transpose of b, for the first kTile of a's `rows` and of b's, which are c's
// `columns`. `depth` is a multiple of kStep.
__device__ __forceinline__ void multiply_tile(const Bfloat16 *a, const Bfloat16 *b, Bfloat16 *c,
                                              size_t c_pitch, int rows, int columns, int depth) {
  // Each unit::kLanes threads keep the sums of a patch of 16 x 16 blocks.
  constexpr int kDown = 4;
  constexpr int kAcross = unit::kLanes / 16;
  const int lane = threadIdx.x % unit::kLanes;
  const int top = threadIdx.x / kTile * 16 * kDown;
  const int left = threadIdx.x % kTile - lane;
  unit::Sums sums[kDown][kAcross] = {};

  // While one stage is multiplied, the next is read.
  __shared__ Feed::Stage stages[2][2];
  Feed from_a(a, rows, depth);
  Feed from_b(b, columns, depth);
  from_a.read();
  from_b.read();
  __syncthreads(); // The workgroup's last tile has left the stages.
  for (int step = 0; step < depth / kStageDepth; ++step) {
    auto &[a_stage, b_stage] = stages[step % 2];
    from_a.write(a_stage);
    from_b.write(b_stage);
    if (step + 1 < depth / kStageDepth) { // Behind the barrier, a compiler would put these off.
      from_a.read();
      from_b.read();
    }
    __syncthreads();
    for (int k = 0; k < kStageDepth; k += 16) {
      unit::Operand b_blocks[kAcross];
      for (int x = 0; x < kAcross; ++x)
        b_blocks[x] = Feed::block(b_stage, left + 16 * x, k, lane, true);
      for (int y = 0; y < kDown; ++y) {
        const unit::Operand a_block = Feed::block(a_stage, top + 16 * y, k, lane, false);
        for (int x = 0; x < kAcross; ++x)
          unit::multiply_add(sums[y][x], a_block, b_blocks[x], lane);
      }
    }
  }

  // Unrolled, or the sums could not stay in registers.
#pragma unroll
  for (int y = 0; y < kDown; ++y) {
#pragma unroll
    for (int x = 0; x < kAcross; ++x) {
#pragma unroll
      for (int i = 0; i < 16 * 16 / unit::kLanes; ++i) {
        const int row = top + 16 * y + unit::row_of(lane, i);
        const int column = left + 16 * x + unit::column_of(lane, i);
        if (row < rows && column < columns)
          c[row * c_pitch + column] = example::narrow(sums[y][x][i]);
      }
    }
  }
}

} // namespace matmul
