/* Checks a stream collective, and chooses its kernel and its grid. */
#include "coll/stream/launch.h"

#include <rocshmem/detail/coll/arguments_abi.h>

#include "coll/arguments.h"
#include "coll/stream/order.h"
#include "heap/heap.h"
#include "rma/host.h"

static hipError_t load(const struct rsm_world *world, enum rsm_collective_kernel which,
                       int operation, int reduction) {
  const void *kernel = rsm_find_collective_kernel(which, operation, reduction);
  return kernel ? rsm_load_kernel(world, kernel, rsm_collective_threads(which, operation),
                                  &world->collectives->most_workgroups)
                : hipSuccess;
}

rsm_status rsm_load_collectives(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  struct rsm_collective_limits *limits = world->collectives;
  limits->most_workgroups = UINT_MAX;
  hipError_t error = rsm_find_residency_slots(&limits->residency.taken);
  for (int kernel = RSM_MULTINODE_KERNEL; kernel <= RSM_GATE_KERNEL && error == hipSuccess;
       ++kernel)
    error = load(world, (enum rsm_collective_kernel)kernel, RSM_OP_BROADCAST, 0);
  for (int operation = RSM_OP_BARRIER; !rsm_reduces(operation) && error == hipSuccess; ++operation)
    error = load(world, RSM_NODE_KERNEL, operation, 0);
  for (int code = 0; code < RSM_REDUCTION_CODES && error == hipSuccess; ++code)
    error = load(world, RSM_NODE_KERNEL, RSM_OP_ALLREDUCE, code);
  limits->residency.count = limits->most_workgroups;
  return rsm_device_refuse(error, call->name, RSM_LOADING_KERNELS);
}

/* Gives the workgroups that a call needs even if some member is late. */
static unsigned needed_workgroups(const struct rsm_world *world,
                                  const struct rsm_collective_task *task, int members,
                                  size_t block_bytes) {
  const int operation = task->operation;
  unsigned most = world->collectives->most_workgroups;
  /* Only the device knows an alltoallv's lengths, so the allocations that it uses bound its grid.
   */
  if (operation == RSM_OP_ALLTOALLV) {
    size_t dest_room = rsm_heap_room_after(world, task->dest);
    size_t source_room = rsm_heap_room_after(world, task->source);
    most = rsm_workgroups_for(dest_room > source_room ? dest_room : source_room, most);
  }
  /* Plain moves measure faster with a quarter of the resident workgroups than with a third. */
  most -= rsm_reduces(operation) ? 0 : (most + 2) / 4;
  if (operation == RSM_OP_ALLTOALLV)
    return most;
  if (block_bytes <= rsm_ll_max_bytes(rsm_ll_member_bytes(members), operation, RSM_BY_WORKGROUP))
    return 1;
  bool has_blocks = rsm_blocks_of(operation) != RSM_NO_BLOCKS;
  return rsm_workgroups_for(block_bytes * (has_blocks ? (size_t)members : 1), most);
}

/* Gives the workgroups that a call can keep busy. A reduction gains from more than it needs, as
 * long as each wave has many pieces. A plain move gets slower, so for a move this is 0. */
static unsigned useful_workgroups(const struct rsm_collective_task *task, int members,
                                  size_t block_bytes, unsigned most_workgroups) {
  enum { MANY_PIECES = 4 * RSM_FEW_PIECES };
  size_t own_bytes = !rsm_reduces(task->operation)              ? 0
                     : task->operation == RSM_OP_REDUCE_SCATTER ? block_bytes
                                                                : block_bytes / (size_t)members;
  size_t busy = own_bytes / RSM_PIECE_LANE_BYTES /
                rsm_collective_threads(RSM_NODE_KERNEL, task->operation) / MANY_PIECES;
  return busy < (size_t)2 * most_workgroups ? (unsigned)busy : 2 * most_workgroups;
}

static hipError_t launch(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_collective_task task, struct rsm_collective_grid grid,
                         hipStream_t stream) {
  struct rsm_world *world = call->world;
  task.call = rsm_call_on_device(call, rsm_is_inspected(world));
  struct rsm_device_scope scope = rsm_device_enter(world);
  hipError_t error = rsm_launch_in_order(call, team->order, task, grid, stream);
  rsm_device_leave(world, scope);
  return error;
}

void rsm_empty_call_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, hipStream_t stream) {
  const struct rsm_collective_grid grid = {RSM_EMPTY_CALL_KERNEL, 1, true};
  task.team = RSM_TEAM_HANDLE(team->record);
  /* The call may have been refused because its stream takes no work. Another stream then serves. */
  if (launch(call, team, task, grid, stream) != hipSuccess)
    rsm_device_check(call, launch(call, team, task, grid, hipStreamPerThread), "the launch");
}

static rsm_status try_to_enqueue(const struct rsm_call *call, const struct rsm_team *team,
                                 struct rsm_collective_task task, hipStream_t stream) {
  const struct rsm_collective_limits *limits = call->world->collectives;
  struct rsm_buffers found = rsm_check_arguments(call, team, &task, rsm_counted_bytes(&task));
  RSM_TRY(rsm_reject(call, found.problem));
  if (!rsm_find_collective_kernel(RSM_NODE_KERNEL, task.operation, task.reduction))
    return RSM_REFUSE(call->name,
                      "this GPU has no long double. Use the host call, without _on_stream.");

  struct rsm_collective_grid grid = {RSM_MULTINODE_KERNEL, 1, true};
  task.reserved_workgroups = 1;
  task.residency = limits->residency;
  if (team->nodes == 1 || found.block_bytes == 0) {
    unsigned needed = needed_workgroups(call->world, &task, team->pes.size, found.block_bytes);
    unsigned useful =
        useful_workgroups(&task, team->pes.size, found.block_bytes, limits->most_workgroups);
    grid = (struct rsm_collective_grid){RSM_NODE_KERNEL, useful > needed ? useful : needed,
                                        useful <= needed};
    /* Taking a residency slot costs a round trip to memory, which one team can safely skip. */
    if (needed > 1 && rsm_try_exemption(team->order))
      task.reserved_workgroups = needed;
  }
  hipError_t error = launch(call, team, task, grid, stream);
  if (error != hipSuccess && call->returns)
    return RSM_REFUSE(call->name, "the launch failed: %s. Check the stream.",
                      hipGetErrorString(error));
  rsm_device_check(call, error, "the launch");
  return RSM_OK;
}

rsm_status rsm_enqueue_collective(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_collective_task task, hipStream_t stream) {
  rsm_status status = try_to_enqueue(call, team, task, stream);
  if (status != RSM_OK && team->pes.size > 0)
    rsm_empty_call_on_stream(call, team, (struct rsm_collective_task){.operation = RSM_OP_REFUSED},
                             stream);
  return status;
}
