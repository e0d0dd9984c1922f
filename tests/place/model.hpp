// A partition as its specs describe it, worked out element by element without any leaf.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <rocshmem/rocshmem_place.h>
#include <vector>

namespace test {

using Dims = std::array<size_t, 4>;
using Partition = rocshmem_place_partition_t;
using Spec = rocshmem_place_spec_t;

constexpr Spec kWhole{ROCSHMEM_PLACE_WHOLE, -1, 0};
constexpr Spec blocked(int axis) { return {ROCSHMEM_PLACE_BLOCKED, axis, 0}; }
constexpr Spec cyclic(int axis) { return {ROCSHMEM_PLACE_CYCLIC, axis, 0}; }
constexpr Spec block_cyclic(int axis, size_t block) {
  return {ROCSHMEM_PLACE_BLOCK_CYCLIC, axis, block};
}

constexpr Dims shape(size_t x, size_t y = 1, size_t z = 1, size_t t = 1) { return {x, y, z, t}; }
constexpr size_t volume(const Dims &dims) { return dims[0] * dims[1] * dims[2] * dims[3]; }

inline Dims coordinates(const Dims &dims, size_t index) {
  return {index % dims[0], index / dims[0] % dims[1], index / dims[0] / dims[1] % dims[2],
          index / dims[0] / dims[1] / dims[2]};
}

struct Layout {
  Dims dims;
  std::vector<Spec> specs;
  Dims grid;

  Layout(Dims tensor, std::initializer_list<Spec> policies, Dims pes)
      : dims(tensor), specs(policies), grid(pes) {}

  int build(Partition *out) const {
    return rocshmem_place_partition(out, dims.data(), specs.data(), static_cast<int>(specs.size()),
                                    grid.data());
  }

  [[nodiscard]] Partition partition() const {
    Partition result{};
    EXPECT_EQ(build(&result), ROCSHMEM_PLACE_OK);
    return result;
  }

  [[nodiscard]] int owner(size_t element) const {
    const Dims at = coordinates(dims, element);
    Dims position{};
    for (size_t dim = 0; dim < specs.size(); ++dim) {
      const Spec spec = specs[dim];
      if (spec.policy == ROCSHMEM_PLACE_WHOLE)
        continue;
      const size_t pes = grid[spec.mesh_axis];
      position[spec.mesh_axis] =
          spec.policy == ROCSHMEM_PLACE_BLOCKED  ? at[dim] / ((dims[dim] + pes - 1) / pes)
          : spec.policy == ROCSHMEM_PLACE_CYCLIC ? at[dim] % pes
                                                 : at[dim] / spec.block % pes;
    }
    return static_cast<int>(position[0] + position[1] * grid[0] + position[2] * grid[0] * grid[1] +
                            position[3] * grid[0] * grid[1] * grid[2]);
  }
};

inline Layout random_layout(std::mt19937 &random) {
  Layout layout{shape(1), {}, shape(1)};
  std::array<int, 4> axes{0, 1, 2, 3};
  std::shuffle(axes.begin(), axes.end(), random);
  const size_t rank = 1 + random() % 4;
  for (size_t dim = 0; dim < rank; ++dim)
    layout.dims[dim] = 1 + random() % (rank <= 2 ? 30 : 7);
  for (size_t dim = 0, specs = random() % 5; dim < specs; ++dim) {
    const auto policy = static_cast<rocshmem_place_policy_t>(random() % 4);
    layout.specs.push_back({policy, axes[dim], 1 + random() % 4});
    if (policy != ROCSHMEM_PLACE_WHOLE)
      layout.grid[axes[dim]] = 1 + random() % 4;
  }
  return layout;
}

struct Plan {
  std::vector<int> owners;
  rocshmem_place_stats_t stats;
};

inline Plan plan(const Partition &partition, size_t element_bytes, size_t page_bytes) {
  Plan result{};
  EXPECT_EQ(rocshmem_place_plan(&partition, element_bytes, page_bytes, nullptr, 0, &result.stats),
            ROCSHMEM_PLACE_OK);
  result.owners.resize(result.stats.pages);
  EXPECT_EQ(rocshmem_place_plan(&partition, element_bytes, page_bytes, result.owners.data(),
                                result.owners.size(), nullptr),
            ROCSHMEM_PLACE_OK);
  return result;
}

} // namespace test
