/* What the files behind rocshmem_place.h share. Statuses are that header's. */
#pragma once

#include <rocshmem/rocshmem_place.h>

#include "team/control.h"

/* Logs an error, and is ROCSHMEM_PLACE_INVALID. */
#define RSM_PLACE_REFUSE(call, ...) (rsm_log(RSM_ERROR, call, __VA_ARGS__), ROCSHMEM_PLACE_INVALID)

/* A shape in a message. */
#define RSM_DIMS_FORMAT "(%zu, %zu, %zu, %zu)"
#define RSM_DIMS_VALUES(dims) (dims)[0], (dims)[1], (dims)[2], (dims)[3]

/* place.c */

/* Of size 0 for what is no live team, also outside a job. */
const struct rsm_team *rsm_place_team(rocshmem_team_t handle);

int rsm_place_check_team(rocshmem_team_t handle, const char *call_name);

/* That the partition is valid, and its grid as large as the team. */
int rsm_place_check_grid(rocshmem_team_t handle, const rocshmem_place_partition_t *partition,
                         const char *call_name);

/* place_partition.c */

int rsm_place_check(const rocshmem_place_partition_t *partition, const char *call_name);

/* The number of elements in a shape, or 0 if that overflows. */
size_t rsm_place_volume(const size_t dims[ROCSHMEM_PLACE_DIMS]);

/* place_plan.c. Dry runs and allocations use the same planner. */

/* Checks the arguments, and fills the sizes in `stats`. */
int rsm_place_measure(const rocshmem_place_partition_t *partition, size_t element_bytes,
                      size_t page_bytes, rocshmem_place_stats_t *stats, const char *call_name);

/* Fills the rest of `stats`, and the first `capacity` owners. */
int rsm_place_plan(const rocshmem_place_partition_t *partition, int *owners, size_t capacity,
                   rocshmem_place_stats_t *stats, const char *call_name);

/* Folds `value` into a hash. The same on every machine, and good enough to sample with. */
static inline uint64_t rsm_place_mix(uint64_t hash, uint64_t value) {
  uint64_t bits = (hash ^ value) + 0x9e3779b97f4a7c15; /* SplitMix64 */
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}
