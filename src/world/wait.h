/* The one loop in which the host waits for other PEs. wait.hpp has the kernels'. */
#pragma once

#include "world/world.h"

/* The host's one wait loop:
 * `for (struct rsm_waiter w = {0}; !ready();) rsm_pause(caller, &w, awaited);` */
struct rsm_waiter {
  uint32_t since_ms, answered;
  int64_t since_us;
};

void rsm_pause(const struct rsm_call *call, struct rsm_waiter *waiter, struct rsm_problem awaited);
