/* Collectives that host code makes, at once or on a stream. */
#pragma once

#include "coll/exchange.h"
#include "coll/kernels.h"

/* These use copies and the host's own flags, so they work beside a kernel's collective on the same
 * team, and while kernels fill the device. A broadcast's `task.count` is in `element_bytes`. */
int rsm_host_broadcast(const struct rsm_caller *caller, const struct rsm_team *team,
                       struct rsm_collective_task task, size_t element_bytes);
int rsm_host_reduce(const struct rsm_caller *caller, const struct rsm_team *team,
                    struct rsm_collective_task task);

/* Loads the stream kernels, and finds the largest grid that they may use. */
hipError_t rsm_load_collectives(const struct rsm_job *job, unsigned *most_blocks);

/* One launch, and no wait. `task.call` need not be filled. */
int rsm_collective_on_stream(const struct rsm_caller *caller, const struct rsm_team *team,
                             struct rsm_collective_task task, unsigned most_blocks,
                             hipStream_t stream);
