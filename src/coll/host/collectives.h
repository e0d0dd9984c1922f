/* The data collectives that host code makes and waits for: broadcast.c and reduce.c. They use
 * copies and exchanges (team/control.h), and no kernel. So they work beside a kernel's collective
 * on the same team, and while kernels fill the device. The host's barrier is a single exchange. */
#pragma once

#include "coll/arguments.h"

/* Runs a broadcast, an allreduce or a reduce-scatter. `task.count` counts elements of
 * `element_bytes`. If any member's arguments are bad, all refuse. */
rsm_status rsm_collective_on_host(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_collective_task task, size_t element_bytes);

/* A call that is not empty, and that all members have entered with good arguments. */
struct rsm_host_collective {
  const struct rsm_call *call;
  const struct rsm_team *team;
  struct rsm_collective_task task;
  struct rsm_buffers buffers;
  struct rsm_control_message message; /* for each of its exchanges */
  int64_t *dests; /* by rank: that member's dest, as an unmapped address without its sign bit */
};

void rsm_host_broadcast(const struct rsm_host_collective *collective);
void rsm_host_reduce(const struct rsm_host_collective *collective);
