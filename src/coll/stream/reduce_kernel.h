// The kernel of the stream reductions within a node. There is one for each range of types, so that
// they compile in parallel.
#pragma once

#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {

template <int kCode>
__global__ void __launch_bounds__(RSM_STREAM_REDUCTION_THREADS, 4)
    reduce_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call, Grid::Launch launch) RSM_INLINE_LAMBDA {
    collective_by_grid<RSM_OP_ALLREDUCE, kCode>(
        call, team_state(call.ctx, task.team), task.plan, tile_of(task), descriptor_of(task),
        BufferOutput{static_cast<char *>(task.dest)}, launch);
  });
}

template <int kFirstType, int kLastType> Kernel find_reduce_kernel() {
  return reduce_kernel<kAnyCodeOf<kFirstType, kLastType>>;
}

} // namespace rocshmem_detail
