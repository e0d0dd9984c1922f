/* The default world, and the way into it for every public host call. */
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>
#include <rocshmem/detail/world/unit_abi.h>

#include "comm/communicator.h"

/* Null outside a job. */
extern struct rsm_world *rsm_default_world;

/* Ends the process if there is no job or the context is bad. */
struct rsm_call rsm_enter(struct rsm_call call);

/* For a call without a context, from its own body. */
#define RSM_ENTER(returns) rsm_enter(rsm_new_call(NULL, __func__, returns))

/* What most public calls return for a status. */
static inline int rsm_shmem_code(rsm_status status) {
  return status == RSM_OK ? ROCSHMEM_SUCCESS : ROCSHMEM_ERROR;
}

/* True once a call that only releases something has nothing to do: after finalize, in a forked
 * child, or once an exiting process has left its job. Destructors make such calls in any order. */
bool rsm_all_released(void);

/* The caller's place in a context's team, or outside a job a warning and -1 for both. */
struct rsm_team_shape rsm_own_team_shape(struct rsm_call call);

/* heap.c. The bytes from `address` to the end of its heap block, or SIZE_MAX if it is in none. */
size_t rsm_room_after(const void *address);

/* stats_calls.c. These do nothing without ROCSHMEM_STATS. No kernel may be running. */
void rsm_start_stats(const struct rsm_call *call);
void rsm_report_stats(const struct rsm_call *call);

/* units.c. Gives every unit `world`, which may be null, and those that are loaded later too. */
void rsm_set_units(const struct rsm_call *call, struct rsm_world *world);

/* Tries once more to fill the units that could not be filled while their library was loading. */
void rsm_retry_units(const struct rsm_call *call);
