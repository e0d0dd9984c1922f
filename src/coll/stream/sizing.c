/* Sizes a stream collective's grid for the protocol that it is expected to take. Only the device
 * knows that for sure, but every protocol works with any grid. */
#include "coll/stream/sizing.h"

#include <rocshmem/detail/coll/arguments_abi.h>
#include <stdlib.h>

#include "coll/stream/launch.h"
#include "heap/heap.h"
#include "rma/host.h"
#include "team/scratch.h"
#include "team/stream_order.h"

static unsigned knob(const char *name, unsigned usual) {
  const char *t = getenv(name);
  return t ? (unsigned)atoi(t) : usual;
}

static unsigned at_most(size_t wanted, unsigned most) {
  return wanted < 1 ? 1 : wanted < most ? (unsigned)wanted : most;
}

static struct rsm_ll_plan plan_ll(const struct rsm_world *world, const struct rsm_team *team,
                                  const struct rsm_collective_task *task, size_t bytes) {
  const struct rsm_ll_call call = {team->limits,    (unsigned)rsm_full_slab_bytes(world),
                                   team->pes.size,  team->pes.rank,
                                   task->operation, task->root,
                                   bytes,           task->row_bytes};
  return rsm_plan_ll(call, team->member_areas, (uintptr_t)task->dest | (uintptr_t)task->source);
}

/* A lane for each column, or with RMSNorm a workgroup for each row; see protocol/grid_ll.hpp. */
static size_t ll_workgroups(const struct rsm_collective_task *task) {
  const unsigned lanes = knob("K_COLS", rsm_collective_threads(RSM_NODE_KERNEL, task->operation));
  if (task->plan.protocol == RSM_SMALL_LL && !task->plan.is_whole && !rsm_reduces(task->operation))
    return 1; /* A workgroup's own protocol is the quickest for these. */
  return task->row_bytes != 0 ? task->plan.rows : (task->plan.columns + lanes - 1) / lanes;
}

/* Gives the workgroups that a large call needs even if some member is late. */
static unsigned needed_workgroups(const struct rsm_world *world,
                                  const struct rsm_collective_task *task, int members, size_t bytes,
                                  unsigned most) {
  /* Only the device knows an alltoallv's lengths, so what is known of its buffers bounds its grid.
   */
  if (task->operation == RSM_OP_ALLTOALLV) {
    const size_t dest_room =
        task->is_packed ? task->capacity : rsm_heap_room_after(world, task->dest);
    const size_t source_room = rsm_heap_room_after(world, task->source);
    most = rsm_workgroups_for(dest_room > source_room ? dest_room : source_room, most);
  }
  /* Plain moves measure faster with a quarter of the resident workgroups than with a third. */
  most -= rsm_reduces(task->operation) ? 0 : (most + 2) / 4;
  if (task->operation == RSM_OP_ALLTOALLV)
    return most;
  const bool has_blocks = rsm_blocks_of(task->operation) != RSM_NO_BLOCKS;
  return rsm_workgroups_for(bytes * (has_blocks ? (size_t)members : 1) * 32 / knob("K_KIB", 32),
                            most);
}

/* Gives the workgroups that a large call can keep busy. A reduction gains from more than it needs,
 * as long as each wave has many pieces. A plain move gets slower, so for a move this is 0. */
static size_t useful_workgroups(const struct rsm_collective_task *task, int members, size_t bytes) {
  enum { MANY_PIECES = 4 * RSM_FEW_PIECES };
  const size_t own_bytes = !rsm_reduces(task->operation)              ? 0
                           : task->operation == RSM_OP_REDUCE_SCATTER ? bytes
                                                                      : bytes / (size_t)members;
  return own_bytes / RSM_PIECE_LANE_BYTES /
         rsm_collective_threads(RSM_NODE_KERNEL, task->operation) / knob("K_MANY", MANY_PIECES);
}

/* A link between devices is full long before a device's memory is, and every further workgroup only
 * polls, and takes a compute unit from the program. */
static unsigned grid_limit(const struct rsm_world *world, const struct rsm_team *team) {
  const unsigned asked = (unsigned)world->config.collective_cus.value;
  const unsigned limit = asked != 0 ? asked : team->spans_devices ? RSM_LINK_WORKGROUPS : UINT_MAX;
  return at_most(limit, 2 * world->collectives->most_workgroups);
}

static enum rsm_collective_kernel kernel_for(const struct rsm_team *team,
                                             const struct rsm_collective_task *task) {
  const bool has_own_way = task->operation == RSM_OP_BARRIER || task->operation == RSM_OP_ALLTOALLV;
  if (task->count == 0 && !has_own_way)
    return RSM_EMPTY_CALL_KERNEL;
  if (task->row_bytes != 0)
    return RSM_NORM_KERNEL;
  return team->nodes > 1 && !has_own_way ? RSM_MULTINODE_KERNEL : RSM_NODE_KERNEL;
}

struct rsm_collective_grid rsm_choose_grid(const struct rsm_world *world,
                                           const struct rsm_team *team,
                                           struct rsm_collective_task *task) {
  const struct rsm_collective_limits *limits = world->collectives;
  struct rsm_collective_grid grid = {kernel_for(team, task), 1, true, true};
  task->reserved_workgroups = 1;
  task->residency = limits->residency;
  task->spans_nodes = team->nodes > 1;
  if (task->operation != RSM_OP_ALLTOALLV && (task->count == 0 || task->spans_nodes))
    return grid;

  const int members = team->pes.size;
  const size_t bytes = (size_t)task->count * rsm_counted_bytes(task);
  if (task->operation != RSM_OP_ALLTOALLV)
    task->plan = plan_ll(world, team, task, bytes);
  const bool is_large = task->plan.protocol == RSM_LARGE;
  const unsigned limit = grid_limit(world, team);
  const unsigned most = at_most(limits->most_workgroups, limit);
  const unsigned needed = is_large
                              ? needed_workgroups(world, task, members, bytes, knob("K_MOST", most))
                              : at_most(ll_workgroups(task), knob("K_LLMOST", most));
  const unsigned useful = is_large ? at_most(useful_workgroups(task, members, bytes), limit) : 1;
  grid.workgroups = useful > needed ? useful : needed;
  grid.may_start_early = useful <= needed && knob("K_EARLY", 1);
  if (grid.workgroups > 1) {
    /* Taking a residency slot costs round trips to memory, which a reservation saves. A small call
     * is quicker in a smaller grid that needs none. */
    const unsigned reserved = rsm_reserve_workgroups(team->order, is_large ? needed : 2 * needed,
                                                     knob("K_BUDGET", limits->most_workgroups));
    task->reserved_workgroups = at_most(reserved, needed);
    if (!is_large && 4 * task->reserved_workgroups >= needed)
      grid.workgroups = task->reserved_workgroups;
  }
  if (!is_large) {
    const bool in_rows = task->row_bytes != 0;
    task->plan.share = rsm_ll_share(&task->plan, in_rows, grid.workgroups);
    grid.workgroups = ((in_rows ? task->plan.rows : task->plan.columns) + task->plan.share - 1) /
                      task->plan.share;
    if (!knob("K_ADMIT", 1))
      task->plan.admits = 0;
  }
  grid.is_light =
      grid.workgroups == 1 ||
      (rsm_reserve_workgroups(team->order, 0, 0) >= 2 * grid.workgroups && knob("K_LIGHT", 1));
  return grid;
}
