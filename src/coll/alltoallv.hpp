// Alltoallv: an alltoall in which each pair of members has its own length and offsets.
//
//   LL          Not used, since no member knows whether all the blocks are small.
//   direct      Each member's entry payload tells each sender where to write, and how much. The
//               senders then write their blocks.
//   multinode   The same steps, with flags and blocks put over the network to unmapped members. The
//               handshake runs beside the entry.
//   pipeline    Grids take it if some member's dest is not symmetric: stage_alltoallv().
//               Across nodes, and with no scratch, one workgroup then makes a multinode alltoall.
//
// In the packed form, the members first tell each other their counts, in a small alltoall.
#pragma once

#include <rocshmem/detail/coll/alltoall.hpp>
#include <rocshmem/detail/coll/protocol/pipeline.hpp>

namespace rocshmem_detail {

// A receiver's entry payload to one sender. The first number is the block's offset in its region.
// The second holds the region's number above the low bits of the length, which serve only to check
// the sender's length.
//
// The second number is kNoAddress if the sender cannot write to the block. The first is then 0 if
// the receiver's arguments are bad, and else one more than the low bits of the length.
struct WantedBlock {
  static constexpr int kLengthBits = 35;
  static constexpr uint64_t kNoAddress = EntryPayload::kLargest;
  EntryPayload payload;

  static RSM_INLINE EntryPayload refused() { return {0, kNoAddress}; }
  static RSM_INLINE EntryPayload staged(size_t bytes) { return {low_bits(bytes) + 1, kNoAddress}; }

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

