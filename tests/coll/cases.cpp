#include "cases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace coll {
namespace {

using Random = std::mt19937_64;

constexpr size_t kGuardBytes = 128;

// Makes room for a tensor of `blocks` blocks at the end of the case's memory.
Layout append(Case &test, const PerDimension &strides, int blocks, size_t skew) {
  const ptrdiff_t element_bytes = test.operation.element.bytes;
  ptrdiff_t below = 0;
  ptrdiff_t above = element_bytes;
  for (int d = 0; d < test.operation.dimensions; ++d) {
    const ptrdiff_t more = d == 0 ? (blocks - 1) * (test.boundary.of[0] - test.start.of[0]) : 0;
    const ptrdiff_t last = std::max<ptrdiff_t>(test.boundary.of[d] + more - 1, 0);
    (strides.of[d] < 0 ? below : above) += last * std::abs(strides.of[d]) * element_bytes;
  }
  const ptrdiff_t origin = test.bytes + skew + below;
  test.bytes = ((origin + above) / kGuardBytes + 2) * kGuardBytes;
  return {origin, strides, false};
}

// `strides_for(blocks, may_repeat)` lays out one tensor.
template <class Strides>
void place(Case &test, Placement placement, Random &random, Strides strides_for) {
  const auto tensor = [&](int blocks, bool may_repeat) {
    const size_t skew = random() % 16 * test.operation.element.alignment;
    return append(test, strides_for(blocks, may_repeat), blocks,
                  placement == Placement::kAligned ? 0 : skew);
  };
  test.root = int(random() % test.members);
  test.bytes = kGuardBytes;
  if (placement == Placement::kAligned || placement == Placement::kSkewed) {
    test.dest = tensor(dest_blocks(test), false);
    test.source = tensor(source_blocks(test), true);
    return;
  }
  test.dest = test.source = tensor(std::max(dest_blocks(test), source_blocks(test)), false);
  Layout &smaller = test.operation.kind == Kind::kFcollect ? test.source : test.dest;
  smaller.at_own_block = placement == Placement::kInOwnBlock;
}

PerDimension random_strides(const Case &test, int blocks, bool may_repeat, Random &random) {
  std::vector<int> inner_first(test.operation.dimensions);
  std::iota(inner_first.rbegin(), inner_first.rend(), 0);
  if (random() % 3 == 0)
    std::shuffle(inner_first.begin(), inner_first.end(), random);
  PerDimension strides{};
  ptrdiff_t pitch = random() % 4 == 0 ? 2 + random() % 2 : 1;
  for (const int d : inner_first) {
    const uint64_t twist = random() % 8;
    strides.of[d] = twist == 0 ? -pitch : twist == 1 && may_repeat ? 0 : pitch;
    const ptrdiff_t extent = test.boundary.of[d] - test.start.of[d];
    pitch *= test.start.of[d] + extent * (d == 0 ? blocks : 1) + (random() % 3 == 0);
  }
  return strides;
}

Case empty_case(const Operation &operation, int members, uint64_t seed) {
  Case test{};
  test.operation = operation;
  test.members = members;
  test.seed = seed;
  return test;
}

} // namespace

std::vector<Placement> placements(Kind kind) {
  std::vector<Placement> allowed{Placement::kAligned, Placement::kSkewed};
  if (kind != Kind::kAlltoallv && kind != Kind::kFcollect)
    allowed.push_back(Placement::kInPlace);
  if (kind == Kind::kFcollect || kind == Kind::kReduceScatter)
    allowed.push_back(Placement::kInOwnBlock);
  return allowed;
}

Case buffer_case(const Operation &operation, int members, size_t count, Placement placement,
                 uint64_t seed) {
  Random random(seed);
  Case test = empty_case(operation, members, seed);
  test.boundary.of[0] = ptrdiff_t(count);
  place(test, placement, random, [](int, bool) { return PerDimension{{1}}; });
  return test;
}

Case tile_case(const Operation &operation, int members, size_t count, Placement placement,
               uint64_t seed) {
  Random random(seed);
  Case test = empty_case(operation, members, seed);
  for (int d = 0; d < operation.dimensions; ++d) {
    const int left = operation.dimensions - d;
    const size_t even_share = std::lround(std::pow(count, 1.0 / left));
    size_t extent = left == 1 ? count : 1 + random() % (even_share + 1);
    // Rows of whole 16-byte lines take the widest accesses.
    if (left == 1 && placement == Placement::kAligned)
      extent = (extent + 15) / 16 * 16;
    test.start.of[d] = placement == Placement::kAligned ? 0 : ptrdiff_t(random() % 3);
    test.boundary.of[d] = test.start.of[d] + ptrdiff_t(extent);
    count = (count + extent - 1) / std::max<size_t>(extent, 1);
  }
  place(test, placement, random, [&](int blocks, bool may_repeat) {
    return random_strides(test, blocks, may_repeat, random);
  });
  return test;
}

} // namespace coll
