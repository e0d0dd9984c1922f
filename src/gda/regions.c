/* Registers regions with the NIC, and keeps the host's and the kernels' tables of their keys. */
#include <assert.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "gda/gda.h"
#include "world/regions.h"

size_t rsm_gda_region_count(const struct rsm_world *world) {
  return RSM_FIRST_REGISTERED_REGION + rsm_registration_slots(world);
}

size_t rsm_gda_symmetric_region_count(const struct rsm_world *world) {
  return RSM_FIRST_REGISTERED_REGION + (size_t)world->config.max_regions.value;
}

static bool register_dmabuf(const struct rsm_world *world, struct rsm_nic *nic,
                            struct rsm_exposed_memory region, enum rsm_gda_ordering ordering,
                            struct rsm_nic_keys *keys) {
  uint64_t offset = 0;
  struct rsm_device_scope scope = rsm_device_enter(world);
  int file = rsm_export_dmabuf(region.base, region.bytes, &offset);
  rsm_device_leave(world, scope);
  if (file < 0)
    return false;
  bool registered = rsm_gda_of(world)->verbs->register_memory(
      nic, region.base, region.bytes, file, offset, region.symmetric, ordering, keys);
  close(file);
  return registered;
}

/* Device memory is registered as a dma-buf if possible, and else through a peer-memory driver. */
static bool register_memory(const struct rsm_world *world, int rail,
                            struct rsm_exposed_memory region, enum rsm_gda_ordering ordering,
                            struct rsm_nic_keys *keys) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_nic *nic = gda->rails[rail].nic;
  return region.bytes == 0 ||
         (!region.on_host && register_dmabuf(world, nic, region, ordering, keys)) ||
         gda->verbs->register_memory(nic, region.base, region.bytes, -1, 0, region.symmetric,
                                     ordering, keys);
}

rsm_status rsm_gda_register(const struct rsm_world *world, int rail,
                            struct rsm_exposed_memory region, struct rsm_nic_keys *keys) {
  if (register_memory(world, rail, region, RSM_GDA_STRICT, keys))
    return RSM_OK;
  return RSM_UNABLE("%s cannot register %zu bytes of memory: %m (%s)",
                    rsm_gda_of(world)->rails[rail].port.nic, region.bytes,
                    region.on_host || errno == ENOMEM
                        ? "`ulimit -l` may be too low"
                        : "device memory needs dma-buf or a peer-memory driver");
}

void rsm_gda_deregister_region(const struct rsm_gda *gda, struct rsm_gda_region *region) {
  for (int ordering = 0; ordering < RSM_GDA_ORDERINGS; ++ordering)
    for (int rail = 0; rail < gda->rail_count; ++rail)
      gda->verbs->deregister_memory(&region->keys[ordering][rail]);
}

/* Replaces a region, and deregisters the memory that had its number. */
static void set_region(const struct rsm_call *call, size_t number, struct rsm_gda_region region) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  const struct rsm_nic_keys *strict = region.keys[RSM_GDA_STRICT];
  struct rsm_gda_lkey key = {.is_valid = strict[0].registration != NULL};
  for (int rail = 0; rail < RSM_GDA_RAILS; ++rail)
    key.keys[rail] = strict[rail % gda->rail_count].lkey;
  rsm_copy(call, (void *)&gda->state.lkeys[number], &key, sizeof key);
  pthread_mutex_lock(&gda->lock);
  rsm_gda_deregister_region(gda, &gda->regions[number]);
  gda->regions[number] = region;
  pthread_mutex_unlock(&gda->lock);
}

static_assert(sizeof(struct rsm_gda_rkey) == sizeof(struct rsm_region_key), "peers get it whole");

/* Host memory gets no relaxed key, since a second registration would count against `ulimit -l`.
 * Where there is none, the strict key serves. */
rsm_status rsm_gda_expose(const struct rsm_call *call, size_t number,
                          struct rsm_exposed_memory memory, struct rsm_region_key *key) {
  const struct rsm_gda *gda = rsm_gda_of(call->world);
  /* Only the host's QPs reach the control region. */
  const int rails = number == RSM_CONTROL_REGION ? 1 : gda->rail_count;
  struct rsm_gda_region region = {.base = memory.base, .bytes = memory.bytes};
  for (int rail = 0; rail < rails; ++rail) {
    if (rsm_gda_register(call->world, rail, memory, &region.keys[RSM_GDA_STRICT][rail]) != RSM_OK) {
      rsm_gda_deregister_region(gda, &region);
      return RSM_FAILED;
    }
    if (memory.symmetric && !memory.on_host)
      register_memory(call->world, rail, memory, RSM_GDA_RELAXED,
                      &region.keys[RSM_GDA_RELAXED][rail]);
  }
  if (memory.bytes != 0)
    set_region(call, number, region);
  struct rsm_gda_rkey own = {.address = (uintptr_t)memory.base};
  for (int rail = 0; rail < RSM_GDA_RAILS; ++rail) {
    const struct rsm_nic_keys *strict = &region.keys[RSM_GDA_STRICT][rail % rails];
    const struct rsm_nic_keys *relaxed = &region.keys[RSM_GDA_RELAXED][rail % rails];
    own.keys[RSM_GDA_STRICT][rail] = strict->rkey;
    own.keys[RSM_GDA_RELAXED][rail] = (relaxed->registration ? relaxed : strict)->rkey;
  }
  memcpy(key, &own, sizeof own);
  return RSM_OK;
}

void rsm_gda_learn(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  size_t n_pes = (size_t)call->world->n_pes;
  struct rsm_gda_rkey *row = &gda->rkeys[number * n_pes];
  pthread_mutex_lock(&gda->lock);
  memcpy(row, keys, n_pes * sizeof *row);
  pthread_mutex_unlock(&gda->lock);
  rsm_copy(call, (void *)&gda->state.rkeys[number * n_pes], row, n_pes * sizeof *row);
}

void rsm_gda_withdraw(const struct rsm_call *call, size_t number) {
  set_region(call, number, (struct rsm_gda_region){0});
}
