// The kernel of every data collective on a stream whose team spans hosts.
#include <rocshmem/detail/coll/across_reduce.hpp>
#include <utility>

#include "coll/kernel_parts.h"

namespace rocshmem_detail {
namespace {

template <int kCode>
RSM_INLINE void reduce_across_if(int code, const Call &call, rsm_device_team *team,
                                 const across::Work &work) {
  if constexpr (kHasKernel<kCode>) {
    if (code == kCode)
      across::reduce<Workgroup, kCode>(call, team, work);
  }
}

// One workgroup keeps up with a network.
template <int... kCodes>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4) across_kernel(rsm_collective_task task) {
  platform::follow_stream();
  const Call call = world_call(task.call, false);
  rsm_device_team *team = team_state(call.ctx, task.team);
  const Tile<0> tile = tile_of(task);
  const Rules rules = rules_of(task);
  Team now(team);
  across::Work work(Buffers(check_unusual<Workgroup>(call, now, task.team, tile, rules), tile),
                    tile, rules);
  switch (task.kind) {
  case RSM_BROADCAST: across::broadcast<Workgroup>(call, team, work); break;
  case RSM_FCOLLECT: across::allgather<Workgroup>(call, team, work); break;
  case RSM_ALLTOALL: across::alltoall<Workgroup>(call, team, work); break;
  default: (reduce_across_if<kCodes>(task.reduction, call, team, work), ...);
  }
  count_as_finished(task.call);
}

template <int... kCodes> Kernel across_kernel_for(std::integer_sequence<int, kCodes...> /*all*/) {
  return across_kernel<kCodes...>;
}

} // namespace

Kernel find_across_kernel() {
  return across_kernel_for(std::make_integer_sequence<int, RSM_REDUCTION_CODES>());
}

} // namespace rocshmem_detail
