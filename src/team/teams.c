/* Creates, splits and destroys teams. */
#include "team/teams.h"

#include <stdlib.h>
#include <sys/param.h>

#include "rma/host.h"
#include "team/scratch.h"
#include "team/stream_order.h"
#include "world/device.h"
#include "world/failure.h"

static size_t areas_bytes(const struct rsm_world *world) {
  const size_t bytes = (size_t)rsm_team_slots(world) * rsm_team_area_bytes(world->n_pes);
  return (bytes + RSM_SCRATCH_GRAIN - 1) / RSM_SCRATCH_GRAIN * RSM_SCRATCH_GRAIN;
}

size_t rsm_team_memory_bytes(const struct rsm_world *world) {
  return areas_bytes(world) + rsm_scratch_pool_bytes(world);
}

static char *area_of(const struct rsm_world *world, int pe, int slot) {
  return world->memories[pe] + (size_t)slot * rsm_team_area_bytes(world->n_pes);
}

void rsm_group_by_node(const struct rsm_world *world, struct rsm_team *team) {
  int size = team->pes.size;
  struct rsm_node_table *table = team->node_table = rsm_allocate((size_t)size + 1, sizeof *table);
  /* By the lowest PE of a node: that node's number in the team plus one, or 0. */
  int *numbers = rsm_allocate((size_t)world->n_pes, sizeof *numbers);
  team->nodes = 0;
  for (int rank = 0; rank < size; ++rank) {
    int *number = &numbers[world->leaders[rsm_world_pe(team->pes, rank)]];
    if (*number == 0)
      *number = ++team->nodes;
    table[rank].node = (uint16_t)(*number - 1);
  }
  free(numbers);
  uint16_t row = 0;
  for (int node = 0; node < team->nodes; ++node) {
    for (int rank = 0; rank < size; ++rank)
      if (table[rank].node == node) {
        table[rank].row = row;
        table[row++].member = (uint16_t)rank;
      }
    table[node + 1].first = row;
  }
}

/* Completes the team, and copies its tables and its record to the device. */
static void publish(const struct rsm_call *call, struct rsm_team *team) {
  team->order = &call->world->teams->orders[team->slot];
  const struct rsm_world *world = call->world;
  int size = team->pes.size;
  rsm_group_by_node(world, team);
  rsm_set_protocol_limits(world, team);
  char **areas = (char **)rsm_allocate((size_t)size, sizeof *areas);
  for (int rank = 0; rank < size; ++rank)
    areas[rank] = area_of(world, rsm_world_pe(team->pes, rank), rsm_member_slot(team, rank));
  char **table = team->member_areas =
      (char **)(areas[team->pes.rank] + rsm_member_table_offset(size));
  rsm_copy(call, (void *)table, (const void *)areas, (size_t)size * sizeof *areas);
  rsm_copy(call, (void *)(table + size), team->node_table,
           ((size_t)size + 1) * sizeof *team->node_table);
  free((void *)areas);
  int smallest_node = size;
  int largest_node = 0;
  for (int node = 0; node < team->nodes; ++node) {
    smallest_node = MIN(smallest_node, rsm_node_size(team->node_table, node));
    largest_node = MAX(largest_node, rsm_node_size(team->node_table, node));
  }
  const struct rsm_device_team record = {
      .pes = team->pes,
      .member_areas = table,
      .ll_member_bytes = team->nodes > 1 ? 0 : (uint32_t)rsm_ll_member_bytes(size),
      .scratch.opened_at = 0 - (uint64_t)UINT32_MAX, /* so long ago that it is due */
      .limits = team->limits,
      .nodes = (uint32_t)team->nodes,
      .smallest_node = (uint16_t)smallest_node,
      .largest_node = (uint16_t)largest_node,
      .first_slot = (uint32_t)rsm_member_slot(team, 0)};
  rsm_copy(call, &world->on_device->teams[team->record], &record, sizeof record);
}

