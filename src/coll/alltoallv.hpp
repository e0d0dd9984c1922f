// All-to-all with a length for each pair. On entering, each member tells every other where to
// write, and how much.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// One side's blocks, in elements.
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
};

// What a member wants of another, as its notes. The second holds the region and the length's low
// bits, which only serve to compare it with the sender's.
struct Wanted {
  static constexpr int kLengthBits = 35;
  static constexpr uint64_t kRefused = EntryPayload::kLargest;
  EntryPayload payload;

  // The block has been checked.
  static RSM_INLINE EntryPayload block(const Call &call, Side block) {
    if (span_bytes(block) == 0)
      return {0, 0};
    const rsm_region *const segment = find_region(call, block);
    return {lowest_address(block) - segment->base,
            segment->region << kLengthBits | low_bits(span_bytes(block))};
  }

  static RSM_INLINE uint64_t low_bits(uint64_t bytes) {
    return bytes & ((uint64_t{1} << kLengthBits) - 1);
  }

  [[nodiscard]] RSM_INLINE uint64_t bytes() const { return low_bits(payload.second); }

  [[nodiscard]] RSM_INLINE char *place_on(const Call &call, int pe) const {
    const uint64_t region = payload.second >> kLengthBits;
    const rsm_region &segment =
        region == RSM_HEAP_REGION ? call.world()->heap
                                  : call.world()->registered[region - RSM_FIRST_REGISTERED_REGION];
    return segment.peers[pe] + payload.first;
  }
};

RSM_INLINE bool overlap(Side one, Side other) {
  return rsm_overlap(lowest_address(one), span_bytes(one), lowest_address(other),
                     span_bytes(other));
}

template <class Group>
RSM_INLINE rsm_problem check_blocks(const Call &call, const Team &team, const Blocks &to,
                                    const Blocks &from) {
  if (to.counts == nullptr || to.displacements == nullptr || from.counts == nullptr ||
      from.displacements == nullptr)
    return rsm_describe(RSM_NULL_BUFFER, team.shape.size * static_cast<int64_t>(sizeof(size_t)), 0,
                        0);
  RSM_NO_UNROLL
  for (int member = static_cast<int>(Group::lane()); member < team.shape.size;
       member += static_cast<int>(Group::size())) {
    // From the buffer's start, so that a wild displacement cannot pass for another allocation.
    const Side dest =
        buffer_side(to.start, to.bytes(member) == 0 ? 0 : to.offset(member) + to.bytes(member));
    Regions found{};
    const rsm_problem problem = check_sides(call, dest, from.side(member), found);
    if (problem.kind != RSM_NO_PROBLEM)
      return problem;
    RSM_NO_UNROLL
    for (int other = 0; other < team.shape.size; ++other)
      if (overlap(to.side(other), from.side(member)))
        return rsm_describe(RSM_BLOCKS_OVERLAP, other, member, 0);
    if (RSM_RARELY(call.inspected()) && (!kIsGrid<Group> || blockIdx.x == 0)) {
      check_allocation(call, dest);
      check_allocation(call, from.side(member));
      count_calls(call, RSM_OP_ALLTOALLV, 0, 0, from.bytes(member));
    }
  }
  return {};
}

template <class Group>
RSM_INLINE int alltoallv(const Call &call, rocshmem_team_t handle, void *dest,
                         const size_t *dest_counts, const size_t *dest_displacements,
                         const void *source, const size_t *source_counts,
                         const size_t *source_displacements, size_t element_bytes) {
  const Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    return refuse<Group>(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  const Blocks to{dest, dest_counts, dest_displacements, element_bytes};
  const Blocks from{source, source_counts, source_displacements, element_bytes};

  const Signature signature{Descriptor{RSM_OP_ALLTOALLV}.of_elements(element_bytes)};
  if (RSM_RARELY(call.inspected()))
    inspect_collective<Group>(call, team.state, signature);

  // Only this member knows its lengths, so it enters even if they are bad, and all refuse together.
  Direct<Group, true> direct(call, team, signature, kWantedBlocks);
  const rsm_problem problem = check_blocks<Group>(call, team, to, from);
  if (problem.kind != RSM_NO_PROBLEM)
    refuse<Thread>(call, problem);
  const bool bad_here = Group::any(problem.kind != RSM_NO_PROBLEM);
  direct.tell([&](int member) {
    return bad_here ? EntryPayload{0, Wanted::kRefused} : Wanted::block(call, to.side(member));
  });
  // The greeting travels while the notes do.
  if (RSM_RARELY(team.spans_nodes()) && (!kIsGrid<Group> || blockIdx.x == 0) &&
      !shake_hands<Local<Group>>(call, team.state, signature.digest()))
    fail_on_signatures<Local<Group>>(call, team.state, signature);
  const bool bad_anywhere =
      direct.hear([&](EntryPayload payload) { return payload.second == Wanted::kRefused; });
  direct.start_moving();

  const auto send = [&](int member, Share share) {
    const Wanted wanted{direct.payload_from(member)};
    const size_t bytes = from.bytes(member);
    if (Wanted::low_bits(bytes) != wanted.bytes())
      fail(call, rsm_describe(RSM_COUNTS_DIFFER, member, static_cast<int64_t>(bytes),
                              static_cast<int64_t>(wanted.bytes())));
    if (bytes == 0)
      return;
    char *const place = wanted.place_on(call, team.pe(member));
    if (!rsm_is_unmapped(place))
      move_shape(Copy{place, from.side(member).origin}, Shape<0>{bytes, {}}, share);
    else if (share.lane == 0)
      network::transfer<Thread, Direction::kPut>(
          call, place, team.pe(member), from.side(member).origin, Shape<0>{bytes, {}}, false);
  };
  if (!bad_anywhere)
    each_member<Group>(team, send);
  if (direct.leave() && team.spans_nodes()) {
    if (Group::lane() == 0)
      network::quiet(call); // The sources may be reused at once.
    Group::sync();
  }

  if (bad_here)
    return ROCSHMEM_ERROR;
  return bad_anywhere ? refuse<Group>(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0))
                      : ROCSHMEM_SUCCESS;
}

} // namespace rocshmem_detail
