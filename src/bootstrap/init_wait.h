/* A wait for other PEs in init, where no watchdog runs yet. It says whom it waits for on SIGUSR1,
 * and once when it has lasted long. */
#pragma once

#include <stdbool.h>

#include "base/variables.h"

enum { RSM_INIT_TICK_MS = 100 };

struct rsm_init_wait {
  const char *call;
  int64_t since, warn_at, deadline; /* in rsm_now_ms() */
  unsigned signals_heard;
  bool has_warned;
};

struct rsm_init_wait rsm_begin_init_wait(const struct rsm_config *config, int64_t deadline,
                                         const char *call_name);

/* Makes the report, if one is due. */
void rsm_mind_init_wait(struct rsm_init_wait *wait, const char *whom);

/* Returns when the socket has something to read, or at the deadline. */
void rsm_await_in_init(struct rsm_init_wait *wait, int socket, const char *whom);

/* For the hub, where `present` has a bit for each PE that has answered. It calls the first every
 * tick, and the second if it gives up. */
void rsm_mind_late_pes(struct rsm_init_wait *wait, int n_pes, const uint8_t *present);
void rsm_blame_late_pes(const struct rsm_init_wait *wait, int n_pes, const uint8_t *present);
