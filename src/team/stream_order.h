/* The record of a team's last stream collective, which lives as long as the team's slot.
 * coll/stream/order.h uses it to put the next collective behind that one, and explains how. */
#pragma once

#include "rma/timelines.h"

/* A team's calls so far in one stream capture. */
struct rsm_capture {
  unsigned long long id;
  hipStream_t stream;
  pthread_t thread; /* which tells per-thread streams apart */
  hipGraphNode_t last_call;
  hipGraphNode_t record; /* the node that records the team's event */
};

/* How many captures can alternate in adding calls on one team. */
enum { RSM_OPEN_CAPTURES = 8 };

struct rsm_order {
  pthread_mutex_t lock;
  int device;
  struct rsm_mark last; /* of the last call outside a graph */
  uint64_t last_stream;
  bool last_is_recorded;    /* `event` stands for that call. */
  unsigned calls_to_record; /* how many more calls will record `event` */
  hipEvent_t event;         /* It outlives its team, since a graph may. */
  hipStream_t stream;       /* for a gate that must not become part of a graph */
  unsigned reserved;        /* workgroups */
  unsigned capture_count;
  struct rsm_capture captures[RSM_OPEN_CAPTURES];
};

/* Raises the team's reservation towards `wanted`, as long as all teams of the process on its device
 * together stay within `budget`, and gives it. Reserved workgroups take no residency slots
 * (coll/stream/residency.h). The team keeps them until its order is finished. */
unsigned rsm_reserve_workgroups(struct rsm_order *order, unsigned wanted, unsigned budget);

/* Whether the team's queued calls, and its graphs' launches, have all ended. It does not wait, and
 * is false while another thread launches. */
bool rsm_order_is_idle(const struct rsm_call *call, struct rsm_order *order);

/* Waits for the team's queued calls, and resets the order for the next team in the slot. */
void rsm_order_finish(const struct rsm_call *call, struct rsm_order *order);

void rsm_order_close(struct rsm_order *order);
