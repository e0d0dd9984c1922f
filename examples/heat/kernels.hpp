// The whole solve is one kernel. Workgroups exchange halos with tile puts and signals, in the same
// way whether the neighbour is on this PE or another, and the host takes no part.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "../status.hpp"
#include "layout.hpp"

namespace heat {

using namespace rocshmem;

enum Side { kNorth, kSouth, kWest, kEast, kSides };

// Objects on the symmetric heap: the same pointer names them on every PE.
struct Symmetric {
  double *cells;     // Two generations. A step reads one and writes the other.
  uint64_t *arrived; // For each workgroup and side: the last step whose halo is in place.

  __device__ double *after(int steps, const Layout &layout) const {
    return cells + steps % 2 * layout.cells_per_pe();
  }
};

// The cells along one side of a patch, and their position in the neighbour's halo.
struct Edge {
  int pe; // -1 at the rim of the plate.
  size_t from, to;
  int width, height;
  int signal; // The neighbour's word in Symmetric::arrived.
};

__device__ inline Edge edge_of(const Layout &layout, const Patch &mine, int side) {
  const int column = mine.column + (side == kEast) - (side == kWest);
  const int row = mine.row + (side == kSouth) - (side == kNorth);
  if (column < 0 || column == layout.pe_columns || row < 0 || row == layout.patch_rows())
    return {-1, 0, 0, 0, 0, 0};

  const Patch theirs = layout.patch_at(column, row);
  const int x = side == kEast ? mine.width - 1 : 0;
  const int y = side == kSouth ? mine.height - 1 : 0;
  const bool is_row = side == kNorth || side == kSouth;
  const int opposite = side ^ 1;
  return {theirs.pe,
          layout.index(mine, x, y),
          layout.index(theirs, mine.x + x - theirs.x, mine.y + y - theirs.y),
          is_row ? mine.width : 1,
          is_row ? 1 : mine.height,
          theirs.workgroup * kSides + opposite};
}

// A row is contiguous and a column is strided. To a tile put, both are boxes of a 2-D tensor.
__device__ inline void put_edge(const Edge &edge, double *cells, int pitch) {
  const rocshmem_tensor halo(cells + edge.to, pitch, 1);
  const rocshmem_tensor border(cells + edge.from, pitch, 1);
  example::check(rocshmem_tile_put_wg(halo, border, rocshmem_coord(0, 0),
                                      rocshmem_coord(edge.height, edge.width), edge.pe, 0));
}

// Two generations suffice: a neighbour signals a step only when it has read the generation that our
// next puts overwrite.
static __global__ void __launch_bounds__(256)
    solve(Layout layout, Symmetric heap, volatile int *steps_done) {
  const Patch patch = layout.patch_of(rocshmem_my_pe(), blockIdx.x);
  const int pitch = layout.pitch();
  const size_t origin = layout.index(patch, 0, 0);
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;

  __shared__ Edge edges[kSides];
  if (thread < kSides)
    edges[thread] = edge_of(layout, patch, thread);

  for (int step = 0; step < layout.problem.steps; ++step) {
    const double *now = heap.after(step, layout);
    double *next = heap.after(step + 1, layout);
    const Torch torch(layout.problem, step);
    for (int y = threadIdx.y; y < patch.height; y += blockDim.y) {
      for (int x = threadIdx.x; x < patch.width; x += blockDim.x) {
        const size_t at = origin + y * pitch + x;
        next[at] = diffuse(now + at, pitch) + torch.heat_at(patch.x + x, patch.y + y);
      }
    }
    __syncthreads();

    for (const Edge &edge : edges)
      if (edge.pe >= 0)
        put_edge(edge, next, pitch);

    if (thread == 0) {
      rocshmem_fence(); // No signal may pass its data.
      for (const Edge &edge : edges)
        if (edge.pe >= 0)
          rocshmem_signal_set(heap.arrived + edge.signal, step + 1, edge.pe);
      for (int side = 0; side < kSides; ++side)
        if (edges[side].pe >= 0)
          rocshmem_signal_wait_until(heap.arrived + patch.workgroup * kSides + side,
                                     ROCSHMEM_CMP_GE, step + 1);
      if (patch.workgroup == 0)
        *steps_done = step + 1;
    }
    __syncthreads();
  }
}

// Each workgroup fetches one patch, without its halo, into a plate in ordinary device memory.
static __global__ void gather(Layout layout, Symmetric heap, double *plate) {
  const Patch patch = layout.patch_at(blockIdx.x, blockIdx.y);
  const int width = layout.problem.width;
  double *cells = heap.after(layout.problem.steps, layout);
  const rocshmem_tensor remote(cells + layout.index(patch, 0, 0), layout.pitch(), 1);
  const rocshmem_tensor local(plate + patch.y * width + patch.x, width, 1);
  example::check(rocshmem_tile_get_wg(local, remote, rocshmem_coord(0, 0),
                                      rocshmem_coord(patch.height, patch.width), patch.pe, 0));
}

} // namespace heat
