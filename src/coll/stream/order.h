/* Makes a team's stream collectives run in the order in which the host made them.
 *
 * Calls on one stream are in order already, and cost nothing here. When the stream changes, a small
 * kernel there, the gate, waits for the last call's mark. A gate takes room on the device, so for
 * a while the team's calls then record an event, which serves the next change.
 *
 * Only the runtime knows when a graph is launched, so a graph waits for that event before its first
 * call, and records it after its last. Once a team has been captured, all its calls do so. */
#pragma once

#include <pthread.h>

#include "coll/stream/kernels.h"
#include "team/stream_order.h"

/* The job's device must be current. */
hipError_t rsm_launch_in_order(const struct rsm_call *call, struct rsm_order *order,
                               struct rsm_collective_task task, struct rsm_collective_grid grid,
                               hipStream_t stream);
