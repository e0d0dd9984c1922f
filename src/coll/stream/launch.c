#include "coll/stream/launch.h"
#include "diag/problem.h"

#include <rocshmem/detail/coll/arguments_abi.h>

#include "coll/arguments.h"
#include "coll/stream/order.h"
#include "diag/inspection.h"
#include "rma/host.h"

hipError_t rsm_load_collectives(const struct rsm_job *job, struct rsm_device_share *share) {
  share->most_workgroups = UINT_MAX;
  hipError_t error = rsm_find_seats(&share->seats.taken);
  for (int kind = 0; kind <= RSM_REDUCE; ++kind)
    for (int code = 0; code < (kind == RSM_REDUCE ? RSM_REDUCTION_CODES : 1) && error == hipSuccess;
         ++code)
      if (rsm_collective_kernel(kind, code))
        error = rsm_load_kernel(job, rsm_collective_kernel(kind, code),
                                rsm_collective_threads(kind), &share->most_workgroups);
  share->seats.count = share->most_workgroups;
  return error;
}

/* The workgroups that a call needs even if some member is late. */
static unsigned needed_blocks(const struct rsm_collective_task *task, int members,
                              size_t block_bytes, unsigned most_workgroups) {
  const int kind = task->kind;
  /* Plain moves measure faster with a quarter of the resident blocks than with a third. */
  unsigned most = most_workgroups - (rsm_reduces(kind) ? 0 : (most_workgroups + 2) / 4);
  /* Only the device knows an alltoallv's lengths, so its caller sets its grid. */
  if (kind == RSM_ALLTOALLV)
    return most;
  if (block_bytes <=
      rsm_ll_max_bytes(rsm_ll_member_bytes(members), rsm_operation_of(kind), RSM_BY_WORKGROUP))
    return 1;
  bool has_blocks = rsm_blocks_of(rsm_operation_of(kind)) != RSM_NO_BLOCKS;
  return rsm_workgroups_for(block_bytes * (has_blocks ? (size_t)members : 1), most);
}

/* Reductions gain from more, as long as each wave has many pieces; plain moves lose. */
static unsigned useful_blocks(const struct rsm_collective_task *task, int members,
                              size_t block_bytes, unsigned most_workgroups) {
  enum { MANY_PIECES = 4 * RSM_FEW_PIECES };
  size_t own_bytes = !rsm_reduces(task->kind)           ? 0
                     : task->kind == RSM_REDUCE_SCATTER ? block_bytes
                                                        : block_bytes / (size_t)members;
  size_t busy = own_bytes / RSM_PIECE_LANE_BYTES / rsm_collective_threads(task->kind) / MANY_PIECES;
  return busy < (size_t)2 * most_workgroups ? (unsigned)busy : 2 * most_workgroups;
}

static hipError_t launch(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_collective_task task, struct rsm_collective_grid grid,
                         hipStream_t stream) {
  struct rsm_job *job = caller->job;
  task.call = (struct rsm_kernel_call){job->on_device, caller->name, rsm_is_inspected(job), NULL};
  struct rsm_device_scope scope = rsm_device_enter(job);
  hipError_t error = rsm_launch_in_order(caller, team->order, task, grid, stream);
  rsm_device_leave(job, scope);
  return error;
}

void rsm_turn_on_stream(const struct rsm_caller *caller, const struct rsm_team *team,
                        struct rsm_collective_task task, hipStream_t stream) {
  const struct rsm_collective_grid grid = {RSM_TURN, 1, true};
  task.team = RSM_TEAM_HANDLE(team->record);
  /* A stream that takes no work may be the reason for the turn. */
  if (launch(caller, team, task, grid, stream) != hipSuccess)
    rsm_device_check(caller, launch(caller, team, task, grid, hipStreamPerThread), "the launch");
}

static int try_to_enqueue(const struct rsm_caller *caller, const struct rsm_team *team,
                          struct rsm_collective_task task, struct rsm_device_share share,
                          hipStream_t stream) {
  struct rsm_buffers found = rsm_check_arguments(caller, team, &task, rsm_counted_bytes(&task));
  int status = rsm_reject(caller, found.problem);
  if (status != 0)
    return status;
  if (!rsm_collective_kernel(task.kind, task.reduction))
    return RSM_REFUSE(caller->name,
                      "this GPU has no long double. Use the host call, without _on_stream.");

  struct rsm_collective_grid grid = {RSM_MULTINODE, 1, true};
  task.patient_workgroups = 1;
  task.seats = share.seats;
  if (team->nodes == 1 || found.block_bytes == 0) {
    unsigned needed =
        needed_blocks(&task, team->shape.size, found.block_bytes, share.most_workgroups);
    unsigned useful =
        useful_blocks(&task, team->shape.size, found.block_bytes, share.most_workgroups);
    grid = (struct rsm_collective_grid){task.kind, useful > needed ? useful : needed,
                                        useful <= needed};
    /* Seats cost a round trip, which one team can be spared; see residency.h. */
    if (needed > 1 && rsm_is_favoured(team->order))
      task.patient_workgroups = needed;
  }
  hipError_t error = launch(caller, team, task, grid, stream);
  if (error != hipSuccess && caller->returns)
    return RSM_REFUSE(caller->name, "the launch failed: %s. Check the stream.",
                      hipGetErrorString(error));
  rsm_device_check(caller, error, "the launch");
  return 0;
}

int rsm_collective_on_stream(const struct rsm_caller *caller, const struct rsm_team *team,
                             struct rsm_collective_task task, struct rsm_device_share share,
                             hipStream_t stream) {
  int status = try_to_enqueue(caller, team, task, share, stream);
  if (status != 0 && team->shape.size > 0)
    rsm_turn_on_stream(caller, team, (struct rsm_collective_task){.kind = RSM_REFUSED}, stream);
  return status;
}
