/* One PE's allocations on its symmetric heap. These calls are local. The heap stays symmetric if
 * all PEs make the same ones in the same order, which the caller must check. */
#pragma once

#include "world/world.h"

/* Gives null for 0 bytes. It also gives null, and prints why, for a bad alignment or a full heap.
 */
void *rsm_heap_allocate(const struct rsm_call *call, size_t bytes, size_t alignment);

/* Gives the length of the allocation that starts at `pointer`, or else is RSM_REFUSE_OR_END. */
rsm_status rsm_heap_check_free(const struct rsm_call *call, const void *pointer, size_t *bytes);

void rsm_heap_free(const struct rsm_call *call, const void *allocation);

/* Gives the bytes from `address` to the end of its allocation, or SIZE_MAX if it is in none. Unlike
 * the calls above, it may run in several threads at once. */
size_t rsm_heap_room_after(const struct rsm_world *world, const void *address);
