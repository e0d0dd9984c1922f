// The checks that a data collective makes on its own arguments, before it involves another member.
#pragma once

#include <rocshmem/detail/coll/arguments_abi.h>

#include <rocshmem/detail/coll/barrier.hpp>

namespace rocshmem_detail {

// Ends a call that is refused or empty. It still takes its number in the team's sequence, so that
// this member's next call cannot pair with the call that the others are in. The job ends unless
// their call is refused or empty too.
template <class Group>
RSM_INLINE int skip_collective(const Call &call, rsm_device_team *team,
                               const Signature &signature) {
  const bool refused = signature.descriptor.operation == RSM_OP_REFUSED;
  if (!refused && call.inspected() && Group::lane() == 0)
    count_calls(call, signature.descriptor.operation, 0, 1, 0);
  if (team->pes.size != 0)
    empty_call<Group>(call, team, signature);
  return refused ? ROCSHMEM_ERROR : ROCSHMEM_SUCCESS;
}

template <class Group>
RSM_INLINE int refuse_collective(const Call &call, rocshmem_team_t handle, rsm_problem problem) {
  refuse<Group>(call, problem);
  gather_stores<Group>();
  return skip_collective<Group>(call, team_state(call.ctx, handle),
                                Signature{Descriptor{RSM_OP_REFUSED}});
}

// Bytes [first, end) of a buffer.
struct Range {
  size_t first, end;
};

// The blocks of an alltoallv's dest or source. Counts and displacements are in elements.
struct Blocks {
  const void *start;
  const size_t *counts;
  const size_t *displacements;
  size_t element_bytes;

