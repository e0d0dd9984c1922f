// Puts and gets of tiles, and of strided elements.
#pragma once

#include <rocshmem/detail/rma/rma.hpp>
#include <rocshmem/detail/tile/box.hpp>

namespace rocshmem_detail {

// An empty tile has no addresses, so only its PE can be wrong. Each AnyTile below is either this or
// a Tile.
template <class Group, Direction>
RSM_INLINE int transfer(const Call &call, EmptyTile /*tile*/, int rank, bool /*blocking*/ = true) {
  if (find_any_target(call, 0, 0, rank, false, Group::lane() == 0).pe < 0)
    return ROCSHMEM_ERROR;
  Group::sync();
  return ROCSHMEM_SUCCESS;
}

template <class Group, class AnyTile>
RSM_INLINE int tile_put(const Call &call, const AnyTile &tile, int rank) {
  const int status = transfer<Group, Direction::kPut>(call, tile, rank);
  // A tile put includes a quiet.
  if (Group::lane() == 0)
    route::quiet(call);
  Group::sync();
  return status;
}

template <class Group, class AnyTile>
RSM_INLINE int tile_get(const Call &call, const AnyTile &tile, int rank) {
  return transfer<Group, Direction::kGet>(call, tile, rank);
}

template <class Group, class AnyTile>
RSM_INLINE int tile_put_nbi(const Call &call, const AnyTile &tile, int rank) {
  return transfer<Group, Direction::kPut>(call, tile, rank, false);
}

template <class Group, class AnyTile>
RSM_INLINE int tile_get_nbi(const Call &call, const AnyTile &tile, int rank) {
  return transfer<Group, Direction::kGet>(call, tile, rank, false);
}

// The signal is checked first, so that a call with a bad one moves nothing.
template <class Group, class AnyTile>
RSM_INLINE int tile_put_signal(const Call &call, const AnyTile &tile, uint64_t *word,
                               uint64_t value, int op, int rank, bool blocking = true) {
  if (check_signal<Group>(call, word, op, rank) != ROCSHMEM_SUCCESS ||
      transfer<Group, Direction::kPut>(call, tile, rank, blocking) != ROCSHMEM_SUCCESS)
    return ROCSHMEM_ERROR;
  // In a call that has a result, an atomic would wait for the word's old value.
  signal<Group>(Call(call, false), word, value, op, rank);
  return ROCSHMEM_SUCCESS;
}

template <class Group, class... Args>
RSM_INLINE int tile_put_signal_nbi(const Call &call, const Args &...args) {
  return tile_put_signal<Group>(call, args..., false);
}

template <class Group, Direction kDirection>
RSM_INLINE void strided(const Call &call, void *dest, const void *source, ptrdiff_t dest_stride,
                        ptrdiff_t source_stride, size_t count, size_t element_bytes, int rank) {
  const Dimension dimensions[] = {{0, static_cast<int64_t>(count), dest_stride, source_stride}};
  with_box<false>(
      dest, source, element_bytes, dimensions,
      [&](const auto &tile) { return transfer<Group, kDirection>(call, tile, rank); },
      [&](rsm_problem problem) { return refuse<Group>(call, problem); });
}

template <class Group, class... Args> RSM_INLINE void iput(const Call &call, Args... args) {
  strided<Group, Direction::kPut>(call, args...);
}

template <class Group, class... Args> RSM_INLINE void iget(const Call &call, Args... args) {
  strided<Group, Direction::kGet>(call, args...);
}

} // namespace rocshmem_detail
