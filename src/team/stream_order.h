/* Where a team's last stream collective went. coll/stream/order.h puts the next one behind it. */
#pragma once

#include "rma/timelines.h"
#include <pthread.h>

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

/* True for one team of the process: the first to ask, until its order is finished. */
bool rsm_is_favoured(const struct rsm_order *order);

/* Waits for the team's queued calls, and readies the order for another team. */
void rsm_order_finish(const struct rsm_call *call, struct rsm_order *order);

void rsm_order_close(struct rsm_order *order);
