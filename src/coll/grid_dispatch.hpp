// The data collectives of a grid, for stream calls and for a program's _grid calls. The arguments
// have been checked, and the buffers may be any memory that the device can reach.
//
//   the call is                                     protocol     in protocol/
//   small, or within the team's limits              LL           grid_ll.hpp
//   larger, on the same symmetric addresses         direct       direct.hpp
//   larger, on other memory, or between devices     pipeline     pipeline.hpp
//   on a team that spans nodes                      multinode    multinode.hpp, in one workgroup
//
// rsm_choose_protocol() tells the first row from the next two. A member knows only its own memory,
// so every large call enters the direct protocol, and the entry payloads then decide. With no
// scratch, or with a member that calls from a single workgroup, the slow paths of dispatch.hpp and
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

template <class Output> RSM_INLINE unsigned row_bytes_of(const Output &output) {
  if constexpr (Output::kInRows)
    return output.row_bytes;
  else
    return 0;
}

// Gives true if it has finished the call in the pipeline. All members decide alike.
template <int kCode, class Output>
RSM_INLINE bool divert_to_pipeline(Direct<Grid> &direct, const Call &call, const Team &team,
                                   const Tile<0> &tile, const Signature &signature,
                                   const Output &output, bool can_be_direct) {
  const Descriptor descriptor = signature.descriptor;
  const bool moves_blocks = kCode == kNoArithmetic && descriptor.operation != RSM_OP_BROADCAST;
  const bool is_open = scratch_is_open(team);
  // A call that scratch would let take the LL protocol opens it for the calls that follow.
  const bool prefers_pipeline =
      (!moves_blocks && team.limits.avoids_reads != 0) ||
      (!is_open && rsm_choose_protocol(team.limits, 0, UINT32_MAX, team.pes.size,
                                       descriptor.operation, signature.bytes) != RSM_LARGE);
  if ((can_be_direct && !prefers_pipeline) || (is_open && team.scratch.bytes == 0) ||
      !direct.all_are_grids())
    return false;
  const Terms terms = exchange_offers<false>(
      call, team.state, is_open, !moves_blocks && stages_own_part(tile, descriptor, output),
      signature.digest());
  const PipelinePlan plan(terms, team.pes.size, signature.bytes,
                          moves_blocks || descriptor.scatters() ? 1 : team.pes.size,
                          row_bytes_of(output));
  if (!terms.values_match || plan.channels == 0)
    return false;
  direct.start_moving();
  if (moves_blocks) {
    const auto block = [&](Side side, int member) {
      return buffer_side(side.origin + member * side.block, signature.bytes);
    };
    pipeline_blocks(
        call, team, terms, plan, signature.bytes,
        [&](int member) { return block(tile.dest, member); },
        [&](int member) {
          return block(tile.source, descriptor.operation == RSM_OP_ALLTOALL ? member : 0);
        });
  } else {
    pipeline_slices<kCode>(call, team, terms, plan, tile, descriptor, output);
  }
  if (direct.leave(kNoStores) && !is_open)
    keep_scratch(team.state, terms);
  return true;
}

// Makes a call in the LL protocol if it can, and gives false if the call is large. In rare cases a
// small call is left to `by_workgroup()`, in one workgroup.
template <int kCode, class Output, class ByWorkgroup>
RSM_INLINE bool try_ll(const Call &call, rsm_device_team *state, const Tile<0> &tile,
                       const Signature &signature, const Output &output, ByWorkgroup by_workgroup) {
  Grid::sync(); // for Grid::launch()
  const Team team(state);
  if (RSM_RARELY(call.inspected()))
    inspect_collective<Grid>(call, state, signature);
  // A lane combines single packets, which cannot hold the widest elements.
  const bool fits_packets =
      !kIsAnyCode<kCode> || signature.descriptor.element_bytes <= kPacketBytes;
  const unsigned part_bytes =
      fits_packets && scratch_is_open(team) ? team.scratch.ll_part_bytes : 0;
  const rsm_grid_protocol protocol =
      rsm_choose_protocol(team.limits, team.ll_member_bytes, part_bytes, team.pes.size,
                          signature.descriptor.operation, signature.bytes);
  if (protocol == RSM_LARGE)
    return false;
  if (RSM_RARELY(protocol == RSM_SMALL_LL && (flags_would_repeat(team) || !fits_packets))) {
    platform::mark_cold();
    gather_stores<Grid>();
    if (Grid::finishes_last(&state->finished_workgroups))
      by_workgroup();
    return true;
  }
  using Protocol = GridLL<kCode, Output>;
  if constexpr (Output::kInRows) { // Each row's slices are rounded up, and so take more room.
    if (protocol == RSM_TWO_SHOT && signature.bytes / output.row_bytes *
                                            Protocol::slice_bytes(output.row_bytes, team.pes.size) >
                                        part_bytes / 4)
      return false;
  }
  return Protocol(call, team, signature, tile, output, protocol).run();
}

// The out-of-line functions below take a Tile's parts, so that the caller's can stay in registers.
RSM_INLINE Tile<0> tile_of(char *dest, char *source, const Signature &signature) {
  Tile<0> tile = buffers(dest, source, signature.bytes);
  tile.element_bytes = signature.descriptor.element_bytes;
  tile.type = signature.descriptor.type();
  return tile;
}

