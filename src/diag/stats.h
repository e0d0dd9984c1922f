/* The tallies of ROCSHMEM_STATS, and their table. */
#pragma once

#include "world/world.h"
#include <rocshmem/detail/diag/inspection_abi.h>

/* One moment by the device's clock and by the host's. Two give the device's rate, which AMD's
 * runtimes do not all report. */
struct rsm_moment {
  uint64_t ticks;
  int64_t host_us;
};

static inline size_t rsm_tallies_bytes(const struct rsm_world *world) {
  return (size_t)rsm_tally_row(0, world->n_pes) * RSM_ORIGINS * sizeof(struct rsm_tally);
}

/* The start of a host call. It reads no clock without ROCSHMEM_STATS. */
static inline int64_t rsm_start_timing(const struct rsm_world *world) {
  return world->host_tallies ? rsm_now_us() : 0;
}

/* Counts a host call that has ended. `rank`, in the caller's team, matters only with a peer. */
void rsm_count_call(const struct rsm_call *call, int operation, int rank, size_t bytes,
                    int64_t started_us);

/* No kernel may be running. */
void rsm_print_stats(const struct rsm_call *call, struct rsm_moment start, struct rsm_moment end);
