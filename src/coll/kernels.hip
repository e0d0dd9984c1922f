#include "coll/kernels.h"

#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/reduce.hpp>
#include <utility>

#include "rma/kernel_call.h"

namespace rocshmem_detail {
namespace {

using Kernel = void (*)(rsm_collective_task);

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

template <int kCode>
__global__ void __launch_bounds__(RSM_STREAM_REDUCTION_THREADS, 4)
    reduce_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const Call call = world_call(task.call, false);
  if (!gives_way(team_state(call.ctx, task.team), task.patient_blocks))
    reduce<Grid>(call, Reduction<kCode>(), task.kind == RSM_REDUCE_SCATTER, task.team, task.dest,
                 task.source, task.count);
}

constexpr bool has_kernel(int code) {
  const int type = RSM_REDUCTION_TYPE(code);
  const int op = RSM_REDUCTION_OP(code);
  if (code != RSM_CANONICAL_REDUCTION(type, op) ||
      (type == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE))
    return false;
  if (type >= RSM_COMPLEX_F32)
    return op == ROCSHMEM_SUM || op == ROCSHMEM_PROD;
  return op <= (type <= RSM_U64 ? ROCSHMEM_XOR : ROCSHMEM_PROD);
}

template <int kCode> constexpr bool kHasKernel = has_kernel(kCode);

template <int kCode> Kernel reduce_kernel_if_any() {
  if constexpr (kHasKernel<kCode>)
    return reduce_kernel<kCode>;
  else
    return nullptr;
}

template <int... kCodes>
Kernel find_reduce_kernel(int code, std::integer_sequence<int, kCodes...> /*all*/) {
  static const Kernel kernels[] = {reduce_kernel_if_any<kCodes>()...};
  return kernels[code];
}

template <int kCode>
RSM_INLINE void reduce_across_if(int code, const Call &call, rsm_device_team *team,
                                 const across::Work &work, Receivers receivers) {
  if constexpr (kHasKernel<kCode>) {
    if (code == kCode)
      across::reduce<Workgroup, kCode>(call, team, work, receivers);
  }
}

// One workgroup keeps up with a network. The host has checked the arguments.
template <int... kCodes>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) across_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const Call call = world_call(task.call, false);
  rsm_device_team *team = team_state(call.ctx, task.team);
  if (team->shape.size == 0)
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(task.team), 0, 0));
  const size_t size =
      task.kind >= RSM_REDUCE ? rsm_type_bytes(RSM_REDUCTION_TYPE(task.reduction)) : 1;
  Tile<0> tile = buffers(task.dest, task.source, static_cast<size_t>(task.count) * size);
  across::Work work(find_symmetric(call, tile.dest), tile);
  if (!work.symmetric)
    fail(call, describe_side(RSM_NOT_SYMMETRIC, tile.dest));
  if (call.inspected()) {
    const int operation = rsm_operation_of(task.kind);
    Team now(team);
    tile.element_bytes = size;
    check_unusual<Workgroup>(call, now, task.team, tile,
                             task.kind >= RSM_REDUCE ? Rules{operation, 0, task.reduction}
                                                     : Rules{operation, task.root});
  }
  const Receivers receivers{task.kind == RSM_REDUCE_SCATTER ? kScattered : kToAll, 0};
  switch (task.kind) {
  case RSM_BROADCAST: return across::broadcast<Workgroup>(call, team, work, task.root);
  case RSM_FCOLLECT: return across::allgather<Workgroup>(call, team, work);
  case RSM_ALLTOALL: return across::alltoall<Workgroup>(call, team, work);
  default: (reduce_across_if<kCodes>(task.reduction, call, team, work, receivers), ...);
  }
}

template <int... kCodes> Kernel find_across_kernel(std::integer_sequence<int, kCodes...> /*all*/) {
  return across_kernel<kCodes...>;
}

using AllCodes = std::make_integer_sequence<int, RSM_REDUCTION_CODES>;

Kernel find_kernel(int kind, int reduction) {
  switch (kind) {
  case RSM_BARRIER: return move_kernel<RSM_BARRIER>;
  case RSM_BROADCAST: return move_kernel<RSM_BROADCAST>;
  case RSM_FCOLLECT: return move_kernel<RSM_FCOLLECT>;
  case RSM_ALLTOALL: return move_kernel<RSM_ALLTOALL>;
  case RSM_ALLTOALLV: return move_kernel<RSM_ALLTOALLV>;
  case RSM_ACROSS_HOSTS: return find_across_kernel(AllCodes());
  default: return find_reduce_kernel(reduction, AllCodes());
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
