/* The host's collective entry points, on the default world. A collective names its team, so its
 * context is ignored. The checks of a collective launch are at the end. */
#include <rocshmem/rocshmem_host.h>
#include <stdlib.h>

#include "api/shmem/default_world.h"
#include "coll/host/collectives.h"
#include "coll/stream/checks.h"

static struct rsm_call enter(struct rsm_call call) {
  call.ctx = NULL;
  return rsm_enter(call);
}

static const struct rsm_team *find_team(const uint64_t *team) {
  return rsm_find_team(rsm_default_world->teams, team);
}

void rocshmem_internal_barrier(struct rsm_call call, uint64_t *team) {
  call = enter(call);
  if (team != ROCSHMEM_TEAM_INVALID)
    rsm_check_live_team(&call, team);
  int64_t started = rsm_start_timing(call.world);
  rsm_exchange(&call, find_team(team), (struct rsm_control_message){.operation = RSM_OP_BARRIER},
               NULL);
  rsm_count_call(&call, RSM_OP_BARRIER, 0, 0, started);
}

static struct rsm_collective_task task_of(int operation, uint64_t *team, void *dest,
                                          const void *source, int64_t count, int root) {
  return (struct rsm_collective_task){.operation = operation,
                                      .team = team,
                                      .dest = dest,
                                      .source = source,
                                      .count = count,
                                      .root = root};
}

static int run_on_host(struct rsm_call call, struct rsm_collective_task task,
                       size_t element_bytes) {
  call = enter(call);
  return rsm_shmem_code(rsm_collective_on_host(&call, find_team(task.team), task, element_bytes));
}

int rocshmem_internal_broadcast(struct rsm_call call, uint64_t *team, void *dest,
                                const void *source, int64_t count, size_t element_bytes, int root) {
  return run_on_host(call, task_of(RSM_OP_BROADCAST, team, dest, source, count, root),
                     element_bytes);
}

void rocshmem_internal_broadcast_active_set(struct rsm_call call, void *dest, const void *source,
                                            int64_t count, size_t element_bytes, int root,
                                            int start, int log_stride, int size) {
  call = enter(call);
  bool fits = start >= 0 && size >= 1 && log_stride >= 0 && log_stride <= 30 &&
              start + ((int64_t)(size - 1) << log_stride) < call.world->n_pes;
  struct rsm_team members =
      rsm_active_set(call.world, start, fits ? 1 << log_stride : 1, fits ? size : 0);
  if (members.pes.rank < 0)
    rsm_fail(call.world, call.name, "the active set with start %d, log stride %d and size %d %s.",
             start, log_stride, size,
             fits ? "does not include this PE, and only its members may call"
                  : "does not fit the job");
  rsm_group_by_node(call.world, &members);
  pthread_mutex_lock(&call.world->teams->active_set_lock);
  rsm_collective_on_host(&call, &members,
                         task_of(RSM_OP_BROADCAST, NULL, dest, source, count, root), element_bytes);
  pthread_mutex_unlock(&call.world->teams->active_set_lock);
  free(members.node_table);
}

static int enqueue(const char *name, bool returns, struct rsm_collective_task task,
                   hipStream_t stream) {
  struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, returns));
  if (task.operation == RSM_OP_BARRIER && task.team == ROCSHMEM_TEAM_INVALID)
    return ROCSHMEM_SUCCESS;
  return rsm_shmem_code(rsm_enqueue_collective(&call, find_team(task.team), task, stream));
}

/* Enqueues a reduction on `*stream`, or runs it on the host if `stream` is null. */
static int reduce(struct rsm_call call, int operation, int reduction, uint64_t *team, void *dest,
                  const void *source, int64_t count, const hipStream_t *stream) {
  struct rsm_collective_task task = task_of(operation, team, dest, source, count, 0);
  task.reduction = reduction;
  return stream ? enqueue(call.name, true, task, *stream)
                : run_on_host(call, task, rsm_counted_bytes(&task));
}

