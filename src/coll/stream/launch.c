/* Checks a stream collective, and launches it. */
#include "coll/stream/launch.h"

#include "coll/stream/checks.h"
#include "coll/stream/order.h"
#include "coll/stream/sizing.h"
#include "rma/host.h"
#include "world/failure.h"

static hipError_t load(const struct rsm_world *world, enum rsm_collective_kernel which,
                       int operation, int type) {
  unsigned unused = 0; /* RMSNorm's kernel never waits, and so needs no reservation. */
  return rsm_load_kernel(world, rsm_find_collective_kernel(which, operation, type),
                         rsm_collective_threads(which, operation),
                         which == RSM_NORM_KERNEL ? &unused : &world->collectives->most_workgroups);
}

rsm_status rsm_load_collectives(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  struct rsm_collective_limits *limits = world->collectives;
  limits->most_workgroups = UINT_MAX;
  hipError_t error = rsm_find_residency_slots(&limits->taken_slots);
  for (int kernel = RSM_MULTINODE_KERNEL; kernel <= RSM_GATE_KERNEL && error == hipSuccess;
       ++kernel)
    error = load(world, (enum rsm_collective_kernel)kernel, RSM_OP_BROADCAST, RSM_U8);
  for (int operation = RSM_OP_BARRIER; !rsm_reduces(operation) && error == hipSuccess; ++operation)
    error = load(world, RSM_NODE_KERNEL, operation, RSM_U8);
  for (int type = 0; type < RSM_TYPE_COUNT && error == hipSuccess; ++type)
    error = load(world, RSM_NODE_KERNEL, RSM_OP_ALLREDUCE, type);
  int units = 0;
  if (error == hipSuccess)
    error = hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, world->device);
  limits->compute_units =
      units > world->device_sharers ? (unsigned)(units / world->device_sharers) : 1;
  return rsm_device_refuse(error, call->name, RSM_LOADING_KERNELS);
}

static struct rsm_uses uses_of(const struct rsm_collective_task *task) {
  const rocshmem_rmsnorm_t *norm = &task->norm;
  if (task->row_bytes != 0)
    return (struct rsm_uses){{task->dest, task->source, norm->residual, norm->residual_out,
                              norm->weight, norm->fp8, norm->fp8_scale, norm->fp8_row_scales}};
  return (struct rsm_uses){{task->dest, task->source, task->dest_bytes, task->dest_displacements,
                            task->source_bytes, task->source_displacements, task->status}};
}

struct collective_launch {
  struct rsm_collective_task task;
  struct rsm_collective_grid grid;
};

static hipError_t start(const struct rsm_launch *launch, uint64_t *timeline, hipStream_t stream) {
  struct collective_launch collective = *(const struct collective_launch *)launch->task;
  collective.task.timeline = timeline;
  collective.grid.may_start_early = launch->may_start_early;
  return rsm_launch_collective(collective.task, collective.grid, stream);
}

static hipError_t launch(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_collective_task task, struct rsm_collective_grid grid,
                         hipStream_t stream) {
  task.call = rsm_call_on_device(call, rsm_is_inspected(call->world));
  task.has_stopped = rsm_stop_mark(call->world);
  const struct collective_launch collective = {task, grid};
  return rsm_launch_in_order(call, team->order,
                             (struct rsm_launch){start, &collective, grid.workgroups,
                                                 grid.may_start_early, uses_of(&task)},
                             stream);
}

void rsm_empty_call_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, hipStream_t stream) {
  const struct rsm_collective_grid grid = {RSM_EMPTY_CALL_KERNEL, 1, true, true};
  task.team = RSM_TEAM_HANDLE(team->record);
  const struct rsm_device_scope scope = rsm_device_enter(call->world);
  /* The call may have been refused because its stream takes no work. Another stream then serves. */
  if (launch(call, team, task, grid, stream) != hipSuccess)
    rsm_device_check(call, launch(call, team, task, grid, hipStreamPerThread), "the launch");
  rsm_device_leave(call->world, scope);
}

rsm_status rsm_check_launch(const struct rsm_call *call, hipError_t error) {
  if (error != hipSuccess && call->returns)
    return RSM_REFUSE(call->name, "the launch failed: %s. Check the stream.",
                      hipGetErrorString(error));
  rsm_device_check(call, error, "the launch");
  return RSM_OK;
}

static rsm_status try_to_enqueue(const struct rsm_call *call, const struct rsm_team *team,
                                 struct rsm_collective_task task, hipStream_t stream) {
  RSM_TRY(rsm_check_stream_call(call, stream, team, &task));
  const struct rsm_collective_grid grid = rsm_choose_grid(call->world, team, &task);
  hipError_t error = hipSuccess;
  if (task.is_packed)
    error = launch(call, team, task, (struct rsm_collective_grid){RSM_COUNTS_KERNEL, 1, true, true},
                   stream);
  if (error == hipSuccess)
    error = launch(call, team, task, grid, stream);
  if (error == hipSuccess && task.row_bytes != 0 && task.count != 0)
    error = launch(call, team, task, rsm_choose_norm_grid(call->world, &task), stream);
  return rsm_check_launch(call, error);
}

rsm_status rsm_enqueue_collective(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_collective_task task, hipStream_t stream) {
  RSM_TRY(rsm_check_world(call));
  const struct rsm_device_scope scope = rsm_device_enter(call->world);
  const rsm_status status = try_to_enqueue(call, team, task, stream);
  rsm_device_leave(call->world, scope);
  return status == RSM_OK ? RSM_OK : rsm_refuse_on_stream(call, team, stream);
}

rsm_status rsm_refuse_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                                hipStream_t stream) {
  if (team->pes.size > 0)
    rsm_empty_call_on_stream(call, team, (struct rsm_collective_task){.operation = RSM_OP_REFUSED},
                             stream);
  return RSM_FAILED;
}
