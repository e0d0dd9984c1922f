/* Makes a team's stream collectives run in the order in which the host made them.
 * team/stream_order.h holds the state.
 *
 * Calls on one stream are in order already, and cost nothing here. When the stream changes, a small
 * kernel on the new stream, the gate, polls for the last call's mark (rma/timelines.h). A gate
 * takes room on the device, so the team's next few calls each record an event. A change that comes
 * during those calls waits for the event instead.
 *
 *   stream A   [call 1][call 2]                       [wait][call 4][record]
 *                             | mark                     ^ event
 *                             v                          |
 *   stream B            [gate ...][call 3][record] ------+
 *
 * Only the runtime knows when a graph is launched. So a graph waits for the event before its first
 * call, and records it after its last. Once a team has been captured, all its calls do both.
 *
 *   a graph    [wait]-->[call]-->[call]-->[record] */
#pragma once

#include "coll/stream/kernels.h"
#include "team/stream_order.h"

/* One kernel that is about to be launched. */
struct rsm_launch {
  /* Launches it, with `timeline` for count_as_finished(). */
  hipError_t (*start)(const struct rsm_launch *launch, uint64_t *timeline, hipStream_t stream);
  const void *task; /* for `start` */
  unsigned workgroups;
  bool may_start_early; /* as in rsm_collective_grid */
  struct rsm_uses uses;
};

/* The world's device must be current. */
hipError_t rsm_launch_in_order(const struct rsm_call *call, struct rsm_order *order,
                               struct rsm_launch launch, hipStream_t stream);
