/* Applies the rules of arguments_abi.h on the host. */
#include "coll/arguments.h"

#include <rocshmem/detail/coll/arguments_abi.h>

#include "diag/inspection.h"

struct rsm_buffers rsm_check_arguments(const struct rsm_call *call, const struct rsm_team *team,
                                       const struct rsm_collective_task *task,
                                       size_t element_bytes) {
  struct rsm_world *world = call->world;
  struct rsm_buffers found = {.problem = rsm_check_team(task->team, team->pes, task->root)};
  if (task->count < 0)
    found.problem = rsm_describe(RSM_BAD_COUNT, task->count, 0, 0);
  if (found.problem.kind != RSM_NO_PROBLEM || task->count == 0)
    return found;

  int blocks = rsm_blocks_of(task->operation);
  found.block_bytes = rsm_bounded_bytes((size_t)task->count, element_bytes);
  found.source_bytes =
      found.block_bytes * (blocks & RSM_SOURCE_BLOCKS ? (size_t)team->pes.size : 1);
  size_t dest_bytes = found.block_bytes * (blocks & RSM_DEST_BLOCKS ? (size_t)team->pes.size : 1);
  found.dest = rsm_find_symmetric(world, task->dest, dest_bytes);
  if (!found.dest.peers)
    found.problem =
        rsm_describe(RSM_NOT_SYMMETRIC, (int64_t)(uintptr_t)task->dest, (int64_t)dest_bytes, 0);
  else if (!rsm_is_registered(world, task->source, found.source_bytes))
    found.problem = rsm_describe(RSM_NOT_REGISTERED, (int64_t)(uintptr_t)task->source,
                                 (int64_t)found.source_bytes, 0);
  else
    found.problem =
        rsm_check_overlap(task->dest, task->source, found.block_bytes, team->pes, blocks);
  if (found.problem.kind == RSM_NO_PROBLEM && rsm_reduces(task->operation))
    found.problem =
        rsm_check_alignment(task->dest, task->source, RSM_REDUCTION_TYPE(task->reduction));
  if (found.problem.kind == RSM_NO_PROBLEM) {
    rsm_check_allocation(call, task->dest, dest_bytes);
    if (task->operation != RSM_OP_BROADCAST || task->root == team->pes.rank)
      rsm_check_allocation(call, task->source, found.source_bytes);
  }
  return found;
}
