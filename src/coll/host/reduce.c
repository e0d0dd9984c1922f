/* The host's allreduce and reduce-scatter. They combine elements in the same order as a kernel's,
 * and so give the same bits. The data goes through the members' scratch, one chunk at a time:
 *
 *   scratch   | the member's elements | on a leader: node 0's partial results | node 1's | ... |
 *             0                       HALF_SCRATCH
 *
 *   1. Each member copies its chunk to its scratch. An exchange follows.
 *   2. Each leader reduces its node's chunks, and sends the partial results to the other leaders.
 *      An exchange follows.
 *   3. Each member reduces the partial results of all nodes, which it reads from its leader. */
#include <stdlib.h>
#include <string.h>

#include "coll/host/arithmetic.h"
#include "coll/host/collectives.h"
#include "rma/host.h"

enum { HALF_SCRATCH = RSM_SCRATCH_BYTES / 2 };

static void reduce_own_node(const struct rsm_call *call, const struct rsm_team *team, int reduction,
                            size_t count) {
  const struct rsm_world *world = call->world;
  const struct rsm_node_table *table = team->node_table;
  int own = table[team->pes.rank].node;
  size_t bytes = count * rsm_partial_bytes(RSM_REDUCTION_TYPE(reduction));
  size_t offset = HALF_SCRATCH + (size_t)own * bytes;
  char *results = rsm_member_scratch(world, team, team->pes.rank) + offset;
  for (int i = 0; i < rsm_node_size(table, own); ++i)
    rsm_reduce_elements(reduction, results,
                        rsm_member_scratch(world, team, rsm_node_member(table, own, i)), count,
                        i == 0);
  for (int node = 0; node < team->nodes; ++node) {
    int leader = rsm_node_member(table, node, 0);
    if (node != own)
      rsm_route_put(call, rsm_member_scratch(world, team, leader) + offset,
                    rsm_world_pe(team->pes, leader), results, rsm_one_row(bytes));
  }
}

/* Replaces `count` elements with their reduction. */
static void reduce_chunk(const struct rsm_host_collective *collective, char *elements,
                         size_t count) {
  const struct rsm_call *call = collective->call;
  const struct rsm_team *team = collective->team;
  int reduction = collective->task.reduction;
  int type = RSM_REDUCTION_TYPE(reduction);
  int leader = rsm_node_member(team->node_table, team->node_table[team->pes.rank].node, 0);
  char *own = rsm_member_scratch(call->world, team, team->pes.rank);
  memcpy(own, elements, count * rsm_type_bytes(type));
  rsm_exchange(call, team, collective->message, NULL);
  if (team->pes.rank == leader)
    reduce_own_node(call, team, reduction, count);
  rsm_exchange(call, team, collective->message, NULL);
  const char *partials = rsm_member_scratch(call->world, team, leader) + HALF_SCRATCH;
  for (int node = 0; node < team->nodes; ++node)
    rsm_reduce_elements(rsm_reduction_of_partials(reduction), own,
                        partials + (size_t)node * count * rsm_partial_bytes(type), count,
                        node == 0);
  rsm_finish_partials(reduction, own, count);
  memcpy(elements, own, count * rsm_type_bytes(type));
}

void rsm_host_reduce(const struct rsm_host_collective *collective) {
  const struct rsm_team *team = collective->team;
  const struct rsm_collective_task *task = &collective->task;
  const struct rsm_buffers *buffers = &collective->buffers;
  int type = RSM_REDUCTION_TYPE(task->reduction);
  size_t size = rsm_type_bytes(type);
  char *elements = rsm_allocate(buffers->source_bytes, 1);
  rsm_copy(collective->call, elements, task->source, buffers->source_bytes);
  size_t count = buffers->source_bytes / size;
  size_t most = HALF_SCRATCH / rsm_partial_bytes(type) / (size_t)team->nodes;
  for (size_t first = 0; first < count; first += most)
    reduce_chunk(collective, elements + first * size, count - first < most ? count - first : most);
  /* A leader that has returned may give its scratch to a new team, so all must have read it. */
  rsm_exchange(collective->call, team, collective->message, NULL);
  size_t block = task->operation == RSM_OP_REDUCE_SCATTER ? (size_t)team->pes.rank : 0;
  rsm_copy(collective->call, task->dest, elements + block * buffers->block_bytes,
           buffers->block_bytes);
  free(elements);
}
