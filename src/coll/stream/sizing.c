/* Sizes a stream collective's grid for the protocol that it is expected to take. Only the device
 * knows that for sure, but every protocol works with any grid. */
#include "coll/stream/sizing.h"

#include <rocshmem/detail/coll/multinode_abi.h>

#include "coll/stream/launch.h"
#include "heap/heap.h"
#include "rma/host.h"
#include "team/scratch.h"
#include "team/stream_order.h"

/* A grid's workgroups. */
struct size {
  unsigned needed; /* even if some member is late */
  unsigned useful; /* at least as many */
};

static unsigned at_most(size_t wanted, unsigned most) {
  return wanted < 1 ? 1 : wanted < most ? (unsigned)wanted : most;
}

/* A short call ends with its busiest compute unit, so all that it uses should have equal work. */
static unsigned evenly(const struct rsm_world *world, unsigned workgroups) {
  const unsigned units = world->collectives->compute_units;
  return workgroups <= units ? workgroups : workgroups / units * units;
}

/* A lane for each column; see protocol/grid_ll.hpp. */
static struct size size_for_ll(const struct rsm_world *world,
                               const struct rsm_collective_task *task, unsigned most) {
  const struct rsm_ll_plan *plan = &task->plan;
  const unsigned lanes = rsm_collective_threads(RSM_NODE_KERNEL, task->operation);
  size_t wanted = (plan->columns + lanes - 1) / lanes;
  /* A workgroup's own protocol is the quickest for a small ragged move. */
  if (plan->protocol == RSM_SMALL_LL && !plan->is_whole && !rsm_reduces(task->operation))
    wanted = 1;
  const unsigned needed = wanted <= most ? at_most(wanted, most) : evenly(world, most);
  return (struct size){needed, needed};
}

/* Plain moves measure faster with a quarter of the resident workgroups than with a third, except
 * where only one member of a pair sends. */
static struct size size_for_move(const struct rsm_world *world,
                                 const struct rsm_collective_task *task, size_t all_bytes,
                                 int members, unsigned most) {
  /* Only the device knows an alltoallv's lengths, so its buffers' room bounds its grid. */
  if (task->operation == RSM_OP_ALLTOALLV) {
    const size_t dest_room =
        task->is_packed ? task->capacity : rsm_heap_room_after(world, task->dest);
    const size_t source_room = rsm_heap_room_after(world, task->source);
    all_bytes = dest_room > source_room ? dest_room : source_room;
  }
  const unsigned third = world->collectives->most_workgroups;
  const unsigned best =
      task->operation == RSM_OP_BROADCAST && members == 2 ? third : third - (third + 2) / 4;
  const unsigned needed = rsm_workgroups_for(all_bytes, at_most(best, most));
  return (struct size){needed, needed};
}

/* A reduction gains from more workgroups than it needs, as long as each wave has several pieces. */
static struct size size_for_reduction(const struct rsm_world *world, size_t all_bytes, int members,
                                      unsigned most, unsigned most_useful) {
  const size_t busy = all_bytes / (size_t)members / RSM_PIECE_LANE_BYTES /
                      RSM_STREAM_REDUCTION_THREADS / RSM_FEW_PIECES;
  const unsigned needed = rsm_workgroups_for(all_bytes, most);
  if (busy > needed)
    return (struct size){needed, at_most(busy, most_useful)};
  return (struct size){evenly(world, needed), evenly(world, needed)};
}

/* `third` is a third of the workgroups that this PE can have resident. */
static struct size choose_size(const struct rsm_world *world, const struct rsm_team *team,
                               const struct rsm_collective_task *task, size_t bytes,
                               unsigned third) {
  /* A link between devices is full long before a device's memory is. Each further workgroup would
   * only poll, and take a compute unit from the program. */
  const unsigned asked = (unsigned)world->config.collective_cus.value;
  const unsigned limit = asked != 0 ? asked : team->spans_devices ? RSM_LINK_WORKGROUPS : UINT_MAX;
  const unsigned most = at_most(third, limit);
  if (task->plan.protocol != RSM_LARGE)
    return size_for_ll(world, task, most);
  const int members = team->pes.size;
  const size_t all_bytes = rsm_all_bytes(task->operation, bytes, members);
  return rsm_reduces(task->operation) ? size_for_reduction(world, all_bytes, members, most,
                                                           at_most(2 * (size_t)third, limit))
                                      : size_for_move(world, task, all_bytes, members, most);
}

