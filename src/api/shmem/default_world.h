/* The default world, which rocshmem_init opens, and the first step of every public host call on it.
 */
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>
#include <rocshmem/detail/world/unit_abi.h>

#include "comm/worlds.h"

/* Null outside a job. */
extern struct rsm_world *rsm_default_world;

/* recovery.c. What the next init asks for. */
extern struct rsm_world_options rsm_default_options;

/* init.c. Collective. Acts as rocshmem_finalize. With `keeps_memory`, the world only leaves its
 * job, and the result is what rsm_world_release must free later. Otherwise the result is null. */
struct rsm_world *rsm_finalize(const char *call_name, bool keeps_memory);

/* Fills in the call's world and team. Ends the process if there is no job, or the context is bad.
 */
struct rsm_call rsm_enter(struct rsm_call call);

/* The same for a call that has no context. It takes the name of the function that uses it. */
#define RSM_ENTER(returns) rsm_enter(rsm_new_call(NULL, __func__, returns))

/* What most public calls return for a status. */
static inline int rsm_shmem_code(rsm_status status) {
  return status == RSM_OK ? ROCSHMEM_SUCCESS : ROCSHMEM_ERROR;
}

/* True once a call that only releases something has nothing to do: after finalize, in a forked
 * child, or once an exiting process has left its job. Destructors make such calls in any order. */
bool rsm_all_released(void);

/* Gives the team of the call's context. Outside a job it warns, and gives a rank and size of -1. */
struct rsm_pe_range rsm_own_pe_range(struct rsm_call call);

/* stats.c. Prints the table of ROCSHMEM_STATS, if that is set. No kernel may be running. */
void rsm_report_stats(const struct rsm_call *call);

/* units.c. Points every translation unit's device variables at `world`, which may be null. Units
 * that are loaded later get the same. */
void rsm_set_units(const struct rsm_call *call, struct rsm_world *world);

/* What they then see of the heaps. */
extern struct rsm_mapped_heaps rsm_default_heaps;

/* Tries once more to fill the units that could not be filled while their library was loading. */
void rsm_retry_units(const struct rsm_call *call);

/* modules.c. Gives the device address of a global of that size, or null. */
void *rsm_find_module_global(hipModule_t module, const char *name, size_t bytes);
