/* Collectives that host code makes, and waits for. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"

/* These use copies and the host's own flags, so they work beside a kernel's collective on the same
 * team, and while kernels fill the device. A broadcast's `task.count` is in `element_bytes`. */
rsm_status rsm_host_broadcast(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, size_t element_bytes);
rsm_status rsm_host_reduce(const struct rsm_call *call, const struct rsm_team *team,
                           struct rsm_collective_task task);
