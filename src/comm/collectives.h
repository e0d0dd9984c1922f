/* A communicator's collectives: those of its world, and gather, scatter and scaled reductions. */
#pragma once

#include "comm/communicator.h"
#include "comm/conversion_kernel.h"

struct rsm_comm_collective {
  int operation;
  void *dest;
  const void *source;
  size_t count; /* of a block's elements */
  int type;
  int root;

  /* Only for a reduction. */
  int op;
  struct rsm_scale scale; /* only with ROCSHMEM_SUM */
  const void *addend;     /* which an allreduce adds to each result, or null */
};

/* Checks and enqueues the call. Like rsm_enqueue_collective, it takes its turn also if it refuses.
 */
rsm_status rsm_comm_collective(struct rsm_comm *comm, const char *call_name,
                               const struct rsm_comm_collective *collective, hipStream_t stream);
