// Finds the region that holds an address, in a kernel: the heap or a registration.
#pragma once

#include <rocshmem/detail/tile/shape.hpp>
#include <rocshmem/detail/world/wait.hpp>

namespace rocshmem_detail {

// A symmetric address: its region's table of every PE's copy, and an offset. It converts to false
// if the region is not symmetric.
struct Symmetric {
  char *const *peers;
  size_t offset;

  Symmetric() = default;
  RSM_INLINE Symmetric(const rsm_region &region, const void *address)
      : peers(region.peers), offset(reinterpret_cast<uintptr_t>(address) - region.base) {}

  RSM_INLINE explicit operator bool() const { return peers != nullptr; }

  RSM_INLINE Symmetric operator+(ptrdiff_t bytes) const {
    Symmetric moved = *this;
    moved.offset += static_cast<size_t>(bytes);
    return moved;
  }
};

// Gives null if no registration holds the bytes, and prefers a symmetric one to a local one.
RSM_OUT_OF_LINE const rsm_region *find_registered(const rsm_device_world *world, uintptr_t address,
                                                  size_t bytes) {
  const rsm_region *local = nullptr;
  RSM_NO_UNROLL
  for (size_t i = 0; i < world->registered_count; ++i) {
    const rsm_region *region = &world->registered[i];
    if (region->bytes == 0 || !rsm_region_holds(region, address, bytes))
      continue;
    if (region->peers != nullptr)
      return region;
    local = region;
  }
  return local;
}

RSM_INLINE uintptr_t lowest_address(Side side) {
  return reinterpret_cast<uintptr_t>(side.origin) + static_cast<uintptr_t>(side.low);
}

RSM_INLINE size_t span_bytes(Side side) { return static_cast<size_t>(side.high - side.low); }

// The region that holds all of `side`, or null.
RSM_INLINE const rsm_region *find_region(const Call &call, Side side) {
  const rsm_region *heap = &call.world()->heap;
  return rsm_region_holds(heap, lowest_address(side), span_bytes(side))
             ? heap
             : find_registered(call.world(), lowest_address(side), span_bytes(side));
}

// The result converts to false unless all of `side` is symmetric.
RSM_INLINE Symmetric find_symmetric(const Call &call, Side side) {
  const rsm_region heap = call.world()->heap;
  if (rsm_region_holds(&heap, lowest_address(side), span_bytes(side)))
    return {heap, side.origin};
  const rsm_region *registered =
      find_registered(call.world(), lowest_address(side), span_bytes(side));
  return registered != nullptr ? Symmetric(*registered, side.origin) : Symmetric();
}

RSM_INLINE rsm_problem describe_side(int kind, Side side) {
  return rsm_describe(kind, static_cast<int64_t>(lowest_address(side)), side.high - side.low, 0);
}

} // namespace rocshmem_detail
