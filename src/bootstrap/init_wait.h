/* A wait for other PEs during init, when no watchdog runs yet. It prints whom it waits for on each
 * SIGUSR1, and once as a warning when it has lasted long. */
#pragma once

#include "base/pe_set.h"
#include "base/variables.h"

/* How often a loop that waits should call rsm_init_wait_check. */
enum { RSM_INIT_TICK_MS = 100 };

struct rsm_init_wait {
  const char *call_name;
  int64_t since, warn_at, deadline; /* in rsm_now_ms() */
  unsigned signals_seen;
  bool has_warned;
  /* What a report says that the wait is for. The root, which knows who is late, leaves that null.
   * It sets `n_pes` instead, and a bit in `arrived` for each PE that it no longer waits for. */
  const char *awaited;
  int n_pes;
  uint8_t arrived[RSM_MAX_PES / 8];
};

struct rsm_init_wait rsm_init_wait_begin(const struct rsm_config *config, int64_t deadline,
                                         const char *call_name);

void rsm_init_wait_report(const struct rsm_init_wait *wait, enum rsm_log_level level);

/* Prints a report if one is due. After an abort (base/abort.h), it makes the deadline pass. */
void rsm_init_wait_check(struct rsm_init_wait *wait);

/* Returns when the socket has something to read, or at the deadline. */
void rsm_init_wait_poll(struct rsm_init_wait *wait, int socket, const char *awaited);
