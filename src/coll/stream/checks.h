/* The host's checks of a stream collective's arguments. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"

/* For these two, the world's device must be current. */
rsm_status rsm_check_stream_buffer(const struct rsm_call *call, hipStream_t stream,
                                   const void *start, size_t bytes);
rsm_status rsm_check_stream_call(const struct rsm_call *call, hipStream_t stream,
                                 const struct rsm_team *team,
                                 const struct rsm_collective_task *task);

/* Fills the fields of an allreduce with RMSNorm, or refuses its sizes and options. */
rsm_status rsm_describe_rmsnorm(const struct rsm_call *call, struct rsm_collective_task *task,
                                size_t rows, size_t hidden, const rocshmem_rmsnorm_t *norm);
