// The stream allreduce that is fused with a residual and RMSNorm. The protocols give each workgroup
// whole rows of sums, which it then finishes in place, while they are still in its cache.
#include "coll/stream/kernel_parts.h"
#include "coll/stream/rmsnorm_rows.h"

namespace rocshmem_detail {
namespace {

template <int kType> struct NormOutput : BufferOutput {
  static constexpr bool kInRows = true;

  unsigned row_bytes;
  rocshmem_rmsnorm_t norm;

  RSM_INLINE void finish_rows(Range rows) const {
    gather_stores<Workgroup>();
    RSM_NO_UNROLL
    for (size_t offset = rows.first; offset < rows.end; offset += row_bytes)
      normalize_row<kType>(dest, offset, row_bytes, norm);
  }
};

template <int kType>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) rmsnorm_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call) RSM_INLINE_LAMBDA {
    constexpr int kCode = RSM_REDUCTION_CODE(kType, ROCSHMEM_SUM);
    rsm_device_team *const team = team_state(call.ctx, task.team);
    const Tile<0> tile = tile_of(task, rsm_type_bytes(kType));
    const Descriptor descriptor{RSM_OP_ALLREDUCE, descriptor_of(task).root, kCode};
    const NormOutput<kType> output{{tile.dest.origin}, task.row_bytes, task.norm};
    if (!RSM_RARELY(task.spans_nodes))
      return reduce_by_grid<kCode>(call, team, tile, descriptor, output);
    platform::mark_cold();
    multinode_allreduce<Workgroup, kCode>(call, team,
                                          begin_across_nodes(call, team, tile, descriptor));
    output.finish_rows({0, tile.shape.run});
  });
}

} // namespace

Kernel find_rmsnorm_kernel(int type) {
  return type == RSM_F16 ? rmsnorm_kernel<RSM_F16> : rmsnorm_kernel<RSM_BF16>;
}

} // namespace rocshmem_detail
