// The kernels of the stream collectives that do no arithmetic, and the choice among all the
// collectives' kernels.
#include "coll/stream/kernels.h"

#include <rocshmem/detail/coll/alltoallv.hpp>

#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {

// One count for all the teams of the process; see residency.h.
__device__ uint32_t residency_slots_taken;

namespace {

template <int kOperation>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) move_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call, Grid::Launch launch) RSM_INLINE_LAMBDA {
    if constexpr (kOperation == RSM_OP_BARRIER) {
      start_stream_call(call, launch);
      barrier<Workgroup>(call, task.team);
    } else {
      collective_by_grid<kOperation, kNoArithmetic>(
          call, team_state(call.ctx, task.team), task.plan, tile_of(task, 1),
          Descriptor{kOperation, task.root}, BufferOutput{static_cast<char *>(task.dest)}, launch);
    }
  });
}

__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4)
    alltoallv_kernel(rsm_collective_task task) {
  run_collective(task, [&](Call call, Grid::Launch launch) RSM_INLINE_LAMBDA {
    begin_grid_call(call, launch);
    call.returns = task.status != nullptr;
    const int status =
        alltoallv<Grid>(call, task.team, task.dest, task.dest_bytes, task.dest_displacements,
                        task.source, task.source_bytes, task.source_displacements, 1,
                        task.is_packed ? lesser(task.capacity, SIZE_MAX - 1) : SIZE_MAX);
    if (task.status != nullptr && Grid::share().lane == 0)
      *task.status = status;
  });
}

__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) counts_kernel(rsm_collective_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  const Call call(task.call, false);
  rsm_device_team *const team = team_state(call.ctx, task.team);
  fail_if_destroyed(call, team);
  find_counts(call, team, const_cast<size_t *>(task.dest_bytes),
              const_cast<size_t *>(task.dest_displacements), task.source_bytes);
  count_as_finished(task.timeline);
}

__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4)
    empty_call_kernel(rsm_collective_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  const Call call(task.call, false);
  rsm_device_team *const team = team_state(call.ctx, task.team);
  fail_if_destroyed(call, team);
  // A task with a count only announces a call, which is counted when it is made.
  if (call.inspected() && task.count == 0 && task.operation != RSM_OP_REFUSED &&
      Workgroup::lane() == 0)
    count_calls(call, task.operation, 0, 1, 0);
  empty_call<Workgroup>(call, team, signature_of(tile_of(task), descriptor_of(task)));
  count_as_finished(task.timeline);
}

// Holds a stream back until a team's last call, on another stream, has finished; see order.h. That
// call may be queued behind hours of the program's work, so this wait never times out.
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) gate_kernel(rsm_collective_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  for (unsigned tries = 1;
       platform::load_relaxed(task.timeline) < static_cast<uint64_t>(task.count); ++tries) {
    platform::pause(tries);
    if (tries % RSM_TRIES_PER_STALL_CHECK == 0)
      stop_if_failed(Call(task.call, false).world());
  }
  platform::acquire(); // Pairs with the release in count_as_finished().
}

__global__ void return_slots_kernel(rsm_device_world *world) {
  platform::await_previous_launch();
  platform::fetch_add(&residency_slots_taken, 0 - world->held_residency_slots);
}

Kernel find_node_kernel(int operation, int type) {
  switch (operation) {
  case RSM_OP_BARRIER: return move_kernel<RSM_OP_BARRIER>;
  case RSM_OP_BROADCAST: return move_kernel<RSM_OP_BROADCAST>;
  case RSM_OP_ALLGATHER: return move_kernel<RSM_OP_ALLGATHER>;
  case RSM_OP_ALLTOALL: return move_kernel<RSM_OP_ALLTOALL>;
  case RSM_OP_ALLTOALLV: return alltoallv_kernel;
  default:
    return type <= RSM_U16   ? find_reduce_kernel<RSM_I8, RSM_U16>()
           : type <= RSM_U64 ? find_reduce_kernel<RSM_I32, RSM_U64>()
           : type <= RSM_F32 ? find_reduce_kernel<RSM_F16, RSM_F32>()
                             : find_reduce_kernel<RSM_F64, RSM_COMPLEX_F64>();
  }
}

Kernel find_kernel(rsm_collective_kernel kernel, int operation, int type) {
  switch (kernel) {
  case RSM_NODE_KERNEL: return find_node_kernel(operation, type);
  case RSM_MULTINODE_KERNEL: return find_multinode_kernel();
  case RSM_NORM_KERNEL: return find_rmsnorm_kernel();
  case RSM_COUNTS_KERNEL: return counts_kernel;
  case RSM_EMPTY_CALL_KERNEL: return empty_call_kernel;
  default: return gate_kernel;
  }
}

} // namespace
} // namespace rocshmem_detail

const void *rsm_find_collective_kernel(rsm_collective_kernel kernel, int operation, int type) {
  return reinterpret_cast<const void *>(rocshmem_detail::find_kernel(kernel, operation, type));
}

bool rsm_device_has_reduction(int code) { return rocshmem_detail::is_reduction(code); }

unsigned rsm_collective_threads(rsm_collective_kernel kernel, int operation) {
  if (kernel == RSM_GATE_KERNEL)
    return 1;
  if (kernel == RSM_EMPTY_CALL_KERNEL || kernel == RSM_COUNTS_KERNEL || operation == RSM_OP_BARRIER)
    return 32;
  if (kernel == RSM_NORM_KERNEL)
    return RSM_NORM_THREADS;
  if (kernel == RSM_MULTINODE_KERNEL)
    return RSM_MULTINODE_THREADS;
  return kernel == RSM_NODE_KERNEL && rsm_reduces(operation) ? RSM_STREAM_REDUCTION_THREADS
                                                             : RSM_STREAM_THREADS;
}

hipError_t rsm_find_residency_slots(uint32_t **taken) {
  return hipGetSymbolAddress(reinterpret_cast<void **>(taken),
                             HIP_SYMBOL(rocshmem_detail::residency_slots_taken));
}

hipError_t rsm_return_residency_slots(rsm_device_world *world, hipStream_t stream) {
  return rocshmem_detail::launch(rocshmem_detail::return_slots_kernel, world, 1, 1, stream, false);
}

hipError_t rsm_launch_collective(rsm_collective_task task, rsm_collective_grid grid,
                                 hipStream_t stream) {
  task.element_bytes = static_cast<unsigned>(rsm_counted_bytes(&task));
  task.is_light = grid.is_light;
  return rocshmem_detail::launch(
      rocshmem_detail::find_kernel(grid.kernel, task.operation, RSM_REDUCTION_TYPE(task.reduction)),
      task, grid.workgroups, rsm_collective_threads(grid.kernel, task.operation), stream,
      grid.may_start_early, grid.is_light);
}
