// The one kernel of the stream broadcast, allgather, alltoall and reductions on a team that spans
// nodes.
#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {
namespace {

__global__ void __launch_bounds__(RSM_MULTINODE_THREADS, 4)
    multinode_kernel(rsm_collective_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  const Call call(task.call, false);
  rsm_device_team *const team = team_state(call.ctx, task.team);
  multinode_collective<Workgroup, kAnyCode>(
      call, team, begin_across_nodes(call, team, tile_of(task), descriptor_of(task)));
  count_as_finished(task.timeline);
}

} // namespace

Kernel find_multinode_kernel() { return multinode_kernel; }

} // namespace rocshmem_detail
