// A tensor-parallel layer in one kernel. Each PE has some rows of the activations and some columns
// of the weights, and needs every PE's rows. A few workgroups gather those a panel at a time, while
// the others multiply what is already there.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "../status.hpp"
#include "arithmetic.hpp"

namespace matmul {

using namespace rocshmem;

struct Shape {
  int rows = 1024;   // of the activations on each PE
  int columns = 512; // of the product on each PE
  int depth = 4096;  // a multiple of kStep
  int pes = 1;

  // A panel is the same kTile rows of every PE.
  __host__ __device__ int panels() const { return (rows + kTile - 1) / kTile; }
  __host__ __device__ int tiles_across() const { return (columns + kTile - 1) / kTile; }
  __host__ __device__ int tiles() const { return pes * panels() * tiles_across(); }
  __host__ __device__ size_t activations() const { return size_t{1} * rows * depth; }
};

// Row-major, and aligned to 16 bytes.
struct Matrices {
  const Bfloat16 *activations; // [row][depth], symmetric
  Bfloat16 *gathered;          // [pe][row][depth], symmetric
  const Bfloat16 *weights;     // [column][depth]
  Bfloat16 *product;           // [pe][row][column]
};

struct Tile {
  int pe, panel, column;
};

// First the PE's own rows, which need no gathering, and then the others' as they arrive.
__device__ inline Tile nth_tile(const Shape &shape, int me, int number) {
  const int column = number % shape.tiles_across() * kTile;
  const int strip = number / shape.tiles_across();
  if (strip < shape.panels())
    return {me, strip, column};
  const int foreign = strip - shape.panels();
  return {(me + 1 + foreign % (shape.pes - 1)) % shape.pes, foreign / (shape.pes - 1), column};
}

__device__ __forceinline__ void multiply(const Shape &shape, const Matrices &m, int me, Tile tile) {
  const size_t row = tile.panel * kTile;
  const Bfloat16 *rows = tile.pe == me ? m.activations : m.gathered + tile.pe * shape.activations();
  multiply_tile(rows + row * shape.depth, m.weights + size_t{1} * tile.column * shape.depth,
                m.product + (size_t{1} * tile.pe * shape.rows + row) * shape.columns + tile.column,
                shape.columns, shape.rows - static_cast<int>(row), shape.columns - tile.column,
                shape.depth);
}

// This workgroup's rows of one panel. Dimension 0 has an extent of 1 and the stride of a whole
// PE's rows, so block j of the allgather goes to PE j's rows of `gathered`.
__device__ inline void gather(const Shape &shape, const Matrices &m, rocshmem_team_t team,
                              int panel, int gatherers) {
  const auto boundary = [&](int part) {
    return min(panel * kTile + part * kTile / gatherers, shape.rows);
  };
  const int part = blockIdx.x;
  example::check(rocshmem_tile_allgather_wg(
      team, rocshmem_tensor(m.gathered, shape.activations(), shape.depth, 1),
      rocshmem_tensor(m.activations, 0, shape.depth, 1), rocshmem_coord(0, boundary(part), 0),
      rocshmem_coord(1, boundary(part + 1), shape.depth), 0));
}

// Zero at each launch.
struct Progress {
  unsigned *tiles_taken;
  unsigned *parts_gathered; // [panel]
};

// The first `gatherers` workgroups must be resident. They have a team each, since a team runs one
// collective at a time.
static __global__ void __launch_bounds__(kThreads, 2)
    gather_and_multiply(Shape shape, Matrices m, Progress progress, const rocshmem_team_t *teams,
                        int gatherers) {
  if (static_cast<int>(blockIdx.x) < gatherers) {
    for (int panel = 0; panel < shape.panels(); ++panel) {
      gather(shape, m, teams[blockIdx.x], panel, gatherers);
      if (threadIdx.x == 0) {
        __threadfence(); // Pairs with the wait below, which must then find the rows.
        atomicAdd(&progress.parts_gathered[panel], 1U);
      }
    }
  }

  // Tiles are taken one by one, because the gatherers join late.
  const int me = rocshmem_my_pe();
  __shared__ int number;
  for (;;) {
    if (threadIdx.x == 0) {
      number = static_cast<int>(atomicAdd(progress.tiles_taken, 1U));
      if (number < shape.tiles())
        if (const Tile tile = nth_tile(shape, me, number); tile.pe != me)
          rocshmem_uint_wait_until(&progress.parts_gathered[tile.panel], ROCSHMEM_CMP_EQ,
                                   gatherers);
    }
    __syncthreads();
    if (number >= shape.tiles())
      return;
    multiply(shape, m, me, nth_tile(shape, me, number));
  }
}

} // namespace matmul
