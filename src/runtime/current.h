/* The default world, and the way into it for every public host call. */
#pragma once

#include <rocshmem/detail/runtime/host_abi.h>

#include "runtime/world.h"

/* Null outside a job. */
extern struct rsm_world *rsm_current;

/* Ends the process if there is no job or the context is bad. Also fills newly loaded units. */
struct rsm_caller rsm_enter(struct rsm_call call);

/* For a call without a context, from its own body. */
#define RSM_ENTER(returns) rsm_enter((struct rsm_call){NULL, __func__, returns})

/* heap.c. The bytes from `address` to the end of its heap block, or SIZE_MAX if it is in none. */
size_t rsm_room_after(const void *address);

/* stats_calls.c. These do nothing without ROCSHMEM_STATS. No kernel may be running. */
void rsm_start_stats(const struct rsm_caller *caller);
void rsm_report_stats(const struct rsm_caller *caller);

/* units.c. Gives new units the current world; or tells every unit that there is none. */
void rsm_fill_units(const struct rsm_caller *caller);
void rsm_clear_units(const struct rsm_caller *caller);
