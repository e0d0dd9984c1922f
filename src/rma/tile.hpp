// Puts and gets of tiles, and of strided elements.
#pragma once

#include <rocshmem/detail/rma/rma.hpp>
#include <rocshmem/detail/tile/box.hpp>

namespace rocshmem_detail {

template <class Group, int kLevels>
RSM_INLINE int tile_put(const Call &call, const Tile<kLevels> &tile, int rank) {
  const int status = transfer<Group, Direction::kPut>(call, tile, rank);
  // A tile put includes a quiet.
  if (Group::lane() == 0)
    route::quiet(call);
  Group::sync();
  return status;
}

template <class Group, int kLevels>
RSM_INLINE int tile_get(const Call &call, const Tile<kLevels> &tile, int rank) {
  return transfer<Group, Direction::kGet>(call, tile, rank);
}

template <class Group, Direction kDirection>
RSM_INLINE void strided(const Call &call, void *dest, const void *source, ptrdiff_t dest_stride,
                        ptrdiff_t source_stride, size_t count, size_t element_bytes, int rank) {
  const Dimension dimensions[] = {{0, static_cast<int64_t>(count), dest_stride, source_stride}};
  with_box(
      dest, source, element_bytes, dimensions,
      [&](const Tile<1> &tile) { return transfer<Group, kDirection>(call, tile, rank); },
      [&](rsm_problem problem) { return refuse<Group>(call, problem); });
}

template <class Group, class... Args> RSM_INLINE void iput(const Call &call, Args... args) {
  strided<Group, Direction::kPut>(call, args...);
}

template <class Group, class... Args> RSM_INLINE void iget(const Call &call, Args... args) {
  strided<Group, Direction::kGet>(call, args...);
}

} // namespace rocshmem_detail