  [[nodiscard]] RSM_INLINE uint64_t bytes() const {
    return payload.second == kNoAddress ? payload.first - 1 : low_bits(payload.second);
  }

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

// Whether the other members must push this member's blocks through its scratch.
template <class Group> RSM_INLINE bool needs_staging(const Call &call, const Blocks &to) {
  return kIsGrid<Group> && to.start != nullptr && !find_symmetric(call, buffer_side(to.start, 1));
}

template <class Group>
RSM_INLINE rsm_problem check_blocks(const Call &call, const Team &team, const Blocks &to,
                                    const Blocks &from, size_t capacity) {
  if (to.counts == nullptr || to.displacements == nullptr || from.counts == nullptr ||
      from.displacements == nullptr)
    return rsm_describe(RSM_NULL_BUFFER, team.pes.size * static_cast<int64_t>(sizeof(size_t)), 0,
                        0);
  const int last = team.pes.size - 1;
  if (capacity != SIZE_MAX && to.offset(last) + to.bytes(last) > capacity)
    return rsm_describe(Group::lane() == 0 ? RSM_OVER_CAPACITY : RSM_NO_PROBLEM,
                        static_cast<int64_t>(to.offset(last) + to.bytes(last)),
                        static_cast<int64_t>(capacity), 0);
  RSM_NO_UNROLL
  for (int member = static_cast<int>(Group::lane()); member < team.pes.size;
       member += static_cast<int>(Group::size())) {
    // Check from the buffer's start, so that a wild displacement cannot pass by landing in another
    // allocation.
    const Side dest = to.up_to(member);
    Regions found{};
    rsm_problem problem = kIsGrid<Group> ? check_any_memory(call, dest)
                                         : check_sides(call, dest, from.side(member), found);
    if (kIsGrid<Group> && problem.kind == RSM_NO_PROBLEM)
      problem = check_any_memory(call, from.up_to(member));
    if (problem.kind != RSM_NO_PROBLEM)
      return problem;
    RSM_NO_UNROLL
    for (int other = 0; other < team.pes.size; ++other)
      if (overlap(to.side(other), from.side(member)))
        return rsm_describe(RSM_BLOCKS_OVERLAP, other, member, 0);
    if (RSM_RARELY(call.inspected()) && is_first_workgroup<Group>()) {
      check_allocation(call, dest);
      check_allocation(call, from.side(member));
      count_calls(call, RSM_OP_ALLTOALLV, 0, 0, from.bytes(member));
    }
  }
  return {};
}

// Finishes a grid's call, whose members have entered, with no write to another member's dest.
RSM_OUT_OF_LINE void stage_alltoallv(Caller caller, rsm_device_team *state, Signature signature,
                                     const Blocks &to, const Blocks &from) {
  const Team team(state);
  Direct<Grid, true> direct(caller, team, signature, kWantedBlocks);
  size_t longest = 0;
  for (int member = 0; member < team.pes.size; ++member)
    longest = from.bytes(member) > longest ? from.bytes(member) : longest;
  const bool is_open = scratch_is_open(team);
  const Terms terms = exchange_offers<true>(caller, state, is_open, Offer::of_grid(false), longest);
  const PipelinePlan plan(terms, team.pes.size, terms.highest_value, 1);
  if (plan.channels != 0) {
    pipeline_blocks(
        caller, team, terms, plan, terms.highest_value, Copying::kToScratch,
        [&](int member) { return to.side(member); }, [&](int member) { return from.side(member); });
    if (direct.leave(kNoStores) && !is_open)
      keep_scratch(state, terms);
    return;
  }
  if (!direct.leave() || terms.highest_value == 0)
    return;
  MultinodeArgs args(caller.world, buffers(nullptr, nullptr, terms.highest_value),
                     Descriptor{RSM_OP_ALLTOALLV});
  args.dest_blocks = &to;
  args.source_blocks = &from;
  multinode_collective<Workgroup>(caller, state, args);
  invalidate_ll_buffers<Workgroup>(state);
}

// `capacity` is the size of a packed dest in bytes, and else SIZE_MAX.
template <class Group>
RSM_INLINE int
alltoallv(const Call &call, rocshmem_team_t handle, void *dest, const size_t *dest_counts,
          const size_t *dest_displacements, const void *source, const size_t *source_counts,
          const size_t *source_displacements, size_t element_bytes, size_t capacity = SIZE_MAX) {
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
  const rsm_problem problem = check_blocks<Group>(call, team, to, from, capacity);
  if (problem.kind != RSM_NO_PROBLEM && is_first_workgroup<Group>())
    refuse<Thread>(call, problem);
  const bool bad_here = Group::any(problem.kind != RSM_NO_PROBLEM);
  direct.enter([&](int member) {
    return bad_here                         ? WantedBlock::refused()
           : needs_staging<Group>(call, to) ? WantedBlock::staged(to.bytes(member))
                                            : WantedBlock::block(call, to.side(member));
  });
  // The handshake overlaps with the payloads' trip.
  if (RSM_RARELY(team.spans_nodes()) && is_first_workgroup<Group>() &&
      !run_handshake<Local<Group>>(call, team.state, signature.digest()))
    fail_on_signatures<Local<Group>>(call, team.state, signature);
  const bool lacks_address = direct.await_entries(
      [](EntryPayload payload) { return payload.second == WantedBlock::kNoAddress; });
  direct.start_moving();

  const auto check_count = [&](int member) {
    const WantedBlock wanted{direct.payload_from(member)};
    if (WantedBlock::low_bits(from.bytes(member)) != wanted.bytes())
      fail(call, rsm_describe(RSM_COUNTS_DIFFER, member, static_cast<int64_t>(from.bytes(member)),
                              static_cast<int64_t>(wanted.bytes())));
    return wanted;
  };
  const bool is_refused = lacks_address && direct.any_payload([](EntryPayload payload) {
    return payload.second == WantedBlock::kNoAddress && payload.first == 0;
  });
  if constexpr (kIsGrid<Group>) {
    if (lacks_address && !is_refused && direct.all_are_grids()) {
      for (auto member = static_cast<int>(Grid::lane()); member < team.pes.size;
           member += static_cast<int>(Grid::size()))
        check_count(member);
      Grid::sync();
      stage_alltoallv(call, team.state, signature, Blocks(to), Blocks(from));
      return ROCSHMEM_SUCCESS;
    }
  }

  const auto send = [&](int member, Share share) {
    const WantedBlock wanted = check_count(member);
    const size_t bytes = from.bytes(member);
    if (bytes == 0)
      return;
    char *const address = wanted.address_on(call, team.pe(member));
    if (!rsm_is_unmapped(address))
      move_shape(Copy{address, from.side(member).origin}, Shape<0>{bytes, {}}, share);
    else if (share.lane == 0) // The flags take the default queue, whatever the call's context.
      network::move<Thread>(call,
                            {static_cast<uint64_t>(as_number(address)), from.side(member).origin,
                             bytes, nullptr, team.pe(member), false},
                            Direction::kPut);
  };
  if (!lacks_address)
    each_member<Group>(team, send);
  if (direct.leave() && team.spans_nodes()) {
    if (Group::lane() == 0)
      network::quiet(call); // The caller may reuse its source on return.
    Group::sync();
  }

  if (bad_here)
    return ROCSHMEM_ERROR;
  return lacks_address
             ? refuse<Group>(
                   call, rsm_describe(is_refused ? RSM_MEMBER_REFUSED : RSM_NEEDS_GRIDS, 0, 0, 0))
             : ROCSHMEM_SUCCESS;
}

// The first half of a packed alltoallv, for one workgroup. It fills `dest_counts` with what each
// member sends to this one, and `dest_displacements` so that the blocks follow each other.
RSM_INLINE void find_counts(const Call &call, rsm_device_team *state, size_t *dest_counts,
                            size_t *dest_displacements, const size_t *source_counts) {
  const Tile<0> tile = buffers(dest_counts, source_counts, sizeof(size_t));
  const Descriptor descriptor{RSM_OP_ALLTOALL};
  const Signature signature = signature_of(tile, descriptor);
  gather_stores<Workgroup>();
  if (RSM_RARELY(call.inspected()))
    inspect_collective<Workgroup>(call, state, signature);
  Team team(state);
  if (RSM_RARELY(team.spans_nodes())) {
    multinode_collective<Workgroup>(call, state, MultinodeArgs(call.world(), tile, descriptor));
  } else {
    clear_ll_buffers_if_due<Workgroup>(call, team, signature);
    ll_exchange_blocks<Workgroup>(call, team, tile, signature);
  }
  for (auto member = static_cast<int>(Workgroup::lane()); member < team.pes.size;
       member += static_cast<int>(Workgroup::size())) {
    size_t before = 0;
    for (int other = 0; other < member; ++other)
      before += rsm_bounded_bytes(dest_counts[other], 1);
    dest_displacements[member] = before;
  }
}

template <class Group>
RSM_INLINE int alltoallv_packed(const Call &call, rocshmem_team_t handle, void *dest,
                                size_t capacity, size_t *dest_bytes, size_t *dest_displacements,
                                const void *source, const size_t *source_bytes,
                                const size_t *source_displacements) {
  static_assert(std::is_same_v<Group, Workgroup>);
  const rsm_problem problem =
      rsm_check_count_arrays(handle, team_state(call.ctx, handle)->pes, dest_bytes,
                             dest_displacements, source_bytes, source_displacements);
  if (problem.kind != RSM_NO_PROBLEM)
    return refuse_collective<Group>(call, handle, problem);
  find_counts(call, team_state(call.ctx, handle), dest_bytes, dest_displacements, source_bytes);
  return alltoallv<Group>(call, handle, dest, dest_bytes, dest_displacements, source, source_bytes,
                          source_displacements, 1, lesser(capacity, SIZE_MAX - 1));
}

} // namespace rocshmem_detail
