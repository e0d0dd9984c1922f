/* The exchange: the host's barrier, in which members also compare their arguments and send each
 * other one number. Every collective host call is made of exchanges. They use host memory only, so
 * they work while kernels fill the device.
 *
 * Each PE has a control area, with a channel for each team slot and a last one for active sets:
 *
 *   control area    | channel 0 | channel 1 | ...                              |
 *   a channel       | scratch, 64 KiB | inbox for PE 0 | inbox for PE 1 | ...  |
 *   an inbox        | control slot 0 | control slot 1 | counts of messages sent and received |
 *   a control slot  | sequence number | control message                        |
 *
 * A member first completes its earlier operations. Then, in round r, it sends to the members that
 * are i * 8^r ranks ahead, for i from 1 to 7, and hears from those as far behind:
 *
 *   1. For each receiver, it raises its count of messages sent, n. It writes the message and then n
 *      to control slot n % 2 of the receiver's inbox for the sender.
 *   2. For each sender, it polls its own inbox for the next number, and compares the two messages.
 *
 * A message carries the lowest and the highest number that its sender has heard of. If a caller
 * needs each member's number, and those differ, a further round has all members send to all.
 *
 * A sender can be at most one exchange ahead, so two control slots are enough. Data that does not
 * fit a message goes through the scratch, between two exchanges. */
#pragma once

#include <rocshmem/detail/team/team_abi.h>

#include "diag/problem.h"

enum { RSM_CONTROL_ARGUMENTS = 5, RSM_SCRATCH_BYTES = 64 << 10 };

struct rsm_control_message {
  int64_t operation;
  int64_t arguments[RSM_CONTROL_ARGUMENTS]; /* on which all members must agree */
  int64_t own;                              /* which may differ between members */
};

/* The host's view of a team. */
struct rsm_team {
  struct rsm_pe_range pes;
  int slot;          /* It selects the team's area and channel on this PE. */
  int record;        /* the index in the kernels' table of teams, which handles and contexts hold */
  int *member_slots; /* by rank, or null if all members have the same slot */
  struct rsm_node_table *node_table;
  struct rsm_order *order; /* of its stream calls */
  char **member_areas;     /* the table on the device */
  struct rsm_protocol_limits limits;
  int nodes;
  bool spans_devices;
};

/* This is also the number of the active sets' channel. */
static inline int rsm_team_slots(const struct rsm_world *world) {
  return RSM_FIRST_USER_SLOT + (int)world->config.max_teams.value;
}

static inline int rsm_member_slot(const struct rsm_team *team, int rank) {
  return team->member_slots ? team->member_slots[rank] : team->slot;
}

size_t rsm_control_bytes(const struct rsm_world *world);

/* A channel serves one thread at a time: acquiring it ends the job if another thread has it. Calls
 * on the same channel nest, so a call of several exchanges can hold its channel throughout. */
void rsm_acquire_channel(const struct rsm_call *call, int channel);
void rsm_release_channel(const struct rsm_world *world, int channel);

/* Empties a channel's inboxes for a new team. */
void rsm_clear_channel(const struct rsm_world *world, int channel);

/* Gives a member's scratch for this team, as a pointer or an unmapped address. */
char *rsm_member_scratch(const struct rsm_world *world, const struct rsm_team *team, int rank);

/* What an exchange gives in a world that has failed. */
enum { RSM_FAILED_EXCHANGE = -INT_MAX };

/* Makes one exchange. It fails the job if a member made another call, or gave other arguments. It
 * fills `owns`, unless that is null, with each member's `own`, and gives the lowest of them. */
int64_t rsm_exchange(const struct rsm_call *call, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns);

/* The same in one round, in which all members send to all. Members then meet, and report their
 * disagreement, even if they differ on who else is in the team. */
int64_t rsm_exchange_with_all(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_control_message message, int64_t *owns);

/* An exchange after which every member refuses the call if any does. `status` comes from the
 * caller's own checks, which have printed their reason. `message.own` must not be negative. */
rsm_status rsm_refuse_together(const struct rsm_call *call, const struct rsm_team *team,
                               struct rsm_control_message message, rsm_status status,
                               int64_t *owns);

/* Gathers a record from every member, in two exchanges for each RSM_SCRATCH_BYTES of the array. The
 * caller frees the array. It is incomplete if the world has failed. */
void *rsm_gather_records(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes);

/* Gives true if `fine` is true on every member. */
static inline bool rsm_all_fine(const struct rsm_call *call, const struct rsm_team *team,
                                struct rsm_control_message message, bool fine) {
  message.own = fine;
  return rsm_exchange(call, team, message, NULL) > 0;
}

/* Gives the highest `value` of any member. */
static inline int64_t rsm_highest(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_control_message message, int64_t value) {
  message.own = -value;
  return -rsm_exchange(call, team, message, NULL);
}

/* Gives true if all members have the same `value`. */
static inline bool rsm_all_equal(const struct rsm_call *call, const struct rsm_team *team,
                                 struct rsm_control_message message, int64_t value) {
  message.own = value;
  return rsm_all_fine(call, team, message, rsm_exchange(call, team, message, NULL) == value);
}
