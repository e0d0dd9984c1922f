/* Collectives on a stream. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"

/* What a world's stream collectives may take of their device. */
struct rsm_device_share {
  unsigned most_workgroups; /* a third of what this PE can have resident */
  struct rsm_seats seats;
};

/* Loads the kernels, and measures them. */
rsm_status rsm_load_collectives(const struct rsm_call *call);

/* One launch, or two if the team's last call went to another stream, and no wait. The task's
 * arguments need be filled, and no more. A call that it refuses still takes its turn. */
rsm_status rsm_collective_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                                    struct rsm_collective_task task, struct rsm_device_share share,
                                    hipStream_t stream);

/* Enqueues a turn in which the members only compare their tasks, and end the job if those differ.
 * A task of kind RSM_OP_REFUSED stands for any call that the caller has refused. */
void rsm_empty_call_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, hipStream_t stream);
