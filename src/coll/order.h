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

#include "coll/kernels.h"
#include "rma/timelines.h"

/* A team's calls so far in one capture. */
struct rsm_capture {
  unsigned long long id;
  hipStream_t stream;
  pthread_t thread; /* which tells per-thread streams apart */
  hipGraphNode_t last_call, record;
};

/* Captures that take turns at adding calls on one team. */
enum { RSM_OPEN_CAPTURES = 8 };

struct rsm_order {
  pthread_mutex_t lock;
  struct rsm_mark last; /* outside graphs */
  uint64_t last_stream;
  bool last_is_recorded;
  unsigned calls_to_record;
  hipEvent_t event;   /* It outlives its team, since a graph may. */
  hipStream_t stream; /* for a gate that must not become part of a graph */
  unsigned capture_count;
  struct rsm_capture captures[RSM_OPEN_CAPTURES];
};

/* The job's device must be current. */
hipError_t rsm_launch_in_order(const struct rsm_caller *caller, struct rsm_order *order,
                               struct rsm_collective_task task, struct rsm_collective_grid grid,
                               hipStream_t stream);

/* True for one team of the process: the first to ask, until its order is finished. */
bool rsm_is_favoured(const struct rsm_order *order);

/* Waits for the team's queued calls, and readies the order for another team. */
void rsm_order_finish(const struct rsm_caller *caller, struct rsm_order *order);

void rsm_order_close(struct rsm_order *order);