static struct rsm_ll_plan plan_ll(const struct rsm_world *world, const struct rsm_team *team,
                                  const struct rsm_collective_task *task, size_t bytes) {
  const unsigned scratch_bytes =
      rsm_counted_bytes(task) <= RSM_PACKET_BYTES ? (unsigned)rsm_full_slab_bytes(world) : 0;
  const struct rsm_ll_call call = {team->limits,    scratch_bytes, team->pes.size, team->pes.rank,
                                   task->operation, task->root,    bytes};
  return rsm_plan_ll(call, team->member_areas, (uintptr_t)task->dest | (uintptr_t)task->source);
}

static enum rsm_collective_kernel kernel_for(const struct rsm_team *team,
                                             const struct rsm_collective_task *task) {
  const bool has_own_way = task->operation == RSM_OP_BARRIER || task->operation == RSM_OP_ALLTOALLV;
  if (task->count == 0 && !has_own_way)
    return RSM_EMPTY_CALL_KERNEL;
  return team->nodes > 1 && !has_own_way ? RSM_MULTINODE_KERNEL : RSM_NODE_KERNEL;
}

/* A workgroup for each channel, as far as the team's reservation goes. */
static unsigned size_across_nodes(const struct rsm_world *world, const struct rsm_team *team,
                                  const struct rsm_collective_task *task, size_t bytes,
                                  unsigned third) {
  const unsigned asked = (unsigned)world->config.collective_cus.value;
  const unsigned wanted =
      at_most(rsm_multinode_channels(rsm_all_bytes(task->operation, bytes, team->pes.size)),
              asked != 0 ? asked : UINT_MAX);
  return wanted == 1 ? 1 : at_most(rsm_reserve_workgroups(team->order, wanted, third), wanted);
}

struct rsm_collective_grid rsm_choose_grid(const struct rsm_world *world,
                                           const struct rsm_team *team,
                                           struct rsm_collective_task *task) {
  const struct rsm_collective_limits *limits = world->collectives;
  const unsigned third = limits->most_workgroups;
  struct rsm_collective_grid grid = {kernel_for(team, task), 1, true, true};
  task->reserved_workgroups = 1;
  task->residency = (struct rsm_residency_slots){limits->taken_slots, third};
  task->spans_nodes = team->nodes > 1;
  const size_t bytes = (size_t)task->count * rsm_counted_bytes(task);
  if (task->operation != RSM_OP_ALLTOALLV) {
    if (task->spans_nodes) {
      grid.workgroups = task->reserved_workgroups =
          size_across_nodes(world, team, task, bytes, third);
      grid.is_light = grid.workgroups == 1;
    }
    if (bytes == 0 || task->spans_nodes)
      return grid;
    task->plan = plan_ll(world, team, task, bytes);
  }
  const bool is_ll = task->plan.protocol != RSM_LARGE;
  const struct size size = choose_size(world, team, task, bytes, third);
  /* Taking a residency slot costs round trips to memory, which a reservation saves. An LL call asks
   * for its successor's workgroups too. It is quicker in a smaller grid than with slots. */
  const unsigned reserved =
      size.useful == 1 ? 1
                       : rsm_reserve_workgroups(team->order, size.needed * (is_ll ? 2 : 1), third);
  task->reserved_workgroups = at_most(reserved, size.needed);
  grid.workgroups = is_ll && 4 * task->reserved_workgroups >= size.needed
                        ? task->reserved_workgroups
                        : size.useful;
  if (is_ll) {
    rsm_divide_ll(&task->plan, grid.workgroups,
                  rsm_collective_threads(grid.kernel, task->operation));
    const unsigned share = task->plan.share;
    grid.workgroups = (task->plan.columns + share - 1) / share;
  }
  grid.may_start_early = grid.workgroups <= size.needed;
  /* RMSNorm's grid, which follows, may be larger than the reservation. */
  grid.is_light = task->row_bytes == 0 && (grid.workgroups == 1 || reserved >= 2 * grid.workgroups);
  return grid;
}

/* A workgroup for each row. None of them waits, so they may fill this PE's part of the device. */
struct rsm_collective_grid rsm_choose_norm_grid(const struct rsm_world *world,
                                                const struct rsm_collective_task *task) {
  const size_t rows = (size_t)task->count * rsm_counted_bytes(task) / task->row_bytes;
  const unsigned third = world->collectives->most_workgroups;
  const unsigned asked = (unsigned)world->config.collective_cus.value;
  return (struct rsm_collective_grid){
      RSM_NORM_KERNEL, at_most(rows, asked != 0 ? asked : 3 * third), rows <= third, false};
}
