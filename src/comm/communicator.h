/* A world: a job with its heap, transport and teams. rocshmem_init makes the default one. */
#pragma once

#include "coll/stream/launch.h"
#include "diag/inspection.h"
#include "heap/allocator.h"
#include "rma/host.h"
#include "team/teams.h"

enum { RSM_ID_BYTES = 128 };

/* Local. Fills `id`, by which the PEs of a new world meet. */
rsm_status rsm_make_id(char id[RSM_ID_BYTES], const char *call_name);

/* Collective. It fails on every PE or none, and then leaves nothing behind. */
rsm_status rsm_world_open(struct rsm_world **opened, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, const char *call_name);

/* Collective. */
void rsm_world_close(struct rsm_world *world, const char *call_name);

/* Waits for no one. The others go on, unless they then wait for this PE. */
void rsm_world_leave(struct rsm_world *world);

/* What a layer needs of its world, in place of the variables that size the default one. */
struct rsm_world_needs {
  size_t heap_bytes;
  const char *heap_variable; /* that the layer took it from, or null */
  int regions;
};

/* Collective, on the caller's current device. It also refuses a bad rank or size. */
rsm_status rsm_private_world_open(struct rsm_world **opened, const char id[RSM_ID_BYTES], int rank,
                                  int size, struct rsm_world_needs needs, const char *call_name);
