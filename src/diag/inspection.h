/* The host's side of ROCSHMEM_CHECK and ROCSHMEM_STATS. inspection.hpp has the kernels' side. */
#pragma once

#include <rocshmem/detail/diag/inspection_abi.h>

#include "world/world.h"

rsm_status rsm_inspection_open(const struct rsm_call *call);
void rsm_inspection_close(struct rsm_world *world);

/* ROCSHMEM_CHECK. Without it, these functions do nothing. */

/* The gap that the heap leaves after each allocation, where it has room. A range that starts in the
 * gap is reported as an overrun of that allocation. */
enum { RSM_GUARD_BYTES = 128 };

/* These tell host calls and kernels that an allocation has been made or freed. */
void rsm_list_allocation(const struct rsm_call *call, uintptr_t start, size_t bytes);
void rsm_unlist_allocation(const struct rsm_call *call, uintptr_t start);

/* Requires that bytes which start on the heap are all in one live allocation; see rsm_require. */
rsm_status rsm_check_allocation(const struct rsm_call *call, const void *address, size_t bytes);

/* ROCSHMEM_STATS. */

/* A reading of the device's clock and the host's at the same time. Two readings give the rate of
 * the device's clock, which not all of AMD's runtimes report. */
struct rsm_clock_reading {
  uint64_t ticks;
  int64_t host_us;
};

static inline size_t rsm_counters_bytes(const struct rsm_world *world) {
  return (size_t)rsm_counters_row(0, world->n_pes) * RSM_ORIGINS * sizeof(struct rsm_counters);
}

/* Gives `started_us` for rsm_count_call. It reads no clock without ROCSHMEM_STATS. */
static inline int64_t rsm_start_timing(const struct rsm_world *world) {
  return world->host_counters ? rsm_now_us() : 0;
}

/* Counts a host call that has ended. `rank` is its peer in the call's team, if it has a peer. */
void rsm_count_call(const struct rsm_call *call, int operation, int rank, size_t bytes,
                    int64_t started_us);

/* Prints this PE's table. No kernel may be running. */
void rsm_print_stats(const struct rsm_call *call, struct rsm_clock_reading start,
                     struct rsm_clock_reading end);
