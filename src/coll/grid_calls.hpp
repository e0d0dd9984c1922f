// The collectives that all threads of a program's kernel call together. Each checks its arguments,
// and runs grid_dispatch.hpp between two barriers of the grid.
#pragma once

#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/grid_dispatch.hpp>

namespace rocshmem_detail {

// Runs `collective(state)` in every workgroup, or refuses the call if it has a `problem`.
template <class Collective>
RSM_INLINE int between_grid_barriers(const Call &call, rocshmem_team_t handle, rsm_problem problem,
                                     Collective collective) {
  rsm_device_team *const state = team_state(call.ctx, handle);
  if (problem.kind != RSM_NO_PROBLEM)
    refuse<Grid>(call, problem);
  if (state->pes.size == 0)
    return ROCSHMEM_ERROR;
  sync_grid(call, state);
  int status = ROCSHMEM_ERROR;
  if (problem.kind == RSM_NO_PROBLEM)
    status = collective(state);
  else if (Grid::workgroup() == 0)
    skip_collective<Workgroup>(call, state, Signature{Descriptor{RSM_OP_REFUSED}});
  sync_grid(call, state);
  return status;
}

// A call whose results go to a functor has no dest.
RSM_INLINE rsm_problem check_grid_call(const Call &call, rocshmem_team_t handle,
                                       const Tile<0> &tile, Descriptor descriptor, int64_t count,
                                       bool has_dest) {
  const rsm_pe_range team = team_state(call.ctx, handle)->pes;
  const rsm_problem problem = count < 0 ? rsm_describe(RSM_BAD_COUNT, count, 0, 0)
                                        : rsm_check_team(handle, team, descriptor.root);
  if (problem.kind != RSM_NO_PROBLEM || count == 0)
    return problem;
  const bool has_source = descriptor.operation != RSM_OP_BROADCAST || descriptor.root == team.rank;
  const Side sides[] = {
      has_dest ? tile.dest.blocks(descriptor.blocks(RSM_DEST_BLOCKS, team.size)) : Side{},
      has_source ? tile.source.blocks(descriptor.blocks(RSM_SOURCE_BLOCKS, team.size)) : Side{}};
  RSM_UNROLL
  for (const Side side : sides) {
    if (const rsm_problem found = check_any_memory(call, side); found.kind != RSM_NO_PROBLEM)
      return found;
    if (call.inspected() && Grid::share().lane == 0)
      check_allocation(call, side);
  }
  return has_dest && has_source
             ? rsm_check_overlap(tile.dest.origin, tile.source.origin, tile.shape.run, team,
                                 rsm_blocks_of(descriptor.operation))
             : problem;
}

// Runs `within_node(state, tile)`, or else the multinode protocol.
template <int kCode, class Output, class WithinNode>
RSM_INLINE int grid_call(const Call &call, rocshmem_team_t handle, const Output &output,
                         const void *source, size_t count, size_t element_bytes,
                         Descriptor descriptor, WithinNode within_node) {
  constexpr bool kHasDest = std::is_same_v<Output, BufferOutput>;
  Tile<0> tile = buffers(output.dest, source, rsm_bounded_bytes(count, element_bytes));
  tile.element_bytes = element_bytes;
  return between_grid_barriers(
      call, handle,
      check_grid_call(call, handle, tile, descriptor, static_cast<int64_t>(count), kHasDest),
      [&](rsm_device_team *state) RSM_INLINE_LAMBDA {
        if (count != 0 && state->nodes == 1) {
          within_node(state, tile);
        } else if (count != 0) {
          platform::mark_cold();
          multinode_collective<Workgroup, kCode>(
              call, state, begin_across_nodes(call, state, tile, descriptor), output);
        } else if (Grid::workgroup() == 0) {
          platform::mark_cold();
          return skip_collective<Workgroup>(call, state, signature_of(tile, descriptor));
        }
        return static_cast<int>(ROCSHMEM_SUCCESS);
      });
}

template <int kOperation, int kCode, class Output>
RSM_INLINE void plan_and_run(const Call &call, rsm_device_team *state, const Tile<0> &tile,
                             Descriptor descriptor, const Output &output) {
  const rsm_ll_plan plan =
      plan_ll(Team(state), signature_of(tile, descriptor), tile.source.origin, output);
  collective_by_grid<kOperation, kCode>(call, state, plan, tile, descriptor, output,
                                        Grid::Launch{});
}

template <int kOperation>
RSM_INLINE int grid_move(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                         size_t count, size_t element_bytes, int root) {
  const BufferOutput output{static_cast<char *>(dest)};
  const Descriptor descriptor{kOperation, root};
  return grid_call<kNoArithmetic>(
      call, handle, output, source, count, element_bytes, descriptor,
      [&](rsm_device_team *state, const Tile<0> &tile) RSM_INLINE_LAMBDA {
        plan_and_run<kOperation, kNoArithmetic>(call, state, tile, descriptor, output);
      });
}

template <class T, int kOp, class Output>
RSM_INLINE int grid_reduce(const Call &call, rocshmem_team_t handle, int operation, const T *source,
                           size_t count, const Output &output) {
  constexpr int kType = kTileType<T>;
  static_assert(kType >= 0, "a grid reduces integers, float, double, half and bfloat16");
  constexpr int kCode = RSM_CANONICAL_REDUCTION(kType, kOp);
  static_assert(kIsReduction<kCode>, "this type does not have this operation");
  const Descriptor descriptor{operation, 0, kCode};
  return grid_call<kCode>(call, handle, output, source, count, sizeof(T), descriptor,
                          [&](rsm_device_team *state, const Tile<0> &tile) RSM_INLINE_LAMBDA {
                            plan_and_run<RSM_OP_ALLREDUCE, kCode>(call, state, tile, descriptor,
                                                                  output);
                          });
}

RSM_INLINE int grid_barrier(const Call &call, rocshmem_team_t handle) {
  return between_grid_barriers(call, handle,
                               rsm_check_team(handle, team_state(call.ctx, handle)->pes, 0),
                               [&](rsm_device_team *) {
                                 if (Grid::workgroup() == 0)
                                   barrier<Workgroup>(call, handle);
                                 return static_cast<int>(ROCSHMEM_SUCCESS);
                               });
}

RSM_INLINE int grid_alltoallv_packed(const Call &call, rocshmem_team_t handle, void *dest,
                                     size_t capacity, size_t *dest_bytes,
                                     size_t *dest_displacements, const void *source,
                                     const size_t *source_bytes,
                                     const size_t *source_displacements) {
  const rsm_problem problem =
      rsm_check_count_arrays(handle, team_state(call.ctx, handle)->pes, dest_bytes,
                             dest_displacements, source_bytes, source_displacements);
  return between_grid_barriers(
      call, handle, problem, [&](rsm_device_team *state) RSM_INLINE_LAMBDA {
        if (Grid::workgroup() == 0)
          find_counts(call, state, dest_bytes, dest_displacements, source_bytes);
        sync_grid(call, state);
        begin_grid_call(call, {});
        return alltoallv<Grid>(call, handle, dest, dest_bytes, dest_displacements, source,
                               source_bytes, source_displacements, 1,
                               lesser(capacity, SIZE_MAX - 1));
      });
}

} // namespace rocshmem_detail