int rocshmem_internal_allreduce(struct rsm_call call, int reduction, uint64_t *team, void *dest,
                                const void *source, int64_t count) {
  return reduce(call, RSM_OP_ALLREDUCE, reduction, team, dest, source, count, NULL);
}

int rocshmem_internal_allreduce_on_stream(struct rsm_call call, int reduction, uint64_t *team,
                                          void *dest, const void *source, int64_t count,
                                          hipStream_t stream) {
  return reduce(call, RSM_OP_ALLREDUCE, reduction, team, dest, source, count, &stream);
}

int rocshmem_internal_reduce_scatter(struct rsm_call call, int reduction, uint64_t *team,
                                     void *dest, const void *source, int64_t count) {
  return reduce(call, RSM_OP_REDUCE_SCATTER, reduction, team, dest, source, count, NULL);
}

int rocshmem_internal_reduce_scatter_on_stream(struct rsm_call call, int reduction, uint64_t *team,
                                               void *dest, const void *source, int64_t count,
                                               hipStream_t stream) {
  return reduce(call, RSM_OP_REDUCE_SCATTER, reduction, team, dest, source, count, &stream);
}

static void enqueue_barrier(const char *name, rocshmem_team_t team, hipStream_t stream) {
  enqueue(name, false, task_of(RSM_OP_BARRIER, team, NULL, NULL, 0, 0), stream);
}

void rocshmem_barrier_all_on_stream(hipStream_t stream) {
  enqueue_barrier(__func__, ROCSHMEM_TEAM_WORLD, stream);
}

void rocshmem_sync_all_on_stream(hipStream_t stream) {
  enqueue_barrier(__func__, ROCSHMEM_TEAM_WORLD, stream);
}

void rocshmem_barrier_on_stream(rocshmem_team_t team, hipStream_t stream) {
  enqueue_barrier(__func__, team, stream);
}

void rocshmem_team_sync_on_stream(rocshmem_team_t team, hipStream_t stream) {
  enqueue_barrier(__func__, team, stream);
}

void rocshmem_broadcastmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                     size_t nelems, int pe_root, hipStream_t stream) {
  enqueue(__func__, false, task_of(RSM_OP_BROADCAST, team, dest, source, (int64_t)nelems, pe_root),
          stream);
}

void rocshmem_alltoallmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream) {
  enqueue(__func__, false, task_of(RSM_OP_ALLTOALL, team, dest, source, (int64_t)size, 0), stream);
}

void rocshmem_fcollectmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream) {
  enqueue(__func__, false, task_of(RSM_OP_ALLGATHER, team, dest, source, (int64_t)size, 0), stream);
}

void rocshmem_alltoallvmem_on_stream(rocshmem_team_t team, void *dest, const size_t *dest_bytes,
                                     const size_t *dest_displs, const void *source,
                                     const size_t *source_bytes, const size_t *source_displs,
                                     hipStream_t stream) {
  const struct rsm_collective_task task = {.operation = RSM_OP_ALLTOALLV,
                                           .team = team,
                                           .dest = dest,
                                           .source = source,
                                           .dest_bytes = dest_bytes,
                                           .dest_displacements = dest_displs,
                                           .source_bytes = source_bytes,
                                           .source_displacements = source_displs};
  enqueue(__func__, false, task, stream);
}

int rocshmem_alltoallvmem_packed_on_stream(rocshmem_team_t team, void *dest, size_t capacity,
                                           size_t *dest_bytes, size_t *dest_displs,
                                           const void *source, const size_t *source_bytes,
                                           const size_t *source_displs, int *status,
                                           hipStream_t stream) {
  struct rsm_collective_task task = task_of(RSM_OP_ALLTOALLV, team, dest, source, 0, 0);
  task.dest_bytes = dest_bytes;
  task.dest_displacements = dest_displs;
  task.source_bytes = source_bytes;
  task.source_displacements = source_displs;
  task.capacity = capacity;
  task.status = status;
  task.is_packed = true;
  return enqueue(__func__, true, task, stream);
}

