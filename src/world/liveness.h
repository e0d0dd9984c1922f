/* What a PE knows of the other PEs' processes: which have left the job, and which are paused, as by
 * a debugger. The operating system keeps a paused process's connections alive, so it is not taken
 * for dead. But its watchdog answers no ping, which tells it from a process that runs.
 *
 *   any thread               watchdog             root           watchdog of `pe`
 *   rsm_may_be_paused(pe)
 *     pings[pe] = to send -> sent ---- PING ----> | --- PING ---> |
 *     reads answered_at[pe]  none <-------------- | <------------ | RUNNING or STUCK
 */
#pragma once

#include <stdatomic.h>

#include "bootstrap/notices.h"

struct rsm_world;

/* A transport's copiers, whose calls the watchdog reports if they do not return. */
enum rsm_watched_copier { RSM_PROXYS_COPIER, RSM_QUIETS_COPIER, RSM_WATCHED_COPIERS };

/* Arrays of RSM_MAX_PES are indexed by PE. */
struct rsm_liveness {
  _Atomic uint8_t departed[RSM_MAX_PES];
  /* At most one ping to a PE is unanswered, so that a long pause does not fill its socket. */
  _Atomic uint8_t pings[RSM_MAX_PES];
  _Atomic int64_t answered_at[RSM_MAX_PES]; /* in rsm_now_ms() */
  bool is_stuck[RSM_MAX_PES];               /* by its last answer; only for the watchdog's thread */
  atomic_bool has_pings_to_send;
  atomic_bool can_ping; /* The watchdog runs, and this PE is the root or is linked to it. */
  /* A transport that completes operations in one order for all peers sets this while it waits for a
   * PE that has left. Waits for other peers cannot end then either. */
  atomic_bool network_awaits_departed_pe;
  _Atomic unsigned copier_calls[RSM_WATCHED_COPIERS]; /* odd during a call */
};

/* The copier's user calls this before each call of it, and again afterwards. */
static inline void rsm_count_copier_call(struct rsm_liveness *liveness,
                                         enum rsm_watched_copier copier) {
  atomic_fetch_add_explicit(&liveness->copier_calls[copier], 1, memory_order_relaxed);
}

/* Any thread may call these two. */

bool rsm_has_departed(const struct rsm_world *world, int pe);

/* False if `pe` has answered a ping recently, or cannot be pinged. It does not wait, but has the
 * watchdog send a ping, whose answer a later call sees. */
bool rsm_may_be_paused(struct rsm_world *world, int pe);

/* The rest are for the watchdog's thread. */

void rsm_liveness_note_departure(struct rsm_world *world, int pe);
void rsm_liveness_send_pings(struct rsm_world *world);

/* Handles a ping or an answer. `is_stuck` is what this PE answers. */
void rsm_liveness_receive(struct rsm_world *world, const struct rsm_notice *notice, bool is_stuck);
