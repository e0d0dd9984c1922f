// The data collectives of a grid, for stream calls and for a program's _grid calls. The arguments
// have been checked, and the buffers may be any global memory that the device can reach.
//
//   the call is                                     protocol     in protocol/
//   small, or within the team's limits              LL           grid_ll.hpp
//   larger, on the same symmetric addresses         direct       direct.hpp
//   larger, on other memory, or between devices     pipeline     pipeline.hpp
//   on a team that spans nodes                      multinode    multinode_call.hpp
//
// rsm_choose_protocol() tells the first row from the next two. A member knows only its own memory,
// so every large call enters the direct protocol, and the entry payloads then decide. With no
// scratch, or with a member that makes a _wg call, the slow paths of dispatch.hpp and
// allreduce.hpp take the pipeline's place.
#pragma once

#include <rocshmem/detail/coll/allgather.hpp>
#include <rocshmem/detail/coll/allreduce.hpp>
#include <rocshmem/detail/coll/alltoall.hpp>
#include <rocshmem/detail/coll/broadcast.hpp>
#include <rocshmem/detail/coll/protocol/grid_ll.hpp>
#include <rocshmem/detail/coll/protocol/pipeline.hpp>

namespace rocshmem_detail {

// Names a grid's buffers as the other members can. Only buffers that `may_be_direct` count as
// symmetric.
RSM_INLINE Buffers find_buffers(const Call &call, int members, const Tile<0> &tile,
                                Descriptor descriptor, bool may_be_direct) {
  const auto region_of = [&](Side side, rsm_blocks which) {
    const rsm_region *const region =
        may_be_direct ? find_region(call, side.blocks(descriptor.blocks(which, members))) : nullptr;
    return region != nullptr ? region : &call.world()->areas; // The areas have no `peers`.
  };
  return {{region_of(tile.dest, RSM_DEST_BLOCKS), region_of(tile.source, RSM_SOURCE_BLOCKS)}, tile};
}

// A lane combines single packets, which cannot hold the widest elements.
RSM_INLINE bool fits_packets(Descriptor descriptor) {
  return !rsm_reduces(descriptor.operation) || descriptor.element_bytes <= kPacketBytes;
}

RSM_INLINE rsm_ll_call describe_ll_call(const Team &team, const Signature &signature) {
  const bool has_room = scratch_is_open(team) && fits_packets(signature.descriptor);
  return {team.limits,    has_room ? team.scratch.bytes : 0, team.pes.size,
          team.pes.rank,  signature.descriptor.operation,    signature.descriptor.root,
          signature.bytes};
}

// Whether the pipeline sends whole blocks, and not slices that their receivers pass on.
template <int kCode> RSM_INLINE bool moves_blocks(Descriptor descriptor, int members) {
  return kCode == kNoArithmetic && (descriptor.operation != RSM_OP_BROADCAST || members == 2);
}

// A member whose buffers rule out the direct protocol enters it with a digest of its offer in place
// of their address. If the digests then match, all know the terms, and need not exchange offers.
template <int kCode, class Output>
RSM_INLINE Offer own_offer(const Tile<0> &tile, Descriptor descriptor, int members,
                           const Output &output) {
  return Offer::of_grid(!moves_blocks<kCode>(descriptor, members) &&
                        !has_aligned_buffers(tile, descriptor, output));
}

// Gives true if it has finished the call in the pipeline. All members decide alike.
template <int kCode, class Output>
RSM_INLINE bool divert_to_pipeline(Direct<Grid> &direct, const Call &call, const Team &team,
                                   const Tile<0> &tile, const Signature &signature,
                                   const Output &output, bool digests_match, bool can_be_direct) {
  const Descriptor descriptor = signature.descriptor;
  const bool has_blocks = moves_blocks<kCode>(descriptor, team.pes.size);
  const bool broadcasts = descriptor.operation == RSM_OP_BROADCAST;
  const bool is_open = scratch_is_open(team);
  // A call that scratch would let take the LL protocol opens it for the calls that follow.
  const bool prefers_pipeline =
      ((!has_blocks || broadcasts) && team.limits.avoids_reads != 0) ||
      (RSM_RARELY(!is_open) &&
       rsm_choose_protocol(describe_ll_call(team, signature), UINT32_MAX) != RSM_LARGE);
  if ((can_be_direct && !prefers_pipeline) || (is_open && team.scratch.bytes == 0))
    return false;
  const Offer offer = own_offer<kCode>(tile, descriptor, team.pes.size, output);
  Terms terms{0, team.scratch.bytes, offer.workgroups, true, offer.stages_own_part};
  if (!all_hold(digests_match, !can_be_direct, is_open)) {
    if (!direct.all_are_grids())
      return false;
    terms = exchange_offers<false>(call, team.state, is_open, offer, signature.digest());
  }
  const PipelinePlan plan(terms, team.pes.size, signature.bytes,
                          has_blocks || descriptor.scatters() ? 1 : team.pes.size);
  if (!terms.values_match || plan.channels == 0)
    return false;
  direct.start_moving();
  if (has_blocks) {
    const auto block = [&](Side side, int index, int sender) {
      return buffer_side(side.origin + (broadcasts ? 0 : index * side.block),
                         broadcasts && sender != descriptor.root ? 0 : signature.bytes);
    };
    pipeline_blocks(
        call, team, terms, plan, signature.bytes,
        descriptor.operation == RSM_OP_ALLTOALL ? Copying::kToScratch : Copying::kSameToScratch,
        [&](int member) { return block(tile.dest, member, member); },
        [&](int member) {
          return block(tile.source, descriptor.operation == RSM_OP_ALLTOALL ? member : 0,
                       team.pes.rank);
        });
  } else {
    pipeline_slices<kCode>(call, team, terms, plan, tile, descriptor, output);
  }
  if (direct.leave(kNoStores) && !is_open)
    keep_scratch(team.state, terms);
  return true;
}

// The out-of-line functions below take a Tile's parts, so that the caller's can stay in registers.
// Those for large calls first look up their buffers. Only the host writes what they read for that,
// so a stream call need not wait for its predecessor until afterwards.
RSM_INLINE Tile<0> tile_of(char *dest, char *source, const Signature &signature) {
  Tile<0> tile = buffers(dest, source, signature.bytes);
  tile.element_bytes = signature.descriptor.element_bytes;
  tile.type = signature.descriptor.type();
  return tile;
}

template <int kOperation>
RSM_OUT_OF_LINE void large_move(Call call, rsm_device_team *state, char *dest, char *source,
                                Signature signature, Grid::Launch launch) {
  signature.descriptor.operation = kOperation; // so that the compiler knows it
  const Tile<0> tile = tile_of(dest, source, signature);
  const Descriptor descriptor = signature.descriptor;
  Buffers found = find_buffers(call, state->pes.size, tile, descriptor, true);
  if (!found.dest)
    found.dest_digest =
        own_offer<kNoArithmetic>(tile, descriptor, state->pes.size, BufferOutput{dest}).digest();
  begin_grid_call(call, launch);
  const Team team(state);
  const auto diverts = [&](Direct<Grid> &direct, bool digests_match,
                           bool can_be_direct) RSM_INLINE_LAMBDA {
    return divert_to_pipeline<kNoArithmetic>(direct, call, team, tile, signature,
                                             BufferOutput{dest}, digests_match, can_be_direct);
  };
  if constexpr (kOperation == RSM_OP_BROADCAST)
    direct_broadcast<Grid>(call, team, found, tile, descriptor, diverts);
  else if constexpr (kOperation == RSM_OP_ALLGATHER)
    direct_allgather<Grid>(call, team, found, tile, descriptor, diverts);
  else
    direct_alltoall<Grid>(call, team, found, tile, descriptor, diverts);
}

template <int kCode, class Output>
RSM_OUT_OF_LINE void reduce_by_workgroup(Caller caller, rsm_device_team *state, char *source,
                                         Signature signature, Output output) {
  with_code<kCode>(signature.descriptor.reduction, [&](auto code) {
    ll_allreduce_in_pieces<Workgroup, decltype(code)::value>(caller, state, signature, source,
                                                             output);
  });
}

template <int kCode, class Output>
RSM_OUT_OF_LINE void large_reduce(Call call, rsm_device_team *state, char *source,
                                  Signature signature, Output output, Grid::Launch launch) {
  constexpr bool kMayBeDirect = std::is_same_v<Output, BufferOutput>;
  const Tile<0> tile = tile_of(output.dest, source, signature);
  const Descriptor descriptor = signature.descriptor;
  Buffers found = find_buffers(call, state->pes.size, tile, descriptor,
                               kMayBeDirect && has_aligned_buffers(tile, descriptor, output));
  const bool is_symmetric = found.source && (descriptor.scatters() || found.dest);
  if (!is_symmetric)
    found.source_digest = own_offer<kCode>(tile, descriptor, state->pes.size, output).digest();
  begin_grid_call(call, launch);
  const Team team(state);
  Direct<Grid> direct(call, team, signature);
  const bool digests_match = enter_reduction(direct, signature, found);
  const bool can_be_direct = digests_match && is_symmetric;
  if (divert_to_pipeline<kCode>(direct, call, team, tile, signature, output, digests_match,
                                can_be_direct))
    return;
  if (!can_be_direct) {
    if (abandon_direct<Grid>(call, state, signature))
      reduce_by_workgroup<kCode>(call, state, source, signature, output);
  } else if constexpr (kMayBeDirect) {
    const ReductionPlan plan = start_reducing(direct, team, found, tile, descriptor);
    const Range slice = descriptor.scatters()
                            ? Range{0, signature.bytes}
                            : slice_of(signature.bytes, team.pes.rank, team.pes.size);
    const auto first = static_cast<ptrdiff_t>(slice.first);
    combine_parts<kCode>(descriptor.reduction,
                         descriptor.scatters()
                             ? Parts::only(team.member_areas, output.dest)
                             : Parts::of(route::copies(found.dest + first, plan.receivers)),
                         Parts::of(route::copies(plan.source + first, team.everyone())),
                         slice.end - slice.first, Waves::of_grid(team));
    direct.leave();
  }
}

template <class Output>
RSM_INLINE rsm_ll_plan plan_ll(const Team &team, const Signature &signature, const char *source,
                               const Output &output) {
  rsm_ll_plan plan = rsm_plan_ll(describe_ll_call(team, signature), team.member_areas,
                                 as_number(output.dest) | as_number(source));
  rsm_divide_ll(&plan, Grid::workgroups(), Grid::size());
  return plan;
}

// Makes a call that has no common shape in the LL protocol, if it is not large.
template <int kOperation, int kCode, class Output>
RSM_OUT_OF_LINE Outcome run_general_ll(Call call, rsm_device_team *state, char *source,
                                       Signature signature, Output output) {
  Team team(state);
  const bool is_small =
      signature.bytes <=
      rsm_ll_max_bytes(team.ll_member_bytes, signature.descriptor.operation, RSM_BY_WORKGROUP);
  const bool suits_workgroup = flags_would_repeat(team) || !fits_packets(signature.descriptor) ||
                               (kOperation != RSM_OP_ALLREDUCE && Grid::workgroups() == 1);
  if (!is_small || !suits_workgroup) {
    const rsm_ll_plan plan = plan_ll(team, signature, source, output);
    if (plan.protocol == RSM_LARGE)
      return Outcome::kNotTried;
    return run_ll<kOperation, kCode, LLShape::kGeneral>(
        LLCall<Output>{call, state, plan, signature, source, output, Grid::launch()});
  }
  // One workgroup goes on alone, once no other can read the team's record any more.
  gather_stores<Grid>();
  if (!Grid::finishes_last(&state->finished_workgroups))
    return Outcome::kDone;
  if constexpr (kOperation == RSM_OP_ALLREDUCE) {
    reduce_by_workgroup<kCode>(call, state, source, signature, output);
  } else {
    clear_ll_buffers_if_due<Workgroup>(call, team, signature);
    if constexpr (kOperation == RSM_OP_BROADCAST)
      ll_broadcast<Workgroup>(call, team, tile_of(output.dest, source, signature), signature);
    else
      ll_exchange_blocks<Workgroup>(call, team, tile_of(output.dest, source, signature), signature);
  }
  return Outcome::kDone;
}

// A data collective within a node. `kOperation` is RSM_OP_ALLREDUCE for all reductions. `plan` may
// assume more scratch than the team has. The tile's dest is not used.
template <int kOperation, int kCode, class Output>
RSM_INLINE void collective_by_grid(const Call &call, rsm_device_team *state,
                                   const rsm_ll_plan &plan, const Tile<0> &tile,
                                   Descriptor descriptor, const Output &output,
                                   Grid::Launch launch) {
  const Signature signature = signature_of(tile, descriptor);
  char *const source = tile.source.origin;
  Outcome outcome = Outcome::kNotTried;
  if (all_hold(plan.protocol != RSM_LARGE, fits_packets(signature.descriptor), !call.inspected())) {
    outcome = run_common_ll<kOperation, kCode>(
        LLCall<Output>{call, state, plan, signature, source, output, launch});
    if (!RSM_RARELY(outcome != Outcome::kDone))
      return;
  }
  fail_if_destroyed(call, state);
  if (plan.protocol != RSM_LARGE || RSM_RARELY(call.inspected())) {
    begin_grid_call(call, launch);
    if (RSM_RARELY(call.inspected()))
      inspect_collective<Grid>(call, state, signature);
    if (outcome == Outcome::kNotTried && plan.protocol != RSM_LARGE &&
        run_general_ll<kOperation, kCode>(call, state, source, signature, output) == Outcome::kDone)
      return;
  }
  if constexpr (kOperation == RSM_OP_ALLREDUCE)
    large_reduce<kCode>(call, state, source, signature, output, launch);
  else
    large_move<kOperation>(call, state, output.dest, source, signature, launch);
}

// Starts a grid's call on a team that spans nodes.
RSM_INLINE MultinodeArgs begin_across_nodes(const Call &call, rsm_device_team *state,
                                            const Tile<0> &tile, Descriptor descriptor) {
  fail_if_destroyed(call, state);
  if (call.inspected())
    inspect_collective<Grid>(call, state, signature_of(tile, descriptor));
  MultinodeArgs args(find_buffers(call, state->pes.size, tile, descriptor, true), tile, descriptor);
  args.is_grid = true;
  return args;
}

} // namespace rocshmem_detail
