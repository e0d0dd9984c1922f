/* Looks regions up, and copies their tables to the device. */
#include "world/regions.h"

/* Gives the region that holds the range, or a region of 0 bytes. Symmetric slots come first, so
 * they win where a local registration covers the same bytes. */
static struct rsm_region find(struct rsm_world *world, const void *address, size_t bytes) {
  if (rsm_region_holds(&world->heap, (uintptr_t)address, bytes))
    return world->heap;
  struct rsm_region found = {0};
  pthread_mutex_lock(&world->registrations_lock);
  for (size_t slot = 0; slot < rsm_registration_slots(world) && found.bytes == 0; ++slot)
    if (rsm_region_holds(&world->registrations[slot].range, (uintptr_t)address, bytes))
      found = world->registrations[slot].range;
  pthread_mutex_unlock(&world->registrations_lock);
  return found;
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_world *world, const void *address,
                                        size_t bytes) {
  const struct rsm_region found = find(world, address, bytes);
  if (found.bytes == 0)
    return (struct rsm_symmetric){0};
  return (struct rsm_symmetric){found.peers, (uintptr_t)address - found.base, found.region};
}

char *const *rsm_region_copies(struct rsm_world *world, size_t region) {
  if (region == RSM_HEAP_REGION)
    return world->heap.peers;
  pthread_mutex_lock(&world->registrations_lock);
  char *const *copies = world->registrations[region - RSM_FIRST_REGISTERED_REGION].range.peers;
  pthread_mutex_unlock(&world->registrations_lock);
  return copies;
}

bool rsm_is_registered(struct rsm_world *world, const void *address, size_t bytes) {
  return find(world, address, bytes).bytes > 0;
}

bool rsm_stream_reaches(struct rsm_world *world, hipStream_t stream, const void *address,
                        size_t bytes) {
  /* The likely cases come first, and take no lock of the world's. */
  return rsm_region_holds(&world->heap, (uintptr_t)address, bytes) ||
         rsm_device_reaches(address, bytes) || rsm_is_registered(world, address, bytes) ||
         rsm_may_be_graph_allocation(address, stream);
}

void rsm_mark_unmapped_copies(const struct rsm_world *world, char **copies, size_t region) {
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (!rsm_is_mapped(world, pe))
      copies[pe] = (char *)rsm_unmapped_address(region, 0);
}

char **rsm_publish_copies(const struct rsm_call *call, size_t region, char *const *copies) {
  const struct rsm_world *world = call->world;
  char **table = rsm_device_copies(world, region);
  const uint64_t unmapped = world->network ? rsm_unmapped_address(region, 0) : 0;
  rsm_copy(call, (void *)&table[RSM_NETWORK_COPY], &unmapped, sizeof unmapped);
  rsm_copy(call, (void *)table, (const void *)copies, (size_t)world->n_pes * sizeof *table);
  return table;
}

void rsm_publish_registration(const struct rsm_call *call, size_t slot,
                              struct rsm_registration registration) {
  struct rsm_world *world = call->world;
  world->registrations[slot] = registration;
  struct rsm_region on_device = registration.range;
  if (registration.range.peers)
    on_device.peers = rsm_publish_copies(call, registration.range.region, registration.range.peers);
  rsm_copy(call, &world->device_registrations[slot], &on_device, sizeof on_device);

  size_t count = rsm_registration_slots(world);
  while (count > 0 && world->registrations[count - 1].range.bytes == 0)
    --count;
  rsm_copy(call, &world->on_device->registered_count, &count, sizeof count);
}
