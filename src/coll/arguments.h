/* The host's check of a collective's arguments, for its own calls and those on a stream. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"
#include "world/regions.h"

/* The sizes and `dest` hold only if there is no problem. They are 0 for a count of 0. */
struct rsm_buffers {
  size_t block_bytes, source_bytes;
  struct rsm_symmetric dest;
  struct rsm_problem problem;
};

/* `task->count` counts elements of `element_bytes`. It prints nothing, unless ROCSHMEM_CHECK finds
 * an overrun, which ends the job. */
struct rsm_buffers rsm_check_arguments(const struct rsm_call *call, const struct rsm_team *team,
                                       const struct rsm_collective_task *task,
                                       size_t element_bytes);
