/* What a PE knows of the other PEs' processes: which have left the job, and which are paused, as by
 * a debugger. The system keeps a paused process's connections alive, so it is not taken for dead.
 * But its watchdog answers no ping, which tells it from a process that runs. */
#pragma once

#include <stdatomic.h>

#include "bootstrap/notices.h"

struct rsm_world;

struct rsm_presence {
  _Atomic uint8_t departed[RSM_MAX_PES];
  /* A PE has one ping open at most, so that a long pause does not fill its connection. */
  _Atomic uint8_t pings[RSM_MAX_PES];
  _Atomic int64_t answered_at[RSM_MAX_PES];
  bool is_stuck[RSM_MAX_PES]; /* by its last answer; only for the watchdog's thread */
  atomic_bool has_pings_to_send;
  atomic_bool can_ask; /* There is a watchdog, and a hub. */
  /* A back end whose operations complete in one order for all peers says this for its waits. */
  atomic_bool network_awaits_departed_pe;
};

/* Any thread may call these two. */

bool rsm_has_departed(const struct rsm_world *world, int pe);

/* True unless `pe` has answered lately, or there is no way to ask it. It does not wait, but has the
 * PE pinged for the sake of a later call. */
bool rsm_may_be_paused(struct rsm_world *world, int pe);

/* The rest are for the watchdog's thread. */

void rsm_presence_note_departure(struct rsm_world *world, int pe);
void rsm_presence_ping(struct rsm_world *world);

/* Takes a ping or an answer. `is_stuck` is what this PE answers. */
void rsm_presence_hear(struct rsm_world *world, const struct rsm_notice *notice, bool is_stuck);
