// Keeps the workgroups of stream collectives that wait for other members from filling the device,
// where they would keep out the kernels that those members wait for.
//
// A grid's first `patient` workgroups wait however long it takes. Each of the others does so only
// on one of a few seats, which all teams of the process share. One that gets no seat helps if
// every member enters soon, and otherwise leaves its work to the rest.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

#include "coll/stream/kernels.h"
#include "rma/kernel_call.h"

namespace rocshmem_detail {

// A grid's later workgroups need more seats to be free, so that each grid leaves some for the next.
RSM_INLINE bool take_seat(const rsm_collective_task &task) {
  if (platform::fetch_add(task.seats.taken, 1U) + (blockIdx.x - task.patient_workgroups) / 2 <
      task.seats.count)
    return true;
  platform::fetch_add(task.seats.taken, ~0U);
  return false;
}

// True if the workgroup has been counted as finished.
RSM_INLINE bool leaves_early(rsm_device_team *team) {
  RSM_NO_UNROLL
  for (unsigned tries = 1; tries <= RSM_TRIES_BEFORE_GIVING_WAY; ++tries) {
    if (platform::load_relaxed(&team->grid_entered) != 0)
      return false;
    platform::pause(tries);
  }
  if (platform::fetch_add(&team->finished_workgroups, 1U) + 1 != gridDim.x)
    return true;
  // The last to finish must stay to close the call. By then every member has entered.
  platform::fetch_add(&team->finished_workgroups, ~0U);
  return false;
}

// The body of a collective's kernel, which runs `collective(call)` unless it gives way.
template <class Collective>
RSM_INLINE void run_collective(const rsm_collective_task &task, Collective collective) {
  platform::follow_stream();
  const Call call(task.call, false);
  RSM_WORKGROUP_LOCAL bool seated;
  const bool impatient = blockIdx.x >= task.patient_workgroups;
  bool leaves = false;
  if (Grid::lane() == 0) {
    Grid::gives_way() = gridDim.x > task.patient_workgroups;
    seated = impatient && take_seat(task);
    leaves = impatient && !seated && leaves_early(team_state(call.ctx, task.team));
  }
  if (!impatient || !Grid::any(leaves))
    collective(call);
  if (Grid::lane() == 0 && seated)
    platform::fetch_add(task.seats.taken, ~0U);
  count_as_finished(task.timeline);
}

} // namespace rocshmem_detail
