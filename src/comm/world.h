/* A world: a job with its heap, transport and teams. rocshmem_init makes the default one. */
#pragma once

#include "coll/stream/launch.h"
#include "diag/inspection.h"
#include "heap/allocator.h"
#include "rma/host.h"
#include "team/teams.h"

struct rsm_world {
  struct rsm_job job;
  struct rsm_allocator allocator;
  struct rsm_rma rma;
  struct rsm_teams teams;
  struct rsm_device_share collectives;
  rocshmem_ctx_t *context_array; /* in device memory */
  struct rsm_mapping memories, control_areas;
  int control_file;
  struct rsm_world *next; /* of those open in this process */
};

enum { RSM_ID_BYTES = 128 };

/* Local. Fills `id`, by which the PEs of a new world meet, or gives non-zero after a message. */
int rsm_make_id(char id[RSM_ID_BYTES], const char *call);

/* Collective. Null on every PE, after a message, with nothing left behind. */
struct rsm_world *rsm_world_open(const struct rsm_rendezvous *rendezvous,
                                 const struct rsm_config *config, const char *call);

/* Collective. */
void rsm_world_close(struct rsm_world *world, const char *call);

static inline const struct rsm_team *rsm_world_team(const struct rsm_world *world) {
  return &world->teams.slots[RSM_WORLD_SLOT];
}

static inline rocshmem_ctx_t rsm_team_context(const struct rsm_world *world, int record) {
  return (rocshmem_ctx_t){world->job.on_device,
                          rsm_tag_team(&world->job.on_device->teams[record], world->job.network,
                                       rsm_is_inspected(&world->job))};
}

/* Waits for no one. The others go on, unless they then wait for this PE. */
void rsm_world_leave(struct rsm_world *world);
