/* Symmetric memory outside the heap. Unless it says otherwise, each call is collective over the
 * world, and fails on every PE or none. A region has the same slot in world->registrations on all
 * PEs, because they open and close regions in the same order. */
#pragma once

#include "comm/worlds.h"

/* Makes a region of memory from rsm_shared_create, which must be of one kind on all PEs. Its size
 * may differ between them. The caller releases the memory after rsm_close_region. */
rsm_status rsm_share_memory(const struct rsm_call *call, const struct rsm_shared_memory *memory,
                            int *slot);

/* When it returns, no peer maps this PE's copy of the region, or sends to it. */
void rsm_close_region(const struct rsm_call *call, int slot);

/* Makes a region of a buffer that the program got from hipMemCreate. Gives the buffer's symmetric
 * address, which is in a second mapping of that memory, or null after a failure. */
void *rsm_register_symmetric(const struct rsm_call *call, void *address, size_t length);
rsm_status rsm_unregister_symmetric(const struct rsm_call *call, const void *address);

/* Unmaps the peers' copies of every region. It is not collective. */
void rsm_drop_regions(struct rsm_world *world);