static int enqueue_rmsnorm(const char *name, int type, struct rsm_collective_task task, size_t rows,
                           size_t hidden, const rocshmem_rmsnorm_t *norm, hipStream_t stream) {
  const struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, true));
  const struct rsm_team *team = find_team(task.team);
  task.reduction = RSM_REDUCTION_CODE(type, ROCSHMEM_SUM);
  return rsm_shmem_code(rsm_describe_rmsnorm(&call, &task, rows, hidden, norm) == RSM_OK
                            ? rsm_enqueue_collective(&call, team, task, stream)
                            : rsm_refuse_on_stream(&call, team, stream));
}

int rocshmem_half_sum_reduce_rmsnorm_on_stream(rocshmem_team_t team, rocshmem_half_t *dest,
                                               const rocshmem_half_t *source, size_t rows,
                                               size_t hidden, const rocshmem_rmsnorm_t *norm,
                                               hipStream_t stream) {
  return enqueue_rmsnorm(__func__, RSM_F16, task_of(RSM_OP_ALLREDUCE, team, dest, source, 0, 0),
                         rows, hidden, norm, stream);
}

int rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(rocshmem_team_t team, rocshmem_bfloat16_t *dest,
                                                   const rocshmem_bfloat16_t *source, size_t rows,
                                                   size_t hidden, const rocshmem_rmsnorm_t *norm,
                                                   hipStream_t stream) {
  return enqueue_rmsnorm(__func__, RSM_BF16, task_of(RSM_OP_ALLREDUCE, team, dest, source, 0, 0),
                         rows, hidden, norm, stream);
}

/* Gives x * y * z, or some number above UINT32_MAX if that could overflow. */
static uint64_t volume(dim3 size) {
  uint64_t face = (uint64_t)size.x * size.y;
  return face > UINT32_MAX ? face : face * size.z;
}

static rsm_status count_resident(const struct rsm_call *call, const void *kernel, dim3 block,
                                 size_t shared_bytes, int *workgroups) {
  if (!workgroups)
    return rsm_reject(call, rsm_describe(RSM_NULL_BUFFER, sizeof *workgroups, 0, 0));
  int resident = 0;
  if (volume(block) <= INT_MAX &&
      rsm_resident_workgroups(call->world, kernel, (int)volume(block), shared_bytes, &resident) ==
          hipSuccess &&
      resident > 0) {
    *workgroups = resident;
    return RSM_OK;
  }
  (void)hipGetLastError();
  return RSM_REFUSE(
      call->name,
      "no workgroup of %u x %u x %u threads and %zu bytes of dynamic shared memory can "
      "be resident. Use a smaller one.",
      block.x, block.y, block.z, shared_bytes);
}

int rocshmem_internal_resident_workgroups(struct rsm_call call, const void *kernel, dim3 block,
                                          size_t shared_bytes, int *workgroups) {
  call = enter(call);
  return rsm_shmem_code(count_resident(&call, kernel, block, shared_bytes, workgroups));
}

int rocshmem_internal_agree_on_launch(struct rsm_call call, const void *kernel, dim3 grid,
                                      dim3 block, size_t shared_bytes) {
  call = enter(call);
  int resident = 0;
  rsm_status status = count_resident(&call, kernel, block, shared_bytes, &resident);
  if (status == RSM_OK && (volume(grid) == 0 || volume(grid) > (uint64_t)resident))
    status =
        RSM_REFUSE(call.name,
                   "the grid has %llu workgroups, but needs 1 to %d to be resident on a device "
                   "that %d PEs share. Launch fewer, and loop in the kernel.",
                   (unsigned long long)volume(grid), resident, call.world->device_sharers);
  const struct rsm_control_message message = {.operation = RSM_OP_LAUNCH};
  return rsm_shmem_code(
      rsm_refuse_together(&call, rsm_world_team(call.world), message, status, NULL));
}
