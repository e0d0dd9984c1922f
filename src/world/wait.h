/* The one loop in which the host waits for other PEs. wait.hpp has the kernels' loop.
 *
 *   for (struct rsm_waiter waiter = {0}; !ready();)
 *     RSM_TRY(rsm_pause(call, &waiter, awaited));
 */
#pragma once

#include "world/world.h"

struct rsm_waiter {
  uint32_t since_ms; /* by the watchdog's clock; 0 before the first pause */
  uint32_t answered; /* the last hang query that needs no further answer */
  int64_t since_us;  /* by rsm_now_us() */
};

/* Yields or sleeps. It tells the watchdog if the wait is overdue, and answers a hang query with
 * `awaited`. It fails, with no message, if the world has: the caller must then stop waiting. */
__attribute__((warn_unused_result)) rsm_status rsm_pause(const struct rsm_call *call,
                                                         struct rsm_waiter *waiter,
                                                         struct rsm_problem awaited);
