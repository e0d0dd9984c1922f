/* Symmetric memory besides the heap. Each call is collective over the world, and gives all PEs the
 * same result: a failure, or a place among job->segments. */
#pragma once

#include "comm/communicator.h"

struct rsm_new_region {
  char *const *copies; /* by PE; only the mapped PEs' are read */
  size_t bytes;        /* of this PE's copy, which may differ from the others' */
  bool on_host;
  uintptr_t original;         /* where else this PE has it mapped, or 0 */
  struct rsm_mapping mapping; /* which the region takes over, also if it fails */
};

/* Makes memory that the caller has mapped reachable on every back end. */
rsm_status rsm_open_region(const struct rsm_call *call, struct rsm_new_region region, int *place);

/* The same for memory from rsm_shared_create, of one kind on all PEs, which this maps. The caller
 * releases it after rsm_close_region. */
rsm_status rsm_share_memory(const struct rsm_call *call, const struct rsm_shared_memory *memory,
                            int *place);

/* When it returns, no PE maps or sends to this one's copy any more. */
void rsm_close_region(const struct rsm_call *call, int place);

/* Lets go of every region's peers. It is not collective. */
void rsm_drop_regions(struct rsm_world *world);
