/* Registers regions with the NIC, and keeps the host's and the kernels' tables of their keys. */
#include <errno.h>
#include <unistd.h>

#include "gda/gda.h"
#include "world/regions.h"

size_t rsm_gda_region_count(const struct rsm_world *world) {
  return RSM_FIRST_REGISTERED_REGION + rsm_registration_slots(world);
}

size_t rsm_gda_symmetric_region_count(const struct rsm_world *world) {
  return RSM_FIRST_REGISTERED_REGION + (size_t)world->config.max_regions.value;
}

static bool register_dmabuf(const struct rsm_world *world, struct rsm_exposed_memory region,
                            struct rsm_nic_keys *keys) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  uint64_t offset = 0;
  struct rsm_device_scope scope = rsm_device_enter(world);
  int file = rsm_export_dmabuf(region.base, region.bytes, &offset);
  rsm_device_leave(world, scope);
  if (file < 0)
    return false;
  bool registered = gda->verbs->register_memory(gda->nic, region.base, region.bytes, file, offset,
                                                region.symmetric, keys);
  close(file);
  return registered;
}

/* Device memory is registered as a dma-buf if possible, and else through a peer-memory driver. */
rsm_status rsm_gda_register(const struct rsm_world *world, struct rsm_exposed_memory region,
                            struct rsm_nic_keys *keys) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  if (region.bytes == 0 || (!region.on_host && register_dmabuf(world, region, keys)) ||
      gda->verbs->register_memory(gda->nic, region.base, region.bytes, -1, 0, region.symmetric,
                                  keys))
    return RSM_OK;
  return RSM_UNABLE("%s cannot register %zu bytes of memory: %m (%s)", gda->port.nic, region.bytes,
                    region.on_host || errno == ENOMEM
                        ? "`ulimit -l` may be too low"
                        : "device memory needs dma-buf or a peer-memory driver");
}

/* Replaces a region, and deregisters the memory that had its number. */
static void set_region(const struct rsm_call *call, size_t number, struct rsm_gda_region region) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  const struct rsm_gda_lkey key = {region.keys.lkey, region.keys.registration != NULL};
  rsm_copy(call, (void *)&gda->state.lkeys[number], &key, sizeof key);
  pthread_mutex_lock(&gda->lock);
  gda->verbs->deregister_memory(&gda->regions[number].keys);
  gda->regions[number] = region;
  pthread_mutex_unlock(&gda->lock);
}

rsm_status rsm_gda_expose(const struct rsm_call *call, size_t number,
                          struct rsm_exposed_memory region, struct rsm_region_key *key) {
  struct rsm_nic_keys keys = {0};
  rsm_status status = rsm_gda_register(call->world, region, &keys);
  if (keys.registration)
    set_region(call, number, (struct rsm_gda_region){region.base, region.bytes, keys});
  *key = (struct rsm_region_key){(uintptr_t)region.base, keys.rkey};
  return status;
}

void rsm_gda_learn(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  size_t n_pes = (size_t)call->world->n_pes;
  struct rsm_gda_rkey *row = &gda->rkeys[number * n_pes];
  pthread_mutex_lock(&gda->lock);
  for (size_t pe = 0; pe < n_pes; ++pe)
    row[pe] = (struct rsm_gda_rkey){keys[pe].address, (uint32_t)keys[pe].key};
  pthread_mutex_unlock(&gda->lock);
  rsm_copy(call, (void *)&gda->state.rkeys[number * n_pes], row, n_pes * sizeof *row);
}

void rsm_gda_withdraw(const struct rsm_call *call, size_t number) {
  set_region(call, number, (struct rsm_gda_region){0});
}
