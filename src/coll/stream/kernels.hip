#include "coll/stream/kernels.h"

#include <rocshmem/detail/coll/allgather.hpp>
#include <rocshmem/detail/coll/alltoall.hpp>
#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/broadcast.hpp>

#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {

__device__ uint32_t seats_taken;

namespace {

template <int kKind>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) move_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call) {
    if constexpr (kKind == RSM_BARRIER)
      barrier<Grid>(call, task.team);
    else if constexpr (kKind == RSM_BROADCAST)
      broadcast_tile<Grid>(call, task.team, tile_of(task, 1), task.root);
    else if constexpr (kKind == RSM_FCOLLECT)
      allgather_tile<Grid>(call, task.team, tile_of(task, 1));
    else if constexpr (kKind == RSM_ALLTOALL)
      alltoall_tile<Grid>(call, task.team, tile_of(task, 1));
    else
      alltoallv<Grid>(call, task.team, task.dest, task.dest_bytes, task.dest_displacements,
                      task.source, task.source_bytes, task.source_displacements, 1);
  });
}

__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) turn_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const Call call = world_call(task.call, false);
  rsm_device_team *const team = team_state(call.ctx, task.team);
  if (team->shape.size == 0)
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(task.team), 0, 0));
  empty_call<Workgroup>(call, team, signature_of(tile_of(task), descriptor_of(task)));
  count_as_finished(task.call);
}

// The call that it waits for may be behind hours of the program's work, so this cannot time out.
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) gate_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const rsm_reports *const reports = task.call.world->reports;
  for (unsigned tries = 1;
       platform::load_relaxed(task.call.timeline) < static_cast<uint64_t>(task.count); ++tries) {
    platform::pause(tries);
    if (tries % RSM_TRIES_PER_STALL_CHECK == 0 && platform::load_relaxed(&reports->ending) != 0)
      platform::stop();
  }
  platform::acquire(); // Pairs with the release in count_as_finished().
}

Kernel find_kernel(int kind, int reduction) {
  switch (kind) {
  case RSM_BARRIER: return move_kernel<RSM_BARRIER>;
  case RSM_BROADCAST: return move_kernel<RSM_BROADCAST>;
  case RSM_FCOLLECT: return move_kernel<RSM_FCOLLECT>;
  case RSM_ALLTOALL: return move_kernel<RSM_ALLTOALL>;
  case RSM_ALLTOALLV: return move_kernel<RSM_ALLTOALLV>;
  case RSM_MULTINODE: return find_multinode_kernel();
  case RSM_TURN: return turn_kernel;
  case RSM_GATE: return gate_kernel;
  default:
    return RSM_REDUCTION_TYPE(reduction) <= RSM_U16   ? find_short_reduce_kernel(reduction)
           : RSM_REDUCTION_TYPE(reduction) <= RSM_U64 ? find_long_reduce_kernel(reduction)
                                                      : find_floating_reduce_kernel(reduction);
  }
}

} // namespace
} // namespace rocshmem_detail

const void *rsm_collective_kernel(int kind, int reduction) {
  return reinterpret_cast<const void *>(rocshmem_detail::find_kernel(kind, reduction));
}

unsigned rsm_collective_threads(int kind) {
  return kind == RSM_GATE                          ? 1
         : kind == RSM_BARRIER || kind == RSM_TURN ? 32
         : rsm_reduces(kind)                       ? RSM_STREAM_REDUCTION_THREADS
                                                   : RSM_STREAM_THREADS;
}

hipError_t rsm_find_seats(uint32_t **taken) {
  return hipGetSymbolAddress(reinterpret_cast<void **>(taken),
                             HIP_SYMBOL(rocshmem_detail::seats_taken));
}

hipError_t rsm_launch_collective(rsm_collective_task task, rsm_collective_grid grid,
                                 hipStream_t stream) {
  return rocshmem_detail::launch(rocshmem_detail::find_kernel(grid.kernel, task.reduction), task,
                                 grid.blocks, rsm_collective_threads(grid.kernel), stream,
                                 grid.may_start_early);
}
