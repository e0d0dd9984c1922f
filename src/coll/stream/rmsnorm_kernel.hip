// The stream allreduce that is fused with a residual and RMSNorm. The protocols give each workgroup
// whole rows of sums, which it then finishes in place, while they are still in its cache.
#include "coll/stream/kernel_parts.h"
#include "coll/stream/rmsnorm_rows.h"

namespace rocshmem_detail {
namespace {

struct NormOutput : BufferOutput {
  static constexpr bool kInRows = true;

  unsigned row_bytes;
  int type;
  rocshmem_rmsnorm_t norm;

  RSM_INLINE void finish_rows(Range rows) const {
    gather_stores<Workgroup>();
    RSM_NO_UNROLL
    for (size_t offset = rows.first; offset < rows.end; offset += row_bytes)
      if (type == RSM_F16)
        finish_row<RSM_F16>(dest, offset, row_bytes, norm);
      else
        finish_row<RSM_BF16>(dest, offset, row_bytes, norm);
  }
};

__global__ void __launch_bounds__(RSM_STREAM_THREADS, 3) rmsnorm_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call, Grid::Launch launch) RSM_INLINE_LAMBDA {
    rsm_device_team *const team = team_state(call.ctx, task.team);
    const Tile<0> tile = tile_of(task);
    const Descriptor descriptor{RSM_OP_ALLREDUCE, descriptor_of(task).root, task.reduction};
    const NormOutput output{{tile.dest.origin}, task.row_bytes, descriptor.type(), task.norm};
    if (!RSM_RARELY(task.spans_nodes))
      return collective_by_grid<RSM_OP_ALLREDUCE, kShortFloatSum>(call, team, task.plan, tile,
                                                                  descriptor, output, launch);
    platform::mark_cold();
    start_stream_call(launch);
    multinode_collective<Workgroup, kShortFloatSum>(
        call, team, begin_across_nodes(call, team, tile, descriptor), output);
  });
}

} // namespace

Kernel find_rmsnorm_kernel() { return rmsnorm_kernel; }

} // namespace rocshmem_detail
