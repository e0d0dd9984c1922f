/* The host's broadcast. In the first hop the root writes to the members on its own node, and to the
 * leaders of the other nodes. In the second, those leaders write to the rest of their nodes. */
#include "coll/host/collectives.h"
#include "rma/host.h"

static void put_to_member(const struct rsm_host_collective *collective, const void *source,
                          int rank) {
  const struct rsm_call *call = collective->call;
  const int pe = rsm_world_pe(collective->team->pes, rank);
  const uint64_t dest = (uint64_t)collective->dests[rank];
  char *region = rsm_region_copies(call->world, rsm_unmapped_region(dest))[pe];
  rsm_route_put(call, region + rsm_unmapped_offset(dest), pe, source,
                rsm_one_row(collective->buffers.block_bytes));
}

void rsm_host_broadcast(const struct rsm_host_collective *collective) {
  const struct rsm_team *team = collective->team;
  const struct rsm_collective_task *task = &collective->task;
  const int own = team->pes.rank;
  for (int hop = 0; hop < (team->nodes > 1 ? 2 : 1); ++hop) {
    const void *source = hop == 0 ? task->source : task->dest;
    for (int rank = 0; rank < team->pes.size; ++rank) {
      const int node = team->node_table[rank].node;
      const int leader = rsm_node_member(team->node_table, node, 0);
      const bool from_root = rank == leader || node == team->node_table[task->root].node;
      if (from_root == (hop == 0) && own == (from_root ? task->root : leader) &&
          (rank != own || source != task->dest))
        put_to_member(collective, source, rank);
    }
    rsm_exchange(collective->call, team, collective->message, NULL);
  }
}
