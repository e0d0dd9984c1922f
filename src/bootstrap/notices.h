/* Notices: the short messages that the PEs of a running job send over their links. Each PE's
 * watchdog receives them. A link that closes without a notice means that its PE has died.
 *
 *   PE 2 -- FAILED --> root -- FAILED --> every other PE
 *
 * A root that leaves a job which goes on first hands its role to a successor, its highest PE:
 *
 *   successor                  old root                  each other PE
 *      | <----- TAKE_OVER ------- |                           |
 *      | -- MOVE (new address) -> | -- MOVE ----------------> |
 *      | <------------------- connects, sends hello --------- |
 *      | <----- MOVED ----------- | <- MOVED, and closes ---- |
 *      | <----- LEFT ------------ |                           |
 *      | -- LEFT -------------------------------------------> |
 *
 * A PE connects to the successor before it closes its old link. So every PE is linked to the rest
 * at all times, and no death goes unseen. */
#pragma once

#include "base/pe_set.h"
#include "bootstrap/links.h"

/* The order matters: code tests for ranges of kinds. */
enum rsm_notice_kind {
  /* These reach every PE. */
  RSM_NOTICE_FAILED, /* `pe` has met `failure`, whose rocshmem_failure_cause_t is `value`. */
  RSM_NOTICE_EXIT,   /* `pe` has called rocshmem_global_exit with the status `value`. */
  RSM_NOTICE_LOST,   /* The link to `pe` has closed, or `pe` is exiting with an error. */
  RSM_NOTICE_LEFT,   /* `pe` is leaving without an error, and without finalizing. */
  RSM_NOTICE_MOVE,   /* `pe` is the new root, at `address`. */

  /* These go only between a PE and the root. See diag/hang_query.h for the last three. */
  RSM_NOTICE_TAKE_OVER,   /* The root is leaving, and the receiver is its successor. */
  RSM_NOTICE_MOVED,       /* `pe` has connected to the successor. */
  RSM_NOTICE_HANG_QUERY,  /* A hang query starts, with the purpose `value`. */
  RSM_NOTICE_ARRIVAL_SET, /* `pes` wait in a collective on the team with the key `value`. */
  RSM_NOTICE_QUERY_DONE,  /* The sender has sent all its arrival sets. */

  /* These go from `pe`, through the root, to the PE `value`. See world/liveness.h. */
  RSM_NOTICE_PING,
  RSM_NOTICE_RUNNING, /* The answer to a ping. */
  RSM_NOTICE_STUCK,   /* The answer of a PE that has been in a wait for long. */
  RSM_NOTICE_KINDS
};

struct rsm_notice {
  int32_t kind, pe, value;
  union {
    uint8_t pes[RSM_MAX_PES / 8]; /* a bit for each */
    union rsm_address address;
    struct {
      int32_t pe; /* as in rocshmem_failure_t */
      char text[RSM_MAX_PES / 8 - sizeof(int32_t)];
    } failure;
  };
};

/* These send to every linked PE, or to one. Any thread may call them, and they do not wait. */
void rsm_links_announce(struct rsm_links *links, int kind, int value);
void rsm_links_send_to_all(struct rsm_links *links, const struct rsm_notice *notice);
void rsm_links_send(struct rsm_links *links, int pe, const struct rsm_notice *notice);

/* Waits up to `milliseconds` for a notice. It also relays the notices that reach every PE, and
 * takes part in handovers. Only one thread at a time may call this or rsm_links_leave. */
bool rsm_links_listen(struct rsm_links *links, int milliseconds, struct rsm_notice *notice);

/* Announces that this PE leaves a job that may go on. A root first hands its role over. */
void rsm_links_leave(struct rsm_links *links);
