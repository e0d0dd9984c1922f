#include "comm/symmetric_regions.h"

#include "rma/timelines.h"

#include <stdlib.h>

#include "comm/transports.h"
#include "ipc/ipc.h"
#include "rma/route.h"

static const struct rsm_control_message opening = {.call = RSM_CALL_REGISTER};

/* The same on every PE, since all open and close in the same order. */
static int free_place(const struct rsm_caller *caller) {
  const struct rsm_job *job = caller->job;
  for (int place = 0; place < job->config.max_regions.value; ++place)
    if (!job->registrations[place].range.peers)
      return place;
  return -RSM_REFUSE(caller->name,
                     "%d buffers are registered, which is the limit. Unregister one, or raise "
                     "ROCSHMEM_MAX_SYMM_REGIONS.",
                     (int)job->config.max_regions.value);
}

static bool expose(const struct rsm_caller *caller, const struct rsm_team *everyone, size_t number,
                   struct rsm_exposed_memory region) {
  const struct rsm_network *network = caller->job->network;
  struct rsm_region_key own = {0};
  struct rsm_reason why = network->expose(caller, number, region, &own);
  if (*why.text)
    rsm_log(RSM_ERROR, caller->name, "%s cannot reach the %zu bytes at %p: %s.",
            rsm_backend_name(caller->job->backend), region.bytes, (void *)region.base, why.text);
  if (!rsm_all_fine(caller, everyone, opening, !*why.text)) {
    network->withdraw(caller, number);
    return false;
  }
  struct rsm_region_key *keys = rsm_gather_records(caller, everyone, opening, &own, sizeof own);
  network->learn(caller, number, keys);
  free(keys);
  return true;
}

int rsm_open_region(struct rsm_world *world, const struct rsm_caller *caller,
                    struct rsm_new_region region) {
  struct rsm_job *job = &world->job;
  int place = free_place(caller);
  size_t number = RSM_FIRST_REGISTERED_REGION + (size_t)place;
  char *own = region.copies[job->pe];
  if (place < 0 || (job->network && !expose(caller, rsm_world_team(world), number,
                                            (struct rsm_exposed_memory){own, region.bytes,
                                                                        region.on_host, true}))) {
    rsm_undo_mapping(job, &region.mapping);
    return -1;
  }
  char **peers = (char **)rsm_allocate((size_t)job->n_pes, sizeof *peers);
  for (int pe = 0; pe < job->n_pes; ++pe)
    peers[pe] = region.copies[pe];
  rsm_mark_unmapped_copies(job, peers, number);
  const struct rsm_region range = {(uintptr_t)own, region.bytes, peers, number};
  pthread_mutex_lock(&job->registrations_lock);
  rsm_publish_registration(caller, (size_t)place,
                           (struct rsm_registration){range, region.original, region.mapping});
  pthread_mutex_unlock(&job->registrations_lock);
  return place;
}

int rsm_share_memory(struct rsm_world *world, const struct rsm_caller *caller,
                     const struct rsm_shared_memory *memory) {
  const struct rsm_team *everyone = rsm_world_team(world);
  struct rsm_device_scope scope = rsm_device_enter(&world->job);
  struct rsm_shared_memory own = *memory;
  const struct rsm_reason why = rsm_ipc_export(&world->job, &own);
  if (*why.text)
    rsm_log(RSM_ERROR, caller->name, "%s.", why.text);
  if (!rsm_all_fine(caller, everyone, opening, !*why.text)) {
    rsm_device_leave(&world->job, scope);
    return -1;
  }
  struct rsm_shared_memory *all = rsm_gather_records(caller, everyone, opening, &own, sizeof own);
  char **copies = (char **)rsm_allocate((size_t)world->job.n_pes, sizeof *copies);
  struct rsm_new_region region = {copies, memory->bytes, memory->file >= 0, 0,
                                  rsm_ipc_map_memory(caller, all, copies)};
  int place = -1;
  if (rsm_all_fine(caller, everyone, opening, region.mapping.undo))
    place = rsm_open_region(world, caller, region);
  else
    rsm_undo_mapping(&world->job, &region.mapping);
  rsm_device_leave(&world->job, scope);
  free((void *)copies);
  free(all);
  return place;
}

static void drop(struct rsm_job *job, struct rsm_registration *segment) {
  rsm_undo_mapping(job, &segment->mapping);
  free((void *)segment->range.peers);
}

void rsm_close_region(struct rsm_world *world, const struct rsm_caller *caller, int place) {
  struct rsm_job *job = &world->job;
  const struct rsm_control_message message = {RSM_CALL_UNREGISTER, {place}, 0};
  struct rsm_registration segment = job->registrations[place];
  rsm_await_uses(caller, segment.range.base, segment.range.bytes);
  rsm_exchange(caller, rsm_world_team(world), message, NULL);
  struct rsm_device_scope scope = rsm_device_enter(job);
  if (job->network)
    job->network->withdraw(caller, RSM_FIRST_REGISTERED_REGION + (size_t)place);
  pthread_mutex_lock(&job->registrations_lock);
  rsm_publish_registration(caller, (size_t)place, (struct rsm_registration){0});
  pthread_mutex_unlock(&job->registrations_lock);
  drop(job, &segment);
  rsm_device_leave(job, scope);
  rsm_exchange(caller, rsm_world_team(world), message, NULL);
}

void rsm_drop_regions(struct rsm_job *job) {
  for (int place = 0; place < job->config.max_regions.value; ++place) {
    drop(job, &job->registrations[place]);
    job->registrations[place] = (struct rsm_registration){0};
  }
}
