// What kernels hand to a network back end. Shapes become data here, so that a back end's code is
// compiled once, out of line, rather than once for each call.
#pragma once

#include <rocshmem/detail/tile/view.hpp>
#include <rocshmem/detail/world/regions.hpp>

namespace rocshmem_detail {

enum class Direction { kPut, kGet };

// A put or get of at least one byte.
struct Transfer {
  uint64_t remote; // a far address
  char *local;
  size_t bytes;
  const rsm_shape *shape; // null for a contiguous buffer; else each lane's own copy
  int pe;
  bool blocks;        // If not, the local side is in use until the next quiet.
  bool timed = false; // for ROCSHMEM_STATS
};

struct AtomicRequest {
  uint64_t word; // a far address
  uint64_t value, expected;
  int pe;
  uint8_t op, bytes;
  bool fetches;
};

// The shape's destination is the remote side of a put, and the local side of a get.
template <int kLevels>
RSM_INLINE rsm_shape shape_as_data(const Shape<kLevels> &shape, Direction direction) {
  rsm_shape data;
  data.run = shape.run;
  RSM_UNROLL
  for (int i = 0; i < RSM_MAX_LEVELS; ++i) {
    const Level level = shape.level(i);
    data.levels[i] =
        direction == Direction::kPut ? level : Level{level.count, level.source, level.dest};
  }
  return data;
}

// The far address of the local side's first byte, if it all lies in one region; else 0. It may
// then be anywhere, even on the stack, and only the kernel can reach it.
RSM_OUT_OF_LINE uint64_t find_local_region(const rsm_device_world *world, const char *local,
                                           size_t bytes, const rsm_shape *shape) {
  const rsm_span span = shape != nullptr ? rsm_shape_span(shape, RSM_LOCAL)
                                         : rsm_span{0, static_cast<int64_t>(bytes)};
  const auto origin = reinterpret_cast<uintptr_t>(local);
  const auto holds = [&](const rsm_region &segment) {
    return rsm_region_holds(&segment, origin + span.low, span.high - span.low);
  };
  if (holds(world->heap))
    return rsm_unmapped_address(RSM_HEAP_REGION, origin - world->heap.base);
  if (holds(world->areas))
    return rsm_unmapped_address(RSM_AREAS_REGION, origin - world->areas.base);
  RSM_NO_UNROLL
  for (size_t place = 0; place < world->registered_count; ++place)
    if (holds(world->registered[place]))
      return rsm_unmapped_address(RSM_FIRST_REGISTERED_REGION + place,
                                  origin - world->registered[place].base);
  return 0;
}

} // namespace rocshmem_detail
