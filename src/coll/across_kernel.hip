// The kernel of every data collective on a stream whose team spans hosts.
#include <rocshmem/detail/coll/across_reduce.hpp>
#include <utility>

#include "coll/kernel_parts.h"

namespace rocshmem_detail {
namespace {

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

template <int... kCodes> Kernel across_kernel_for(std::integer_sequence<int, kCodes...> /*all*/) {
  return across_kernel<kCodes...>;
}

} // namespace

Kernel find_across_kernel() {
  return across_kernel_for(std::make_integer_sequence<int, RSM_REDUCTION_CODES>());
}

} // namespace rocshmem_detail
