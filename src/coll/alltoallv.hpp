// Alltoallv: an alltoall in which each pair of members has its own length and offsets.
//
//   LL          Not used, since no member knows whether all the blocks are small.
//   direct      Each member's entry payload tells each sender where to write, and how much. The
//               senders then write their blocks.
//   multinode   The same steps, with flags and blocks put over the network to unmapped members. The
//               handshake runs beside the entry.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// The blocks of the dest or of the source. Counts and displacements are in elements.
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

// A receiver's entry payload to one sender. The first number is the block's offset in its region.
// The second holds the region's number above the low bits of the length, which serve only to check
// the sender's length. It is kRefused if the receiver's arguments are bad.
struct WantedBlock {
  static constexpr int kLengthBits = 35;
  static constexpr uint64_t kRefused = EntryPayload::kLargest;
  EntryPayload payload;

  // The block must have passed check_blocks().
  static RSM_INLINE EntryPayload block(const Call &call, Side block) {
    if (span_bytes(block) == 0)
      return {0, 0};
    const rsm_region *const region = find_region(call, block);
    return {lowest_address(block) - region->base,
            region->region << kLengthBits | low_bits(span_bytes(block))};
  }

  static RSM_INLINE uint64_t low_bits(uint64_t bytes) {
    return bytes & ((uint64_t{1} << kLengthBits) - 1);
  }

  [[nodiscard]] RSM_INLINE uint64_t bytes() const { return low_bits(payload.second); }

  [[nodiscard]] RSM_INLINE char *address_on(const Call &call, int pe) const {
    const uint64_t number = payload.second >> kLengthBits;
    const rsm_region &region = number == RSM_HEAP_REGION
                                   ? call.world()->heap
                                   : call.world()->registered[number - RSM_FIRST_REGISTERED_REGION];
    return region.peers[pe] + payload.first;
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
    return rsm_describe(RSM_NULL_BUFFER, team.pes.size * static_cast<int64_t>(sizeof(size_t)), 0,
                        0);
  RSM_NO_UNROLL
  for (int member = static_cast<int>(Group::lane()); member < team.pes.size;
       member += static_cast<int>(Group::size())) {
    // Check from the buffer's start, so that a wild displacement cannot pass by landing in another
    // allocation.
    const Side dest =
        buffer_side(to.start, to.bytes(member) == 0 ? 0 : to.offset(member) + to.bytes(member));
    Regions found{};
    const rsm_problem problem = check_sides(call, dest, from.side(member), found);
    if (problem.kind != RSM_NO_PROBLEM)
      return problem;
    RSM_NO_UNROLL
    for (int other = 0; other < team.pes.size; ++other)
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

  // Only this member knows its lengths. It enters even if they are bad, so that all members refuse
  // the call together.
  Direct<Group, true> direct(call, team, signature, kWantedBlocks);
  const rsm_problem problem = check_blocks<Group>(call, team, to, from);
  if (problem.kind != RSM_NO_PROBLEM)
    refuse<Thread>(call, problem);
  const bool bad_here = Group::any(problem.kind != RSM_NO_PROBLEM);
  direct.enter([&](int member) {
    return bad_here ? EntryPayload{0, WantedBlock::kRefused}
                    : WantedBlock::block(call, to.side(member));
  });
  // The handshake overlaps with the payloads' trip.
  if (RSM_RARELY(team.spans_nodes()) && (!kIsGrid<Group> || blockIdx.x == 0) &&
      !run_handshake<Local<Group>>(call, team.state, signature.digest()))
    fail_on_signatures<Local<Group>>(call, team.state, signature);
  const bool bad_anywhere = direct.await_entries(
      [&](EntryPayload payload) { return payload.second == WantedBlock::kRefused; });
  direct.start_moving();

  const auto send = [&](int member, Share share) {
    const WantedBlock wanted{direct.payload_from(member)};
    const size_t bytes = from.bytes(member);
    if (WantedBlock::low_bits(bytes) != wanted.bytes())
      fail(call, rsm_describe(RSM_COUNTS_DIFFER, member, static_cast<int64_t>(bytes),
                              static_cast<int64_t>(wanted.bytes())));
    if (bytes == 0)
      return;
    char *const address = wanted.address_on(call, team.pe(member));
    if (!rsm_is_unmapped(address))
      move_shape(Copy{address, from.side(member).origin}, Shape<0>{bytes, {}}, share);
    else if (share.lane == 0)
      network::transfer<Thread, Direction::kPut>(
          call, address, team.pe(member), from.side(member).origin, Shape<0>{bytes, {}}, false);
  };
  if (!bad_anywhere)
    each_member<Group>(team, send);
  if (direct.leave() && team.spans_nodes()) {
    if (Group::lane() == 0)
      network::quiet(call); // The caller may reuse its source on return.
    Group::sync();
  }

  if (bad_here)
    return ROCSHMEM_ERROR;
  return bad_anywhere ? refuse<Group>(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0))
                      : ROCSHMEM_SUCCESS;
}

} // namespace rocshmem_detail
