// The requests that kernels hand to a network transport. A shape becomes plain data here, so that a
// transport's code is compiled once, out of line, and not once for each call.
#pragma once

#include <rocshmem/detail/tile/view.hpp>
#include <rocshmem/detail/world/regions.hpp>

namespace rocshmem_detail {

enum class Direction { kPut, kGet };

// A put or get of at least one byte.
struct Transfer {
  uint64_t remote; // an unmapped address
  char *local;
  size_t bytes;
  const rsm_shape *shape; // null for a contiguous buffer; else each lane has its own copy
  int pe;
  bool blocking;      // If not, the local side is in use until the next quiet.
  bool timed = false; // whether ROCSHMEM_STATS counts its time as waiting
  uint8_t queue = RSM_DEFAULT_QUEUE;
};

struct AtomicRequest {
  uint64_t word; // an unmapped address
  uint64_t value, expected;
  int pe;
  uint8_t op, bytes;
  bool fetches;
  uint8_t queue = RSM_DEFAULT_QUEUE;
};

// Transports take every shape with the remote side as its dest, so a get's sides are exchanged.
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

// Gives the local side's first byte as an unmapped address, if the whole side lies in one region.
// Otherwise it gives 0: the memory may be anywhere, even on the stack, so only the kernel can reach
// it.
RSM_OUT_OF_LINE uint64_t find_local_region(const rsm_device_world *world, const char *local,
                                           size_t bytes, const rsm_shape *shape) {
  const rsm_span span = shape != nullptr ? rsm_shape_span(shape, RSM_LOCAL)
                                         : rsm_span{0, static_cast<int64_t>(bytes)};
  const auto origin = reinterpret_cast<uintptr_t>(local);
  const auto holds = [&](const rsm_region &region) {
    return rsm_region_holds(&region, origin + span.low, span.high - span.low);
  };
  if (holds(world->heap))
    return rsm_unmapped_address(RSM_HEAP_REGION, origin - world->heap.base);
  if (holds(world->areas))
    return rsm_unmapped_address(RSM_AREAS_REGION, origin - world->areas.base);
  RSM_NO_UNROLL
  for (size_t slot = 0; slot < world->registered_count; ++slot)
    if (holds(world->registered[slot]))
      return rsm_unmapped_address(RSM_FIRST_REGISTERED_REGION + slot,
                                  origin - world->registered[slot].base);
  return 0;
}

} // namespace rocshmem_detail