/* Gives the shared team's members. Those of any team are evenly spaced, so if the mapped PEs are
 * not, the team holds only the caller. */
static struct rsm_pe_range mapped_pes(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  struct rsm_pe_range pes = {0, 1, world->leaders[world->pe], 1};
  for (int pe = pes.start + 1; pe < world->n_pes; ++pe) {
    if (!rsm_is_mapped(world, pe))
      continue;
    if (pes.size == 1)
      pes.stride = pe - pes.start;
    if (pe != rsm_world_pe(pes, pes.size++)) {
      rsm_log(RSM_INFO, call->name,
              "this node's PEs are not evenly spaced, so each has a shared team of its own.");
      return (struct rsm_pe_range){0, 1, world->pe, 1};
    }
  }
  pes.rank = rsm_team_rank(pes, world->pe);
  return pes;
}

void rsm_teams_open(const struct rsm_call *call) {
  struct rsm_teams *teams = call->world->teams;
  const struct rsm_world *world = call->world;
  *teams = (struct rsm_teams){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .active_set_lock = PTHREAD_MUTEX_INITIALIZER,
                              .count = rsm_team_slots(world)};
  teams->slots = rsm_allocate((size_t)teams->count, sizeof *teams->slots);
  teams->orders = rsm_allocate((size_t)teams->count, sizeof *teams->orders);
  for (int slot = 0; slot < teams->count; ++slot)
    teams->orders[slot] = (struct rsm_order){PTHREAD_MUTEX_INITIALIZER, .device = world->device};
  rsm_publish_scratch_pool(call, world->memories[world->pe] + areas_bytes(world));
  teams->slots[RSM_WORLD_SLOT] =
      (struct rsm_team){.pes = {world->pe, world->n_pes, 0, 1}, .slot = RSM_WORLD_SLOT};
  publish(call, &teams->slots[RSM_WORLD_SLOT]);
  if (world->config.disable_ipc.value)
    return;
  teams->slots[RSM_SHARED_SLOT] = (struct rsm_team){
      .pes = mapped_pes(call), .slot = RSM_SHARED_SLOT, .record = RSM_SHARED_SLOT};
  teams->slot_of_record[RSM_SHARED_SLOT] = RSM_SHARED_SLOT;
  publish(call, &teams->slots[RSM_SHARED_SLOT]);
}

static void free_slot(struct rsm_team *team) {
  free(team->member_slots);
  free(team->node_table);
  *team = (struct rsm_team){0};
}

void rsm_teams_close(struct rsm_teams *teams) {
  for (int slot = 0; slot < teams->count; ++slot) {
    free_slot(&teams->slots[slot]);
    rsm_order_close(&teams->orders[slot]);
  }
  free(teams->orders);
  free(teams->slots);
}

const struct rsm_team *rsm_team_of_record(const struct rsm_teams *teams, size_t record) {
  static const struct rsm_team none;
  if (record >= RSM_TEAM_RECORDS ||
      (record != RSM_WORLD_SLOT && teams->slot_of_record[record] == 0))
    return &none;
  return &teams->slots[teams->slot_of_record[record]];
}

static struct rsm_pe_range strided_pes(const struct rsm_world *world, int start, int stride,
                                       int size) {
  struct rsm_pe_range pes = {0, size, start, size == 1 ? 1 : stride};
  pes.rank = rsm_team_rank(pes, world->pe);
  return pes;
}

struct rsm_team rsm_active_set(const struct rsm_world *world, int start, int stride, int size) {
  return (struct rsm_team){.pes = strided_pes(world, start, stride, size),
                           .slot = rsm_team_slots(world)};
}

/* Gives -1 if no slot is free. It clears the slot now, because peers may write to it as soon as
 * they learn its number. */
