#include "coll/kernels.h"

#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/move.hpp>

#include "coll/kernel_parts.h"

namespace rocshmem_detail {
namespace {

template <int kKind>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) move_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const Call call = world_call(task.call, false);
  if constexpr (kKind == RSM_BARRIER)
    barrier<Grid>(call, task.team);
  else if constexpr (kKind == RSM_BROADCAST)
    broadcast<Grid>(call, task.team, task.dest, task.source, task.count, 1, task.root);
  else if constexpr (kKind == RSM_FCOLLECT)
    fcollect<Grid>(call, task.team, task.dest, task.source, task.count, 1);
  else if constexpr (kKind == RSM_ALLTOALL)
    alltoall<Grid>(call, task.team, task.dest, task.source, task.count, 1);
  else
    alltoallv<Grid>(call, task.team, task.dest, task.dest_bytes, task.dest_displacements,
                    task.source, task.source_bytes, task.source_displacements, 1);
}

Kernel find_kernel(int kind, int reduction) {
  switch (kind) {
  case RSM_BARRIER: return move_kernel<RSM_BARRIER>;
  case RSM_BROADCAST: return move_kernel<RSM_BROADCAST>;
  case RSM_FCOLLECT: return move_kernel<RSM_FCOLLECT>;
  case RSM_ALLTOALL: return move_kernel<RSM_ALLTOALL>;
  case RSM_ALLTOALLV: return move_kernel<RSM_ALLTOALLV>;
  case RSM_ACROSS_HOSTS: return find_across_kernel();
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
  return kind == RSM_BARRIER  ? 32
         : kind >= RSM_REDUCE ? RSM_STREAM_REDUCTION_THREADS
                              : RSM_STREAM_THREADS;
}

hipError_t rsm_launch_collective(int kernel, rsm_collective_task task, unsigned blocks,
                                 hipStream_t stream) {
  return rocshmem_detail::launch(rocshmem_detail::find_kernel(kernel, task.reduction), task, blocks,
                                 rsm_collective_threads(kernel), stream,
                                 blocks <= task.patient_blocks);
}
