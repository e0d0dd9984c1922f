/* The thread that prints what kernels report, times waits out, and notices another PE's end. */
#pragma once

#include "core/job.h"

/* Sets the clock and the limit that waits read. It comes before a transport starts its threads. */
void rsm_watchdog_prepare(struct rsm_job *job);

int rsm_watchdog_start(struct rsm_job *job, const char *call);

/* From now on a peer's closed connection may be its finalize: an error only after a long wait. */
void rsm_watchdog_expect_departures(struct rsm_job *job);

/* Prints what is still pending. Does nothing if there is no watchdog. */
void rsm_watchdog_stop(struct rsm_job *job);

/* The host's one wait loop:
 * `for (struct rsm_waiter w = {0}; !ready();) rsm_pause(caller, &w, awaited);` */
struct rsm_waiter {
  uint32_t since_ms, answered;
  int64_t since_us;
};

void rsm_pause(const struct rsm_caller *caller, struct rsm_waiter *waiter,
               struct rsm_problem awaited);
