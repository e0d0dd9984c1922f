/* Puts collectives on a stream. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"

/* What a world's stream collectives may take of their device. */
struct rsm_collective_limits {
  unsigned most_workgroups; /* a third of what this PE can have resident */
  unsigned compute_units;   /* this PE's share of them */
  uint32_t *taken_slots;    /* see rsm_residency_slots */
};

/* Loads the kernels, and finds the world's share of the device. */
rsm_status rsm_load_collectives(const struct rsm_call *call);

/* Refuses a launch that has failed, or fails the job if the call has no status. */
rsm_status rsm_check_launch(const struct rsm_call *call, hipError_t error);

/* Makes one launch, and does not wait. A packed alltoallv, RMSNorm and a change of stream each
 * take one more. The caller fills only the collective's own arguments in `task`. A call that is
 * refused still takes its ticket, as an empty call, so that the other members do not wait for it in
 * vain.
 */
rsm_status rsm_enqueue_collective(const struct rsm_call *call, const struct rsm_team *team,
                                  struct rsm_collective_task task, hipStream_t stream);

/* Enqueues a call in which the members only compare their signatures, and end the job if those
 * differ. */
void rsm_empty_call_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_collective_task task, hipStream_t stream);

/* Enqueues the empty call that stands for one that the caller has refused. Gives RSM_FAILED. */
rsm_status rsm_refuse_on_stream(const struct rsm_call *call, const struct rsm_team *team,
                                hipStream_t stream);
