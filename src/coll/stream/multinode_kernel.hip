// The one kernel of the stream broadcast, allgather, alltoall and reductions on a team that spans
// nodes.
#include <rocshmem/detail/coll/allgather.hpp>
#include <rocshmem/detail/coll/allreduce.hpp>
#include <rocshmem/detail/coll/alltoall.hpp>
#include <rocshmem/detail/coll/broadcast.hpp>
#include <utility>

#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {
namespace {

template <int kCode>
RSM_INLINE void multinode_allreduce_if(int code, const Call &call, rsm_device_team *team,
                                       const MultinodeArgs &args) {
  if constexpr (kHasKernel<kCode>) {
    if (code == kCode)
      multinode_allreduce<Workgroup, kCode>(call, team, args);
  }
}

// It runs as one workgroup, which is enough to keep up with a network.
template <int... kCodes>
__global__ void __launch_bounds__(RSM_STREAM_THREADS, 4)
    multinode_kernel(rsm_collective_task task) {
  platform::await_previous_launch();
  const Call call(task.call, false);
  rsm_device_team *team = team_state(call.ctx, task.team);
  const Tile<0> tile = tile_of(task);
  const Descriptor descriptor = descriptor_of(task);
  Team now(team);
  MultinodeArgs args(
      Buffers(check_unusual<Workgroup>(call, now, task.team, tile, descriptor), tile), tile,
      descriptor);
  switch (task.operation) {
  case RSM_OP_BROADCAST: multinode_broadcast<Workgroup>(call, team, args); break;
  case RSM_OP_ALLGATHER: multinode_allgather<Workgroup>(call, team, args); break;
  case RSM_OP_ALLTOALL: multinode_alltoall<Workgroup>(call, team, args); break;
  default: (multinode_allreduce_if<kCodes>(task.reduction, call, team, args), ...);
  }
  count_as_finished(task.timeline);
}

template <int... kCodes>
Kernel multinode_kernel_for(std::integer_sequence<int, kCodes...> /*all*/) {
  return multinode_kernel<kCodes...>;
}

} // namespace

Kernel find_multinode_kernel() {
  return multinode_kernel_for(std::make_integer_sequence<int, RSM_REDUCTION_CODES>());
}

} // namespace rocshmem_detail
