// Keeps stream collectives from filling the device with workgroups that wait for other members.
// Those would keep out the very kernels that the other members are waiting for.
//
//   the grid   | 0 ... reserved_workgroups - 1 | the extra workgroups ...                   |
//                           |                      | a slot is free     | no slot is free
//                           v                      v                    v
//                     wait for all           take the slot,       poll grid_entered briefly;
//                     members, however       and wait as long     if all members enter, help;
//                     long that takes        as it takes          else leave without working
//
// A residency slot is room for one workgroup that may wait. There are few, and all teams of the
// process share them, as one count in device memory. Waves take their data from a counter
// (coll/grid_work.hpp), so the workgroups that stay do the work of those that leave.
// The call is then slower, but still correct. A world also counts its own slots, so that it can
// give back those of kernels that a failure has stopped.
#pragma once

#include <rocshmem/detail/coll/grid_work.hpp>

#include "coll/stream/kernels.h"
#include "rma/kernel_call.h"

namespace rocshmem_detail {

// The later a workgroup is in its grid, the more slots must be free, so that each grid leaves some
// for the next.
RSM_INLINE bool take_residency_slot(const rsm_collective_task &task) {
  if (platform::fetch_add(task.residency.taken, 1U) + (blockIdx.x - task.reserved_workgroups) / 2 <
      task.residency.count)
    return true;
  platform::fetch_add(task.residency.taken, ~0U);
  return false;
}

// Waits briefly for all members to enter. If they do not, it counts this workgroup as finished, and
// gives true. The LL protocol has no entry, and is over too soon to be worth a wait.
RSM_INLINE bool leaves_early(rsm_device_team *team, bool is_large) {
  RSM_NO_UNROLL
  for (unsigned tries = 1; is_large && tries <= RSM_TRIES_BEFORE_LEAVING; ++tries) {
    if (platform::load_relaxed(&team->grid_entered) != 0)
      return false;
    platform::pause(tries);
  }
  if (platform::fetch_add(&team->finished_workgroups, 1U) + 1 != gridDim.x)
    return true;
  // The last workgroup to finish must stay, to end the call. Its wait is short: the first workgroup
  // has finished, so every member has entered.
  platform::fetch_add(&team->finished_workgroups, ~0U);
  return false;
}

// The body of a collective's kernel. It runs `collective(call, launch)`, unless this workgroup
// leaves early. The collective must start as start_stream_call() says.
template <class Collective>
RSM_INLINE void run_collective(const rsm_collective_task &task, Collective collective) {
  platform::prepare_to_stop();
  const Call call(task.call, false);
  const Grid::Launch launch{true, gridDim.x > task.reserved_workgroups, task.is_light,
                            task.timeline == nullptr, task.has_stopped != nullptr};
  bool has_slot = false;
  bool leaves = false;
  if (RSM_RARELY(launch.may_leave_early)) {
    start_stream_call(call, launch);
    if (Grid::lane() == 0 && blockIdx.x >= task.reserved_workgroups) {
      has_slot = take_residency_slot(task);
      if (has_slot)
        platform::fetch_add(&call.world()->held_residency_slots, 1U);
      leaves = !has_slot &&
               leaves_early(team_state(call.ctx, task.team), task.plan.protocol == RSM_LARGE);
    }
    leaves = Grid::any(leaves);
  }
  if (!leaves)
    collective(call, launch);
  if (has_slot) {
    platform::fetch_add(task.residency.taken, ~0U);
    platform::fetch_add(&call.world()->held_residency_slots, ~0U);
  }
  count_as_finished(task.timeline);
}

} // namespace rocshmem_detail
