/* The thread that prints what kernels report, times waits out, and notices another PE's end. */
#pragma once

#include "world/world.h"

/* Sets the clock and the limit that waits read. It comes before a transport starts its threads. */
void rsm_watchdog_prepare(struct rsm_world *world);

rsm_status rsm_watchdog_start(struct rsm_world *world, const char *call_name);

/* From now on a peer's closed connection may be its finalize: an error only after a long wait. */
void rsm_watchdog_expect_departures(struct rsm_world *world);

/* Prints what is still pending. Does nothing if there is no watchdog. */
void rsm_watchdog_stop(struct rsm_world *world);
