/* The table of a world's registered buffers. Its first slots hold symmetric buffers, and the rest
 * hold local ones, which a call may name only as its own PE's side. These calls are local;
 * comm/symmetric_regions.h has the collective part of a symmetric registration. */
#pragma once

#include "world/regions.h"

/* Finds the lowest free slot of one kind. Fails if all are taken. */
rsm_status rsm_find_free_slot(const struct rsm_call *call, bool symmetric, int *slot);

/* The same for a buffer of the program's. It also fails if the buffer is empty, or overlaps another
 * of its kind. */
rsm_status rsm_find_slot_for_buffer(const struct rsm_call *call, bool symmetric,
                                    const void *address, size_t bytes, int *slot);

rsm_status rsm_register_local(const struct rsm_call *call, void *address, size_t bytes);

/* Waits until no queued call uses these bytes. */
typedef void rsm_buffer_wait(const struct rsm_call *call, uintptr_t start, size_t bytes);

/* Unregisters the local buffer that starts at `base`, or every local buffer if `base` is null.
 * Gives false if there was none. */
bool rsm_unregister_local(const struct rsm_call *call, const void *base, rsm_buffer_wait *await);
