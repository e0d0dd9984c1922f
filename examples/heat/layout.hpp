// How the plate is cut up. The PEs form a grid, and each PE's part is cut again into horizontal
// patches, one for each of its workgroups. Here are 4 PEs with 2 workgroups each:
//
//     +----------+----------+
//     | PE 0 / 0 | PE 1 / 0 |     A patch is stored with a halo: a border, one cell wide,
//     | PE 0 / 1 | PE 1 / 1 |     that holds copies of its neighbours' nearest cells.
//     +----------+----------+
//     | PE 2 / 0 | PE 3 / 0 |
//     | PE 2 / 1 | PE 3 / 1 |
//     +----------+----------+
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "physics.hpp"

namespace heat {

struct Patch {
  int column, row;   // In the grid of patches.
  int pe, workgroup; // Its owner.
  int x, y;          // Its first cell on the plate.
  int width, height;
};

struct Layout {
  Problem problem;
  int pe_columns;
  int pe_rows;
  int workgroups; // On each PE.

  __host__ __device__ int patch_rows() const { return pe_rows * workgroups; }

  // Patches differ in size by at most one cell each way.
  __host__ __device__ Patch patch_at(int column, int row) const {
    const int x = cut(problem.width, pe_columns, column);
    const int y = cut(problem.height, patch_rows(), row);
    const int pe = row / workgroups * pe_columns + column;
    const int width = cut(problem.width, pe_columns, column + 1) - x;
    const int height = cut(problem.height, patch_rows(), row + 1) - y;
    return {column, row, pe, row % workgroups, x, y, width, height};
  }

  __host__ __device__ Patch patch_of(int pe, int workgroup) const {
    return patch_at(pe % pe_columns, pe / pe_columns * workgroups + workgroup);
  }

  // Symmetric objects have one size on every PE, so each patch gets room for the largest.
  __host__ __device__ int pitch() const { return (problem.width - 1) / pe_columns + 3; }

  __host__ __device__ size_t cells_per_patch() const {
    return static_cast<size_t>(pitch()) * ((problem.height - 1) / patch_rows() + 3);
  }

  // Where a PE keeps cell (x, y) of a patch. The halo is at -1, and at the width or height.
  __host__ __device__ size_t index(const Patch &patch, int x, int y) const {
    return patch.workgroup * cells_per_patch() + (y + 1) * pitch() + (x + 1);
  }

  __host__ __device__ size_t cells_per_pe() const { return workgroups * cells_per_patch(); }

  __host__ __device__ static int cut(int cells, int parts, int part) {
    return static_cast<int>(static_cast<int64_t>(cells) * part / parts);
  }
};

// The grid of PEs with the shortest borders, or nothing if no grid gives every PE a cell.
inline std::optional<Layout> choose_layout(const Problem &problem, int pes, int workgroups) {
  const auto borders = [&](const Layout &layout) {
    return (layout.pe_columns - 1) * problem.height + (layout.pe_rows - 1) * problem.width;
  };
  std::optional<Layout> best;
  for (int columns = 1; columns <= std::min(pes, problem.width); ++columns) {
    const int rows = pes / columns;
    const Layout layout{problem, columns, rows, std::min(workgroups, problem.height / rows)};
    if (columns * rows == pes && layout.workgroups > 0 &&
        (!best || borders(layout) < borders(*best)))
      best = layout;
  }
  return best;
}

} // namespace heat
