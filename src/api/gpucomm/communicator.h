/* A gpucomm communicator: a world of its own, whose whole heap is the staging area. */
#pragma once

#include <gpuarray/buffer_collectives.h>

#include "api/gpucomm/buffer.h"
#include "comm/communicator.h"

enum { RSM_GA_WINDOWS = 16 };

struct _gpucomm {
  gpucontext *context;
  struct rsm_world *world;
  bool always_stages;
  gpudata *windows[RSM_GA_WINDOWS]; /* by the world's places for regions; see windows.c */
};

/* A collective call whose arguments are good. */
struct rsm_ga_collective {
  gpucomm *comm;
  struct rsm_call call;
  struct rsm_collective_task task;   /* but for its buffers and count */
  struct rsm_ga_range source, dest;  /* the latter has no buffer on a rank that keeps no result */
  size_t source_blocks, dest_blocks; /* 1, or one for each rank */
  size_t block_bytes;
};

/* Enqueues the world's collective on symmetric memory, for the call or a piece of it. */
static inline int rsm_ga_launch(const struct rsm_ga_collective *collective, void *dest,
                                const void *source, size_t block_bytes) {
  struct rsm_world *world = collective->comm->world;
  struct rsm_collective_task task = collective->task;
  task.dest = dest;
  task.source = source;
  task.count = (int64_t)(block_bytes / rsm_counted_bytes(&task));
  if (rsm_collective_on_stream(&collective->call, rsm_world_team(world), task, *world->collectives,
                               collective->comm->context->stream) == RSM_OK)
    return 0;
  return RSM_GA_FAIL(collective->comm->context, GA_COMM_ERROR, collective->call.name,
                     "the collective could not be launched. Standard error says why.");
}

/* staging.c. Runs any call, a piece at a time. */
int rsm_ga_stage(const struct rsm_ga_collective *collective);

/* windows.c */

/* Collective. True, on all ranks or none, if the call can run on its buffers as they lie. */
bool rsm_ga_make_symmetric(const struct rsm_ga_collective *collective);

/* For when the world is gone. */
void rsm_ga_forget_windows(gpucomm *comm);
