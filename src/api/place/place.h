/* What the files behind the composite places share. rocshmem_place_calls.h defines the terms.
 *
 *   partition --(plan.c)--> an owner for each page --(memory.c)--> a flat mapping over a team
 *
 * - A partition says which PE of a grid owns each element. It is a plain value, and needs no job.
 * - A place is a partition and a team of the default world. It is a plain value too. Unlike
 *   WholeMemory and gpucomm, this layer opens no world of its own.
 * - An allocation is a flat mapping (comm/flat_mapping.h) over the place's team. The list of live
 *   allocations is the layer's only state.
 *
 * The public functions are in these files. Those that kernels can call are in the public header.
 *
 *   partition.c  rocshmem_place_partition and rocshmem_place_check
 *   plan.c       rocshmem_place_plan
 *   place.c      rocshmem_place_init, and comparing, hashing and naming places
 *   memory.c     rocshmem_place_allocate_nd and rocshmem_place_deallocate
 *
 * A function here that returns int returns 0, or prints an error and returns a public status. */
#pragma once

#include <rocshmem/rocshmem_place.h>

#include "api/shmem/default_world.h"
#include "base/hash.h"
#include "comm/flat_mapping.h"

enum { DIMS = ROCSHMEM_PLACE_DIMS, MAX_LEAVES = ROCSHMEM_PLACE_MAX_LEAVES };

/* RSM_REFUSE (base/status.h) for a bad argument: prints an error, and evaluates to
 * ROCSHMEM_PLACE_INVALID. */
#define RSM_PLACE_REFUSE(...) (rsm_log(RSM_ERROR, __VA_ARGS__), ROCSHMEM_PLACE_INVALID)

/* These print a shape in a message. */
#define RSM_DIMS_FORMAT "(%zu, %zu, %zu, %zu)"
#define RSM_DIMS_VALUES(dims) (dims)[0], (dims)[1], (dims)[2], (dims)[3]

/* The number of elements in a shape, or 0 if that overflows. */
size_t rsm_place_volume(const size_t dims[DIMS]);

/* rocshmem_place_check, with another call's name in its messages. */
int rsm_place_check(const rocshmem_place_partition_t *partition, const char *call_name);

/* Gives a team of size 0 if `handle` is not a live team, or if there is no job. */
const struct rsm_team *rsm_place_team(rocshmem_team_t handle);

int rsm_place_check_team(rocshmem_team_t handle, const char *call_name);

/* Checks that the partition is valid, and that its grid has as many PEs as the team. */
int rsm_place_check_grid(rocshmem_team_t handle, const rocshmem_place_partition_t *partition,
                         const char *call_name);

/* The planner's first step: checks the arguments, and fills the sizes and pages in `stats`. */
int rsm_place_measure(const rocshmem_place_partition_t *partition, size_t element_bytes,
                      size_t page_bytes, rocshmem_place_stats_t *stats, const char *call_name);

/* The planner's second step: fills the rest of `stats`, and the first `capacity` pages' owners. */
int rsm_place_plan(const rocshmem_place_partition_t *partition, int *owners, size_t capacity,
                   rocshmem_place_stats_t *stats, const char *call_name);
