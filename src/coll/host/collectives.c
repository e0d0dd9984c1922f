#include "coll/host/collectives.h"
#include "diag/problem.h"

#include <stdlib.h>
#include <string.h>

#include "coll/arguments.h"
#include "coll/host/arithmetic.h"
#include "diag/inspection.h"
#include "rma/host.h"
#include "rma/route.h"

enum { OFFSET_BITS = 48 };

/* Enters the call, and fills `dests`, unless null, with each member's region and offset. If any
 * member's arguments are bad, all refuse. */
static rsm_status enter(const struct rsm_call *call, const struct rsm_team *team,
                        struct rsm_control_message message, struct rsm_buffers found,
                        int64_t *dests) {
  rsm_status status = rsm_reject(call, found.problem);
  message.own =
      status != RSM_OK ? -1 : (int64_t)(found.dest.region << OFFSET_BITS | found.dest.offset);
  if (rsm_exchange(call, team, message, dests) >= 0 || status != RSM_OK)
    return status;
  return rsm_reject(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0));
}

static char *locate_dest(struct rsm_world *world, int64_t dest, int pe) {
  size_t offset = (size_t)dest & (((size_t)1 << OFFSET_BITS) - 1);
  return rsm_region_copies(world, (size_t)dest >> OFFSET_BITS)[pe] + offset;
}

/* The root reaches its own host and the other hosts' leaders, and they the rest. */
static void spread(const struct rsm_call *call, const struct rsm_team *team,
                   struct rsm_control_message message, struct rsm_collective_task task,
                   const int64_t *dests, size_t bytes) {
  const struct rsm_node_table *places = team->places;
  int own = team->shape.rank;
  for (int hop = 0; hop < (team->nodes > 1 ? 2 : 1); ++hop) {
    for (int rank = 0; rank < team->shape.size; ++rank) {
      int leader = rsm_node_member(places, places[rank].node, 0);
      bool direct = rank == leader || places[rank].node == places[task.root].node;
      const void *source = hop == 0 ? task.source : task.dest;
      int pe = rsm_world_pe(team->shape, rank);
      if (direct == (hop == 0) && own == (direct ? task.root : leader) &&
          (rank != own || source != task.dest))
        rsm_route_put(call, locate_dest(call->world, dests[rank], pe), pe, source,
                      rsm_one_row(bytes));
    }
    rsm_exchange(call, team, message, NULL);
  }
}

rsm_status rsm_host_broadcast(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, size_t element_bytes) {
  int64_t started = rsm_start_timing(call->world);
  struct rsm_buffers found = rsm_check_arguments(call, team, &task, element_bytes);
  if (team->shape.size == 0)
    return rsm_reject(call, found.problem);
  const struct rsm_control_message message = {
      RSM_OP_BROADCAST, {task.count, (int64_t)element_bytes, task.root}, 0};
  int64_t *dests = rsm_allocate((size_t)team->shape.size, sizeof *dests);
  rsm_occupy_channel(call, team->slot);
  rsm_status status = enter(call, team, message, found, dests);
  if (status == RSM_OK && task.count > 0)
    spread(call, team, message, task, dests, found.block_bytes);
  rsm_vacate_channel(call->world, team->slot);
  free(dests);
  if (status == RSM_OK)
    rsm_count_call(call, RSM_OP_BROADCAST, 0, found.source_bytes, started);
  return status;
}

/* A parcel holds its member's operands, and then on a leader each host's running results. */
enum { HALF_SCRATCH = RSM_SCRATCH_BYTES / 2 };

static void reduce_own_node(const struct rsm_call *call, const struct rsm_team *team, int reduction,
                            size_t count) {
  const struct rsm_world *world = call->world;
  int own = team->places[team->shape.rank].node;
  size_t bytes = count * rsm_partial_bytes(RSM_REDUCTION_TYPE(reduction));
  size_t place = HALF_SCRATCH + (size_t)own * bytes;
  char *results = rsm_member_scratch(world, team, team->shape.rank) + place;
  for (int index = 0; index < rsm_node_size(team->places, own); ++index)
    rsm_reduce_elements(reduction, results,
                        rsm_member_scratch(world, team, rsm_node_member(team->places, own, index)),
                        count, index == 0);
  for (int node = 0; node < team->nodes; ++node) {
    int leader = rsm_node_member(team->places, node, 0);
    if (node != own)
      rsm_route_put(call, rsm_member_scratch(world, team, leader) + place,
                    rsm_world_pe(team->shape, leader), results, rsm_one_row(bytes));
  }
}

/* Replaces `count` elements with their reduction, in the same order as a kernel's. */
static void reduce_chunk(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_control_message message, int reduction, char *elements,
                         size_t count) {
  int type = RSM_REDUCTION_TYPE(reduction);
  int leader = rsm_node_member(team->places, team->places[team->shape.rank].node, 0);
  char *own = rsm_member_scratch(call->world, team, team->shape.rank);
  memcpy(own, elements, count * rsm_type_bytes(type));
  rsm_exchange(call, team, message, NULL);
  if (team->shape.rank == leader)
    reduce_own_node(call, team, reduction, count);
  rsm_exchange(call, team, message, NULL);
  const char *arrivals = rsm_member_scratch(call->world, team, leader) + HALF_SCRATCH;
  for (int node = 0; node < team->nodes; ++node)
    rsm_reduce_elements(rsm_reduction_of_partials(reduction), own,
                        arrivals + (size_t)node * count * rsm_partial_bytes(type), count,
                        node == 0);
  rsm_finish_partials(reduction, own, count);
  memcpy(elements, own, count * rsm_type_bytes(type));
}

static void reduce_chunks(const struct rsm_call *call, const struct rsm_team *team,
                          struct rsm_control_message message, struct rsm_collective_task task,
                          struct rsm_buffers found) {
  int type = RSM_REDUCTION_TYPE(task.reduction);
  size_t size = rsm_type_bytes(type);
  bool scatters = task.operation == RSM_OP_REDUCE_SCATTER;
  char *elements = rsm_allocate(found.source_bytes, 1);
  rsm_copy(call, elements, task.source, found.source_bytes);
  size_t count = found.source_bytes / size;
  size_t most = HALF_SCRATCH / rsm_partial_bytes(type) / (size_t)team->nodes;
  for (size_t first = 0; first < count; first += most)
    reduce_chunk(call, team, message, task.reduction, elements + first * size,
                 count - first < most ? count - first : most);
  /* Once it has left, a leader may give its parcel to a new team. */
  rsm_exchange(call, team, message, NULL);
  rsm_copy(call, task.dest,
           elements + (scatters ? (size_t)team->shape.rank * found.block_bytes : 0),
           found.block_bytes);
  free(elements);
}

rsm_status rsm_host_reduce(const struct rsm_call *call, const struct rsm_team *team,
                           struct rsm_collective_task task) {
  const struct rsm_control_message message = {task.operation, {task.count, task.reduction}, 0};
  int64_t started = rsm_start_timing(call->world);
  struct rsm_buffers found =
      rsm_check_arguments(call, team, &task, rsm_type_bytes(RSM_REDUCTION_TYPE(task.reduction)));
  if (team->shape.size == 0)
    return rsm_reject(call, found.problem);
  rsm_occupy_channel(call, team->slot);
  rsm_status status = enter(call, team, message, found, NULL);
  if (status == RSM_OK && task.count > 0)
    reduce_chunks(call, team, message, task, found);
  rsm_vacate_channel(call->world, team->slot);
  if (status == RSM_OK)
    rsm_count_call(call, task.operation, 0, found.source_bytes, started);
  return status;
}