template <int kOperation>
RSM_OUT_OF_LINE void small_move_by_workgroup(Call call, rsm_device_team *state, char *dest,
                                             char *source, Signature signature) {
  Team team(state);
  clear_ll_buffers_if_due<Workgroup>(call, team, signature);
  if constexpr (kOperation == RSM_OP_BROADCAST)
    ll_broadcast<Workgroup>(call, team, tile_of(dest, source, signature), signature);
  else
    ll_exchange_blocks<Workgroup>(call, team, tile_of(dest, source, signature), signature);
}

template <int kOperation>
RSM_OUT_OF_LINE void large_move(Call call, rsm_device_team *state, char *dest, char *source,
                                Signature signature) {
  signature.descriptor.operation = kOperation; // so that the compiler knows it
  const Team team(state);
  const Tile<0> tile = tile_of(dest, source, signature);
  const Descriptor descriptor = signature.descriptor;
  const Buffers found = find_buffers(call, team.pes.size, tile, descriptor, true);
  const auto diverts = [&](Direct<Grid> &direct, bool can_be_direct) RSM_INLINE_LAMBDA {
    return divert_to_pipeline<kNoArithmetic>(direct, call, team, tile, signature,
                                             BufferOutput{dest}, can_be_direct);
  };
  if constexpr (kOperation == RSM_OP_BROADCAST)
    direct_broadcast<Grid>(call, team, found, tile, descriptor, diverts);
  else if constexpr (kOperation == RSM_OP_ALLGATHER)
    direct_allgather<Grid>(call, team, found, tile, descriptor, diverts);
  else
    direct_alltoall<Grid>(call, team, found, tile, descriptor, diverts);
}

// A broadcast, allgather or alltoall within a node.
template <int kOperation>
RSM_INLINE void move_by_grid(const Call &call, rsm_device_team *state, const Tile<0> &tile,
                             int root) {
  const Signature signature = signature_of(tile, Descriptor{kOperation, root});
  char *const dest = tile.dest.origin;
  char *const source = tile.source.origin;
  if (!try_ll<kNoArithmetic>(call, state, tile, signature, BufferOutput{dest}, [&] {
        small_move_by_workgroup<kOperation>(call, state, dest, source, signature);
      }))
    large_move<kOperation>(call, state, dest, source, signature);
}

template <int kCode, class Output>
RSM_OUT_OF_LINE void reduce_by_workgroup(Caller caller, rsm_device_team *state, char *source,
                                         Signature signature, Output output) {
  with_code<kCode>(signature.descriptor.reduction, [&](auto code) {
    ll_allreduce_in_pieces<Workgroup, decltype(code)::value>(caller, state, signature, source,
                                                             output);
  });
  if constexpr (Output::kInRows)
    output.finish_rows(Range{0, signature.bytes});
}

template <int kCode, class Output>
RSM_OUT_OF_LINE void large_reduce(Call call, rsm_device_team *state, char *source,
                                  Signature signature, Output output) {
  constexpr bool kMayBeDirect = std::is_same_v<Output, BufferOutput>;
  const Team team(state);
  const Tile<0> tile = tile_of(output.dest, source, signature);
  const Descriptor descriptor = signature.descriptor;
  const bool is_aligned =
      rsm_check_alignment(output.dest, source, descriptor.type()).kind == RSM_NO_PROBLEM;
  const Buffers found =
      find_buffers(call, team.pes.size, tile, descriptor, kMayBeDirect && is_aligned);
  Direct<Grid> direct(call, team, signature);
  const bool can_be_direct = enter_reduction(direct, signature, found);
  if (divert_to_pipeline<kCode>(direct, call, team, tile, signature, output, can_be_direct))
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
    reduce_parts_by_code<kCode>(
        descriptor.reduction,
        descriptor.scatters() ? only_address(team, output.dest)
                              : ipc::Parts::of(route::copies(found.dest + first, plan.receivers)),
        ipc::Parts::of(route::copies(plan.source + first, team.everyone())),
        slice.end - slice.first, Waves::of_grid(team));
    direct.leave();
  }
}

// Any of the three reductions within a node. The tile's dest is not used.
template <int kCode, class Output>
RSM_INLINE void reduce_by_grid(const Call &call, rsm_device_team *state, const Tile<0> &tile,
                               Descriptor descriptor, const Output &output) {
  const Signature signature = signature_of(tile, descriptor);
  char *const source = tile.source.origin;
  if (!try_ll<kCode>(call, state, tile, signature, output,
                     [&] { reduce_by_workgroup<kCode>(call, state, source, signature, output); }))
    large_reduce<kCode>(call, state, source, signature, output);
}

// Starts a grid's call on a team that spans nodes, which one workgroup makes alone.
RSM_INLINE MultinodeArgs begin_across_nodes(const Call &call, rsm_device_team *state,
                                            const Tile<0> &tile, Descriptor descriptor) {
  if (call.inspected())
    inspect_collective<Workgroup>(call, state, signature_of(tile, descriptor));
  return {find_buffers(call, state->pes.size, tile, descriptor, true), tile, descriptor};
}

RSM_INLINE void move_across_nodes(const Call &call, rsm_device_team *state, MultinodeArgs &args,
                                  int operation) {
  if (operation == RSM_OP_BROADCAST)
    multinode_broadcast<Workgroup>(call, state, args);
  else if (operation == RSM_OP_ALLGATHER)
    multinode_allgather<Workgroup>(call, state, args);
  else
    multinode_alltoall<Workgroup>(call, state, args);
}

} // namespace rocshmem_detail
