// The second kernel of the stream allreduce with RMSNorm, which turns the rows of sums into
// results. A row needs one workgroup, whereas its sum is quickest in many. So two kernels take less
// time than one that does both.
#include "coll/stream/kernel_parts.h"
#include "coll/stream/rmsnorm_rows.h"

namespace rocshmem_detail {
namespace {

// A workgroup must fit in the third of a compute unit that waiting kernels leave free.
__global__ void __launch_bounds__(RSM_NORM_THREADS, 3) rmsnorm_kernel(rsm_collective_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  platform::admit_next_launch(); // This kernel waits for nothing.
  char *const dest = static_cast<char *>(task.dest);
  const size_t bytes = static_cast<size_t>(task.count) * task.element_bytes;
  RSM_NO_UNROLL
  for (size_t offset = size_t{blockIdx.x} * task.row_bytes; offset < bytes;
       offset += size_t{gridDim.x} * task.row_bytes)
    if (RSM_REDUCTION_TYPE(task.reduction) == RSM_BF16)
      finish_row<RSM_BF16>(dest, offset, task.row_bytes, task.norm);
    else
      finish_row<RSM_F16>(dest, offset, task.row_bytes, task.norm);
  count_as_finished(task.timeline);
}

} // namespace

Kernel find_rmsnorm_kernel() { return rmsnorm_kernel; }

} // namespace rocshmem_detail
