/* The watchdog: a thread in each world that prints what kernels report, keeps the clock that waits
 * read, times long waits out, and handles the other PEs' notices. */
#pragma once

#include "world/world.h"

/* Sets the clock and the limit that waits read. Call it before a transport starts threads. */
void rsm_watchdog_prepare(struct rsm_world *world);

rsm_status rsm_watchdog_start(struct rsm_world *world, const char *call_name);

/* From now on, a link that closes may mean that its PE has finalized. That is then an error only if
 * it strands a wait. */
void rsm_watchdog_expect_departures(struct rsm_world *world);

/* Prints what is still pending, and joins the thread. Does nothing if there is no watchdog. */
void rsm_watchdog_stop(struct rsm_world *world);
