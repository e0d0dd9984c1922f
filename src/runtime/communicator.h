/* The world behind a WholeMemory or gpucomm communicator, which is formed from an id alone. */
#pragma once

#include "runtime/world.h"

/* Fills the ROCSHMEM_UNIQUE_ID_BYTES bytes at `id`. Local. Non-zero after a message. */
int rsm_communicator_id(void *id, const char *call);

/* Collective. A world on the current device, with a heap of `heap_bytes` and no room for further
 * teams. Null after a message. */
struct rsm_world *rsm_communicator_open(const void *id, int rank, int size, size_t heap_bytes,
                                        const char *call);
