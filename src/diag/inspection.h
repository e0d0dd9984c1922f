/* The host's side of ROCSHMEM_CHECK and ROCSHMEM_STATS. With both off, these do nothing. */
#pragma once

#include "world/world.h"
#include <rocshmem/detail/diag/inspection_abi.h>

rsm_status rsm_inspection_open(const struct rsm_call *call);
void rsm_inspection_close(struct rsm_world *world);

/* Tells host calls and kernels that an allocation has begun or ended. */
void rsm_list_allocation(const struct rsm_call *call, uintptr_t start, size_t bytes);
void rsm_unlist_allocation(const struct rsm_call *call, uintptr_t start);

/* Ends the job if the bytes start on the heap, and are not all in one live allocation. */
void rsm_check_allocation(const struct rsm_call *call, const void *address, size_t bytes);
