/* The host's barrier, in which members also compare their arguments and trade one number. */
#pragma once

#include "diag/problem.h"
#include <rocshmem/detail/team/team_abi.h>

#include "world/world.h"

enum { RSM_CONTROL_ARGUMENTS = 5, RSM_SCRATCH_BYTES = 64 << 10 };

/* What members tell each other in a collective host call. */
struct rsm_control_message {
  int64_t operation;
  int64_t arguments[RSM_CONTROL_ARGUMENTS]; /* which must agree */
  int64_t own;
};

static inline int rsm_team_slots(const struct rsm_world *world) {
  return RSM_FIRST_USER_SLOT + (int)world->config.max_teams.value;
}

static inline int rsm_active_set_channel(const struct rsm_world *world) {
  return rsm_team_slots(world);
}

static inline int rsm_channels(const struct rsm_world *world) { return rsm_team_slots(world) + 1; }

size_t rsm_control_bytes(const struct rsm_world *world);

/* A channel serves one thread at a time. The first ends the job if another has it. A call of
 * several steps holds its channel throughout, and each step occupies the same one again. */
void rsm_occupy_channel(const struct rsm_call *call, int channel);
void rsm_vacate_channel(const struct rsm_world *world, int channel);

/* Letters between two PEs on a pair of channels. Each collects one before it posts the next. */
void rsm_post(const struct rsm_call *call, int channel, int pe, int its_channel,
              const struct rsm_control_message *message);
bool rsm_collect(const struct rsm_world *world, int channel, int pe,
                 struct rsm_control_message *message);
void rsm_clear_channel(const struct rsm_world *world, int channel);

/* A channel's room for data on `pe`: a pointer, or a far address. */
char *rsm_scratch(const struct rsm_world *world, int pe, int channel);

struct rsm_team {
  struct rsm_team_shape shape;
  int slot;
  int record;        /* in the kernels' table, which its handle and its contexts name */
  int *member_slots; /* or null, if all have the same */
  struct rsm_node_table *places;
  struct rsm_order *order; /* of its stream calls */
  int nodes;
};

/* Completes this PE's operations, waits for every member, and ends the job if one made another call
 * or gave other arguments. Fills `owns`, unless null, with each member's `own`, and gives the
 * lowest of them. */
int64_t rsm_exchange(const struct rsm_call *call, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns);

/* Gives every member's record of `bytes`, at most RSM_SCRATCH_BYTES, in an array to free. */
void *rsm_gather_records(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes);

/* True if `fine` is true on every member. */
static inline bool rsm_all_fine(const struct rsm_call *call, const struct rsm_team *team,
                                struct rsm_control_message message, bool fine) {
  message.own = fine;
  return rsm_exchange(call, team, message, NULL) != 0;
}

static inline int64_t rsm_highest(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_control_message message, int64_t value) {
  message.own = -value;
  return -rsm_exchange(call, team, message, NULL);
}

static inline bool rsm_all_equal(const struct rsm_call *call, const struct rsm_team *team,
                                 struct rsm_control_message message, int64_t value) {
  message.own = value;
  return rsm_all_fine(call, team, message, rsm_exchange(call, team, message, NULL) == value);
}

/* Fails on every member if `status` is a failure on any. It adds no message. */
static inline rsm_status rsm_fail_together(const struct rsm_call *call, const struct rsm_team *team,
                                           struct rsm_control_message message, rsm_status status) {
  return rsm_all_fine(call, team, message, status == RSM_OK) ? RSM_OK : RSM_FAILED;
}

/* Has every member refuse a call if any does. `status` is from this one's checks, which say why. */
static inline rsm_status rsm_refuse_together(const struct rsm_call *call,
                                             const struct rsm_team *team,
                                             struct rsm_control_message message,
                                             rsm_status status) {
  if (rsm_all_fine(call, team, message, status == RSM_OK) || status != RSM_OK)
    return status;
  return rsm_reject(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0));
}

static inline int rsm_member_slot(const struct rsm_team *team, int rank) {
  return team->member_slots ? team->member_slots[rank] : team->slot;
}

static inline char *rsm_member_scratch(const struct rsm_world *world, const struct rsm_team *team,
                                       int rank) {
  return rsm_scratch(world, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank));
}