static int take_slot(const struct rsm_call *call, struct rsm_pe_range pes) {
  struct rsm_teams *teams = call->world->teams;
  pthread_mutex_lock(&teams->lock);
  int slot = RSM_FIRST_USER_SLOT;
  while (slot < teams->count && teams->slots[slot].pes.size > 0)
    ++slot;
  if (slot < teams->count)
    teams->slots[slot].pes = pes;
  pthread_mutex_unlock(&teams->lock);
  if (slot == teams->count)
    return -1;
  const struct rsm_world *world = call->world;
  rsm_zero(call, area_of(world, world->pe, slot), rsm_team_area_bytes(world->n_pes));
  rsm_clear_channel(world, slot);
  return slot;
}

/* The caller holds the lock and a new slot. There are no more slots than records, so one is free.
 */
static int take_record(struct rsm_teams *teams, int slot) {
  int record;
  do {
    record = RSM_FIRST_USER_SLOT + teams->next_record;
    teams->next_record = (teams->next_record + 1) % RSM_MAX_USER_TEAMS;
  } while (teams->slot_of_record[record] != 0);
  teams->slot_of_record[record] = (uint16_t)slot;
  return record;
}

/* Fills `slots` with each new member's slot, and gives false if one has none. The members use their
 * parent's channel, so that threads that split different parents do not get each other's messages.
 * Messages are counted for each pair of PEs, so the parent's other members need take no part. */
static bool exchange_slots(const struct rsm_call *call, const struct rsm_team *parent,
                           struct rsm_pe_range pes, int own_slot, int64_t *slots) {
  struct rsm_team members = {.pes = pes, .slot = parent->slot};
  members.member_slots = rsm_allocate((size_t)pes.size, sizeof *members.member_slots);
  for (int rank = 0; rank < pes.size; ++rank)
    members.member_slots[rank] = rsm_member_slot(parent, rsm_translate_pe(pes, rank, parent->pes));
  const struct rsm_control_message message = {
      RSM_OP_SPLIT, {pes.start, pes.stride, pes.size}, own_slot};
  bool all_have_room = rsm_exchange_with_all(call, &members, message, slots) >= 0;
  free(members.member_slots);
  return all_have_room;
}

static void explain_lack_of_room(const struct rsm_call *call, struct rsm_pe_range pes,
                                 const int64_t *slots) {
  int full = 0;
  while (slots[full] >= 0)
    ++full;
  rsm_log(RSM_ERROR, call->name,
          "PE %d already has %d teams, which is the limit. Destroy one, or raise "
          "ROCSHMEM_MAX_NUM_TEAMS.",
          rsm_world_pe(pes, full), call->world->teams->count - RSM_FIRST_USER_SLOT);
}

static rsm_status create_team(const struct rsm_call *call, const struct rsm_team *parent,
                              struct rsm_pe_range pes, rocshmem_team_t *handle) {
  struct rsm_teams *teams = call->world->teams;
  struct rsm_team team = {.pes = pes, .slot = take_slot(call, pes)};
  int64_t *slots = rsm_allocate((size_t)pes.size, sizeof *slots);
  bool all_have_room = exchange_slots(call, parent, pes, team.slot, slots);
  pthread_mutex_lock(&teams->lock);
  if (all_have_room) {
    team.record = take_record(teams, team.slot);
    team.member_slots = rsm_allocate((size_t)pes.size, sizeof *team.member_slots);
    for (int rank = 0; rank < pes.size; ++rank)
      team.member_slots[rank] = (int)slots[rank];
    publish(call, &team);
    teams->slots[team.slot] = team;
    *handle = RSM_TEAM_HANDLE(team.record);
  } else {
    if (team.slot >= 0)
      free_slot(&teams->slots[team.slot]);
    if (rsm_check_world(call) == RSM_OK)
      explain_lack_of_room(call, pes, slots);
  }
  pthread_mutex_unlock(&teams->lock);
  free(slots);
  return all_have_room ? RSM_OK : RSM_FAILED;
}

rsm_status rsm_check_live_team(const struct rsm_call *call, rocshmem_team_t handle) {
  if (rsm_find_team(call->world->teams, handle)->pes.size > 0)
    return RSM_OK;
  return rsm_reject(call, rsm_describe(RSM_BAD_TEAM, (int64_t)(uintptr_t)handle, 0, 0));
}