  [[nodiscard]] RSM_INLINE size_t offset(int member) const {
    return rsm_bounded_bytes(displacements[member], element_bytes);
  }
  [[nodiscard]] RSM_INLINE size_t bytes(int member) const {
    return rsm_bounded_bytes(counts[member], element_bytes);
  }
  [[nodiscard]] RSM_INLINE Side side(int member) const {
    return buffer_side(static_cast<const char *>(start) + offset(member), bytes(member));
  }
  // From the buffer's start to the end of a block, unless that is empty.
  [[nodiscard]] RSM_INLINE Side up_to(int member) const {
    return buffer_side(start, bytes(member) == 0 ? 0 : offset(member) + bytes(member));
  }
};

// The regions that hold a call's buffers. Both are null if the call was refused.
struct Regions {
  const rsm_region *dest, *source;
};

RSM_INLINE rsm_problem check_sides(const Call &call, Side dest, Side source, Regions &found) {
  found = {find_region(call, dest), find_region(call, source)};
  if (span_bytes(dest) != 0 && (found.dest == nullptr || found.dest->peers == nullptr))
    return describe_side(RSM_NOT_SYMMETRIC, dest);
  return span_bytes(source) != 0 && found.source == nullptr
             ? describe_side(RSM_NOT_REGISTERED, source)
             : rsm_problem{};
}

// A grid's buffers may be in any memory. One that starts in a region must lie within it. Of any
// other only this is known, that no allocation is so large as a negative number makes it.
RSM_INLINE rsm_problem check_any_memory(const Call &call, Side side) {
  constexpr size_t kBeyondAnyMemory = size_t{1} << 47;
  if (span_bytes(side) == 0)
    return {};
  if (side.origin == nullptr)
    return rsm_describe(RSM_NULL_BUFFER, side.high, 0, 0);
  const rsm_region *const region = find_region(call, buffer_side(side.origin, 1));
  const bool fits = region == nullptr
                        ? span_bytes(side) < kBeyondAnyMemory
                        : rsm_region_holds(region, lowest_address(side), span_bytes(side));
  if (!fits)
    return describe_side(
        region != nullptr && region->peers != nullptr ? RSM_NOT_SYMMETRIC : RSM_UNREACHABLE, side);
  return platform::is_global(side.origin) ? rsm_problem{} : describe_side(RSM_NOT_GLOBAL, side);
}

// Makes every check, and refuses a bad call. Tiles may interleave without sharing a byte, so they
// are not checked for overlap. Each side is passed as an address and a length, because on AMD
// arguments beyond 16 registers of structures go on the stack.
template <class Group>
RSM_OUT_OF_LINE Regions check_in_full(Call call, Descriptor descriptor, rocshmem_team_t handle,
                                      uintptr_t to, size_t to_bytes, uintptr_t from,
                                      size_t from_bytes, size_t block_bytes) {
  const Side dest = buffer_side(reinterpret_cast<const void *>(to), to_bytes);
  const Side source = buffer_side(reinterpret_cast<const void *>(from), from_bytes);
  const rsm_pe_range team = team_state(call.ctx, handle)->pes;
  Regions found{};
  rsm_problem problem = rsm_check_team(handle, team, descriptor.root);
  if (problem.kind == RSM_NO_PROBLEM)
    problem = check_sides(call, dest, source, found);
  if (problem.kind == RSM_NO_PROBLEM && descriptor.form != RSM_OF_TILES)
    problem = rsm_check_overlap(dest.origin, source.origin, block_bytes, team,
                                rsm_blocks_of(descriptor.operation));
  if (problem.kind == RSM_NO_PROBLEM)
    problem = rsm_check_alignment(dest.origin, source.origin, descriptor.type());
  if (problem.kind != RSM_NO_PROBLEM) {
    refuse<Group>(call, problem);
    return {};
  }
  if (call.inspected() && Group::lane() == 0) {
    check_allocation(call, dest);
    if (descriptor.operation != RSM_OP_BROADCAST || descriptor.root == team.rank)
      check_allocation(call, source);
  }
  return span_bytes(dest) == 0 ? Regions{&call.world()->heap, &call.world()->heap} : found;
}

// The quick check: true if the arguments are valid, the buffers are on the heap and not empty, and
// the job is not inspected. It has no branches, which would be a fair part of a small call's time.
template <int kLevels>
RSM_INLINE bool is_usual(const Call &call, const Team &team, const Tile<kLevels> &tile,
                         Descriptor descriptor) {
  const rsm_region *heap = &call.world()->heap;
  const Side dest = tile.dest.blocks(descriptor.blocks(RSM_DEST_BLOCKS, team.pes.size));
  const Side source = tile.source.blocks(descriptor.blocks(RSM_SOURCE_BLOCKS, team.pes.size));
  const uintptr_t to = lowest_address(dest) - heap->base;
  const uintptr_t from = lowest_address(source) - heap->base;
  const uintptr_t to_end = to + span_bytes(dest);
  const uintptr_t from_end = from + span_bytes(source);
  return all_hold(static_cast<unsigned>(descriptor.root) < static_cast<unsigned>(team.pes.size),
                  to < to_end, from < from_end, to_end <= heap->bytes, from_end <= heap->bytes,
                  (to | from) % rsm_type_alignment(descriptor.type()) == 0,
                  kLevels > 0 || !all_hold(to != from, to < from_end, from < to_end),
                  !call.inspected());
}

template <int kLevels>
RSM_INLINE Signature signature_of(const Tile<kLevels> &tile, Descriptor descriptor) {
  if (!rsm_reduces(descriptor.operation))
    descriptor.reduction = static_cast<uint8_t>(RSM_REDUCTION_CODE(tile.type, 0));
  return {descriptor.of_elements(tile.element_bytes), tile.shape.run * count_runs(tile.shape),
          tile.box};
}

// Checks and inspects a call for which is_usual() is false.
template <class Group, int kLevels>
RSM_INLINE Regions check_unusual(const Call &call, Team &team, rocshmem_team_t handle,
                                 const Tile<kLevels> &tile, Descriptor descriptor) {
  const size_t bytes = tile.shape.run * count_runs(tile.shape);
  const Side dest = tile.dest.blocks(descriptor.blocks(RSM_DEST_BLOCKS, team.pes.size));
  const Side source = tile.source.blocks(descriptor.blocks(RSM_SOURCE_BLOCKS, team.pes.size));
  const Regions found =
      check_in_full<Group>(call, descriptor, handle, lowest_address(dest), span_bytes(dest),
                           lowest_address(source), span_bytes(source), bytes);
  if (call.inspected() && found.dest != nullptr && bytes != 0)
    inspect_collective<Group>(call, team.state, signature_of(tile, descriptor));
  team = Team(team.state); // Reloading is cheaper than holding it in registers across the calls.
  return found;
}

// A call's two buffers, as the other members can name them.
struct Buffers {
  Symmetric dest, source; // false for memory that is not symmetric
  // Digests of the region, offset and strides. They are equal on members that name the same
  // symmetric elements.
  uint64_t dest_digest, source_digest;

  template <int kLevels>
  RSM_INLINE Buffers(Regions found, const Tile<kLevels> &tile)
      : dest(*found.dest, tile.dest.origin), source(*found.source, tile.source.origin),
        dest_digest(
            dest ? mix(tile.dest_strides, rsm_unmapped_address(found.dest->region, dest.offset))
                 : 0),
        source_digest(source ? mix(tile.source_strides,
                                   rsm_unmapped_address(found.source->region, source.offset))
                             : 0) {}
};

// Calls `use(tile)` with the Tile of two buffers whose blocks have `count` elements.
template <class Group, class Use>
RSM_INLINE int with_buffers(const Call &call, rocshmem_team_t handle, void *dest,
                            const void *source, int64_t count, size_t element_bytes, Use use) {
  if (count < 0)
    return refuse_collective<Group>(call, handle, rsm_describe(RSM_BAD_COUNT, count, 0, 0));
  Tile<0> tile =
      buffers(dest, source, rsm_bounded_bytes(static_cast<size_t>(count), element_bytes));
  tile.element_bytes = element_bytes;
  return use(tile);
}

} // namespace rocshmem_detail
