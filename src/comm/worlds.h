/* Opens and closes worlds. A world is one PE's object for a job, with its heap, transport and
 * teams. rocshmem_init opens the default world, and each communicator of the other APIs has a
 * private one. */
#pragma once

#include "coll/stream/launch.h"
#include "diag/inspection.h"
#include "heap/allocator.h"
#include "rma/host.h"
#include "team/teams.h"

enum { RSM_ID_BYTES = 128 };

/* Local. Fills `id`, by which the PEs of a new world find each other. */
rsm_status rsm_make_id(char id[RSM_ID_BYTES], const char *call_name);

/* What a world's owner chooses, beyond the variables. */
struct rsm_world_options {
  bool is_recoverable; /* see rsm_has_failed */
  bool serves_program_kernels;
  struct rsm_unique_id meeting_point; /* which the owner holds, or all zero */
};

/* Collective. It fails on every PE or none, and then leaves nothing behind. */
rsm_status rsm_world_open(struct rsm_world **opened, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, struct rsm_world_options options,
                          const char *call_name);

/* Collective. */
void rsm_world_close(struct rsm_world *world, const char *call_name);

/* The two halves of rsm_world_close. The first is collective, and ends the world's threads and
 * connections. Its memory and its mappings of the peers' stay until the second, which is local. */
void rsm_world_disconnect(struct rsm_world *world, const char *call_name);
void rsm_world_release(struct rsm_world *world);

/* Closes the world without waiting for the other PEs. They go on, unless they then wait for this
 * PE. */
void rsm_world_leave(struct rsm_world *world);

/* resources.c, for worlds.c. None of these calls is collective. */

/* Creates what this PE holds, and fills its rsm_peer with what the other PEs will need. */
rsm_status rsm_resources_open(const struct rsm_call *call);

/* Tells host calls and kernels where everything is. The peers must have been mapped. */
void rsm_resources_publish(const struct rsm_call *call);

/* Frees whatever has been created so far. */
void rsm_resources_close(struct rsm_world *world);
