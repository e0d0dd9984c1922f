#include "comm/symmetric_regions.h"

#include "rma/timelines.h"

#include <stdlib.h>

#include "comm/transports.h"
#include "ipc/ipc.h"
#include "rma/route.h"

static const struct rsm_control_message opening = {.operation = RSM_OP_REGISTER};

/* The same on every PE, since all open and close in the same order. */
static int free_place(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  for (int place = 0; place < world->config.max_regions.value; ++place)
    if (!world->registrations[place].range.peers)
      return place;
  return -RSM_REFUSE(call->name,
                     "%d buffers are registered, which is the limit. Unregister one, or raise "
                     "ROCSHMEM_MAX_SYMM_REGIONS.",
                     (int)world->config.max_regions.value);
}

static bool expose(const struct rsm_call *call, const struct rsm_team *everyone, size_t number,
                   struct rsm_exposed_memory region) {
  const struct rsm_network *network = call->world->network;
  struct rsm_region_key own = {0};
  struct rsm_reason why = network->expose(call, number, region, &own);
  if (*why.text)
    rsm_log(RSM_ERROR, call->name, "%s cannot reach the %zu bytes at %p: %s.",
            rsm_backend_name(call->world->backend), region.bytes, (void *)region.base, why.text);
  if (!rsm_all_fine(call, everyone, opening, !*why.text)) {
    network->withdraw(call, number);
    return false;
  }
  struct rsm_region_key *keys = rsm_gather_records(call, everyone, opening, &own, sizeof own);
  network->learn(call, number, keys);
  free(keys);
  return true;
}

int rsm_open_region(const struct rsm_call *call, struct rsm_new_region region) {
  struct rsm_world *world = call->world;
  int place = free_place(call);
  size_t number = RSM_FIRST_REGISTERED_REGION + (size_t)place;
  char *own = region.copies[world->pe];
  if (place < 0 || (world->network && !expose(call, rsm_world_team(world), number,
                                              (struct rsm_exposed_memory){own, region.bytes,
                                                                          region.on_host, true}))) {
    rsm_undo_mapping(world, &region.mapping);
    return -1;
  }
  char **peers = (char **)rsm_allocate((size_t)world->n_pes, sizeof *peers);
  for (int pe = 0; pe < world->n_pes; ++pe)
    peers[pe] = region.copies[pe];
  rsm_mark_unmapped_copies(world, peers, number);
  const struct rsm_region range = {(uintptr_t)own, region.bytes, peers, number};
  pthread_mutex_lock(&world->registrations_lock);
  rsm_publish_registration(call, (size_t)place,
                           (struct rsm_registration){range, region.original, region.mapping});
  pthread_mutex_unlock(&world->registrations_lock);
  return place;
}

int rsm_share_memory(const struct rsm_call *call, const struct rsm_shared_memory *memory) {
  struct rsm_world *world = call->world;
  const struct rsm_team *everyone = rsm_world_team(world);
  struct rsm_device_scope scope = rsm_device_enter(world);
  struct rsm_shared_memory own = *memory;
  const struct rsm_reason why = rsm_ipc_export(world, &own);
  if (*why.text)
    rsm_log(RSM_ERROR, call->name, "%s.", why.text);
  if (!rsm_all_fine(call, everyone, opening, !*why.text)) {
    rsm_device_leave(world, scope);
    return -1;
  }
  struct rsm_shared_memory *all = rsm_gather_records(call, everyone, opening, &own, sizeof own);
  char **copies = (char **)rsm_allocate((size_t)world->n_pes, sizeof *copies);
  struct rsm_new_region region = {copies, memory->bytes, memory->file >= 0, 0,
                                  rsm_ipc_map_memory(call, all, copies)};
  int place = -1;
  if (rsm_all_fine(call, everyone, opening, region.mapping.undo))
    place = rsm_open_region(call, region);
  else
    rsm_undo_mapping(world, &region.mapping);
  rsm_device_leave(world, scope);
  free((void *)copies);
  free(all);
  return place;
}

static void drop(struct rsm_world *world, struct rsm_registration *segment) {
  rsm_undo_mapping(world, &segment->mapping);
  free((void *)segment->range.peers);
}

void rsm_close_region(const struct rsm_call *call, int place) {
  struct rsm_world *world = call->world;
  const struct rsm_control_message message = {RSM_OP_UNREGISTER, {place}, 0};
  struct rsm_registration segment = world->registrations[place];
  rsm_await_uses(call, segment.range.base, segment.range.bytes);
  rsm_exchange(call, rsm_world_team(world), message, NULL);
  struct rsm_device_scope scope = rsm_device_enter(world);
  if (world->network)
    world->network->withdraw(call, RSM_FIRST_REGISTERED_REGION + (size_t)place);
  pthread_mutex_lock(&world->registrations_lock);
  rsm_publish_registration(call, (size_t)place, (struct rsm_registration){0});
  pthread_mutex_unlock(&world->registrations_lock);
  drop(world, &segment);
  rsm_device_leave(world, scope);
  rsm_exchange(call, rsm_world_team(world), message, NULL);
}

void rsm_drop_regions(struct rsm_world *world) {
  for (int place = 0; place < world->config.max_regions.value; ++place) {
    drop(world, &world->registrations[place]);
    world->registrations[place] = (struct rsm_registration){0};
  }
}