rsm_status rsm_split_strided(const struct rsm_call *call, rocshmem_team_t parent, int start,
                             int stride, int size, rocshmem_team_t *team) {
  *team = ROCSHMEM_TEAM_INVALID;
  if (parent == ROCSHMEM_TEAM_INVALID)
    return RSM_OK;
  const struct rsm_team *from = rsm_find_team(call->world->teams, parent);
  RSM_TRY(rsm_check_live_team(call, parent));
  const int64_t last = start + ((int64_t)size - 1) * stride;
  if (size < 1 || (stride == 0 && size > 1) || start < 0 || start >= from->pes.size || last < 0 ||
      last >= from->pes.size)
    return RSM_REFUSE(call->name,
                      "start %d, stride %d and size %d do not fit a parent of %d PEs. The size "
                      "must be at least 1, and each member a different rank of the parent.",
                      start, stride, size, from->pes.size);
  struct rsm_pe_range pes = strided_pes(call->world, rsm_world_pe(from->pes, start),
                                        size == 1 ? 1 : stride * from->pes.stride, size);
  return pes.rank < 0 ? RSM_OK : create_team(call, from, pes, team);
}

rsm_status rsm_split_2d(const struct rsm_call *call, rocshmem_team_t parent, int width,
                        rocshmem_team_t *row, rocshmem_team_t *column) {
  *row = *column = ROCSHMEM_TEAM_INVALID;
  const struct rsm_team *from = rsm_find_team(call->world->teams, parent);
  RSM_TRY(rsm_check_live_team(call, parent));
  const struct rsm_control_message message = {RSM_OP_SPLIT_2D, {width}, 0};
  rsm_exchange(call, from, message, NULL);
  if (width < 1)
    return RSM_REFUSE(call->name, "xrange is %d, but must be at least 1.", width);

  int size = from->pes.size;
  width = width < size ? width : size;
  int x = from->pes.rank % width;
  int row_start = from->pes.rank - x;
  rsm_status status = rsm_split_strided(call, parent, row_start, 1,
                                        size - row_start < width ? size - row_start : width, row);
  if (rsm_split_strided(call, parent, x, width, (size - x + width - 1) / width, column) != RSM_OK)
    status = RSM_FAILED;
  if (rsm_all_fine(call, from, message, status == RSM_OK))
    return RSM_OK;
  rsm_destroy_team(call, *row);
  rsm_destroy_team(call, *column);
  *row = *column = ROCSHMEM_TEAM_INVALID;
  return RSM_FAILED;
}

/* It needs no exchange, because no member leaves a collective while a write to its team area or
 * channel is still on its way. */
void rsm_destroy_team(const struct rsm_call *call, rocshmem_team_t team) {
  struct rsm_teams *teams = call->world->teams;
  size_t record = rsm_team_record(team);
  if (team == ROCSHMEM_TEAM_INVALID || record < RSM_FIRST_USER_SLOT ||
      rsm_check_live_team(call, team) != RSM_OK)
    return;
  rsm_order_finish(call, rsm_find_team(teams, team)->order);
  /* The network may still be reading the last collective's data from the team's memory. */
  if (rsm_find_team(teams, team)->nodes > 1)
    rsm_route_quiet(call, true);
  rsm_release_scratch(call, rsm_find_team(teams, team));
  /* A graph may outlive the team. This sends its small calls to a path that tests the team. */
  const struct rsm_device_team none = {.ll_cleared_at = 0 - (uint64_t)UINT32_MAX};
  rsm_copy(call, &call->world->on_device->teams[record], &none, sizeof none);
  pthread_mutex_lock(&teams->lock);
  free_slot(&teams->slots[teams->slot_of_record[record]]);
  teams->slot_of_record[record] = 0;
  pthread_mutex_unlock(&teams->lock);
}
