/* What every data collective of the host does first and last. */
#include "coll/host/collectives.h"

#include <stdlib.h>

#include "diag/inspection.h"
#include "world/failure.h"

rsm_status rsm_collective_on_host(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_collective_task task, size_t element_bytes) {
  const int64_t started = rsm_start_timing(call->world);
  const struct rsm_buffers buffers = rsm_check_arguments(call, team, &task, element_bytes);
  if (team->pes.size == 0)
    return rsm_reject(call, buffers.problem);
  const bool reduces = rsm_reduces(task.operation);
  /* A negative `own` would mean a refusal, so the address travels without its sign bit. */
  const struct rsm_control_message message = {
      task.operation,
      {task.count, reduces ? task.reduction : (int64_t)element_bytes, task.root},
      (int64_t)(rsm_unmapped_address(buffers.dest.region, buffers.dest.offset) & INT64_MAX)};
  int64_t *dests = rsm_allocate((size_t)team->pes.size, sizeof *dests);
  const struct rsm_host_collective collective = {call, team, task, buffers, message, dests};
  rsm_acquire_channel(call, team->slot);
  const rsm_status status =
      rsm_refuse_together(call, team, message, rsm_reject(call, buffers.problem), dests);
  if (status == RSM_OK && task.count > 0)
    (reduces ? rsm_host_reduce : rsm_host_broadcast)(&collective);
  rsm_release_channel(call->world, team->slot);
  free(dests);
  RSM_TRY(status);
  rsm_count_call(call, task.operation, 0, buffers.source_bytes, started);
  return rsm_check_world(call);
}
