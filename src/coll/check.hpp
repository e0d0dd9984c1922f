// What every data collective checks before it involves another member.
#pragma once

#include <rocshmem/detail/coll/check_abi.h>

#include <rocshmem/detail/coll/round.hpp>

namespace rocshmem_detail {

struct Buffers {
  Symmetric dest;
  Symmetric source; // false for registered local memory
  rsm_problem problem;

  // Members can read each other's sources only if all give the same.
  [[nodiscard]] RSM_INLINE uint64_t source_note() const {
    return source ? source.segment_id << 48 | source.offset : UINT64_MAX;
  }
};

RSM_INLINE Buffers check_sides(const Call &call, Side dest, Side source) {
  const Buffers found{find_symmetric(call, dest), find_symmetric(call, source), {}};
  if (!found.dest && span_bytes(dest) != 0)
    return {{}, {}, describe_side(RSM_NOT_SYMMETRIC, dest)};
  if (!found.source && span_bytes(source) != 0 &&
      find_registered(call.world(), lowest_address(source), span_bytes(source)) == nullptr)
    return {{}, {}, describe_side(RSM_NOT_REGISTERED, source)};
  return found;
}

// `blocks` says which sides hold a block for each member. A call without a root passes 0.
template <int kLevels>
RSM_INLINE Buffers check_collective(const Call &call, const Team &team, rocshmem_team_t handle,
                                    const Tile<kLevels> &tile, int blocks, int root = 0) {
  const rsm_problem problem = rsm_check_team(handle, team.shape, root);
  if (problem.kind != RSM_NO_PROBLEM || tile.shape.run == 0)
    return {{}, {}, problem};
  const Buffers found =
      check_sides(call, tile.dest.blocks((blocks & RSM_DEST_BLOCKS) != 0 ? team.shape.size : 1),
                  tile.source.blocks((blocks & RSM_SOURCE_BLOCKS) != 0 ? team.shape.size : 1));
  // Two tiles may interleave without sharing a byte, so only buffers are checked for overlap.
  if (kLevels > 0 || found.problem.kind != RSM_NO_PROBLEM)
    return found;
  return {
      found.dest, found.source,
      rsm_check_overlap(tile.dest.origin, tile.source.origin, tile.shape.run, team.shape, blocks)};
}

template <int kLevels> RSM_INLINE bool fits_in_mail(const Team &team, const Tile<kLevels> &tile) {
  return kLevels == 0 && tile.shape.run <= team.state->mail_bytes;
}

// Gives `use` the Tile of two buffers of `count` elements.
template <class Group, class Use>
RSM_INLINE int with_buffers(const Call &call, void *dest, const void *source, int64_t count,
                            size_t element_bytes, Use use) {
  if (count < 0)
    return refuse<Group>(call, rsm_describe(RSM_BAD_COUNT, count, 0, 0));
  return use(buffers(dest, source, rsm_bytes(static_cast<size_t>(count), element_bytes)));
}

} // namespace rocshmem_detail
