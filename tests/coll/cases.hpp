// Seeded cases for the model and the library to run.
#pragma once

#include "model.hpp"

namespace coll {

enum class Placement {
  kAligned,   // Apart, each on a 128-byte boundary.
  kSkewed,    // Apart, each at a random multiple of the element's alignment.
  kInPlace,   // dest == source.
  kInOwnBlock // The smaller tensor is the caller's block of the larger.
};

// The placements that the interface allows for this kind of collective.
std::vector<Placement> placements(Kind kind);

// Blocks of `count` contiguous elements.
Case buffer_case(const Operation &operation, int members, size_t count, Placement placement,
                 uint64_t seed);

// Blocks of at least `count` elements, with a random shape and start. Either tensor may be padded,
// transposed, stepped or reversed, and a source may repeat along a dimension.
Case tile_case(const Operation &operation, int members, size_t count, Placement placement,
               uint64_t seed);

} // namespace coll
