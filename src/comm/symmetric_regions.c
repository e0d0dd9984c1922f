#include "comm/symmetric_regions.h"

#include "rma/timelines.h"

#include <stdlib.h>

#include "comm/transports.h"
#include "ipc/ipc.h"
#include "rma/route.h"

static const struct rsm_control_message opening = {.operation = RSM_OP_REGISTER};

/* The same on every PE, since all open and close in the same order. */
static rsm_status find_free_place(const struct rsm_call *call, int *place) {
  const struct rsm_world *world = call->world;
  for (*place = 0; *place < world->config.max_regions.value; ++*place)
    if (!world->registrations[*place].range.peers)
      return RSM_OK;
  return RSM_REFUSE(call->name,
                    "%d buffers are registered, which is the limit. Unregister one, or raise "
                    "ROCSHMEM_MAX_SYMM_REGIONS.",
                    (int)world->config.max_regions.value);
}

static rsm_status expose(const struct rsm_call *call, const struct rsm_team *everyone,
                         size_t number, struct rsm_exposed_memory region) {
  const struct rsm_network *network = call->world->network;
  struct rsm_region_key own = {0};
  const rsm_status status = network->expose(call, number, region, &own);
  if (status != RSM_OK)
    rsm_log(RSM_ERROR, call->name, "%s cannot reach the %zu bytes at %p: %s.",
            rsm_backend_name(call->world->backend), region.bytes, (void *)region.base,
            rsm_reason());
  if (rsm_fail_together(call, everyone, opening, status) != RSM_OK) {
    network->withdraw(call, number);
    return RSM_FAILED;
  }
  struct rsm_region_key *keys = rsm_gather_records(call, everyone, opening, &own, sizeof own);
  network->learn(call, number, keys);
  free(keys);
  return RSM_OK;
}

rsm_status rsm_open_region(const struct rsm_call *call, struct rsm_new_region region, int *place) {
  struct rsm_world *world = call->world;
  rsm_status status = find_free_place(call, place);
  size_t number = RSM_FIRST_REGISTERED_REGION + (size_t)*place;
  char *own = region.copies[world->pe];
  if (status == RSM_OK && world->network)
    status = expose(call, rsm_world_team(world), number,
                    (struct rsm_exposed_memory){own, region.bytes, region.on_host, true});
  if (status != RSM_OK) {
    rsm_undo_mapping(world, &region.mapping);
    return status;
  }
  char **peers = (char **)rsm_allocate((size_t)world->n_pes, sizeof *peers);
  for (int pe = 0; pe < world->n_pes; ++pe)
    peers[pe] = region.copies[pe];
  rsm_mark_unmapped_copies(world, peers, number);
  const struct rsm_region range = {(uintptr_t)own, region.bytes, peers, number};
  pthread_mutex_lock(&world->registrations_lock);
  rsm_publish_registration(call, (size_t)*place,
                           (struct rsm_registration){range, region.original, region.mapping});
  pthread_mutex_unlock(&world->registrations_lock);
  return RSM_OK;
}

rsm_status rsm_share_memory(const struct rsm_call *call, const struct rsm_shared_memory *memory,
                            int *place) {
  struct rsm_world *world = call->world;
  const struct rsm_team *everyone = rsm_world_team(world);
  struct rsm_device_scope scope = rsm_device_enter(world);
  struct rsm_shared_memory own = *memory;
  rsm_status status = rsm_ipc_export(world, &own);
  if (status != RSM_OK)
    rsm_log(RSM_ERROR, call->name, "%s.", rsm_reason());
  if (rsm_fail_together(call, everyone, opening, status) != RSM_OK) {
    rsm_device_leave(world, scope);
    return RSM_FAILED;
  }
  struct rsm_shared_memory *all = rsm_gather_records(call, everyone, opening, &own, sizeof own);
  char **copies = (char **)rsm_allocate((size_t)world->n_pes, sizeof *copies);
  struct rsm_new_region region = {copies, memory->bytes, memory->file >= 0, 0, {0}};
  status = rsm_fail_together(call, everyone, opening,
                             rsm_ipc_map_memory(call, all, copies, &region.mapping));
  if (status == RSM_OK)
    status = rsm_open_region(call, region, place);
  else
    rsm_undo_mapping(world, &region.mapping);
  rsm_device_leave(world, scope);
  free((void *)copies);
  free(all);
  return status;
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
