/* The world behind a communicator of a layer. It needs an id, a rank and a size, but no launcher
 * and no rocshmem_init. A process may have many, and may exit without closing them. */
#pragma once

#include "comm/world.h"

/* What a layer needs of its world, in place of the variables that size the default one. */
struct rsm_world_needs {
  size_t heap_bytes;
  const char *heap_variable; /* that the layer took it from, or null */
  int regions;
};

/* Collective, on the caller's current device. Null after a message, also for a bad rank or size. */
struct rsm_world *rsm_private_world_open(const char id[RSM_ID_BYTES], int rank, int size,
                                         struct rsm_world_needs needs, const char *call);
