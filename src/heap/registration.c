/* Keeps the table of registered buffers, and shows the local ones to the network. */
#include "heap/registration.h"

#include "world/network.h"

struct slots {
  int first, end;
};

static struct slots slots_of(const struct rsm_world *world, bool symmetric) {
  const int first_local = (int)world->config.max_regions.value;
  return symmetric ? (struct slots){0, first_local}
                   : (struct slots){first_local, (int)rsm_registration_slots(world)};
}

rsm_status rsm_find_free_slot(const struct rsm_call *call, bool symmetric, int *slot) {
  const struct slots slots = slots_of(call->world, symmetric);
  /* A symmetric region may be empty on this PE, but it always has a table of peers. */
  for (*slot = slots.first; *slot < slots.end; ++*slot)
    if (symmetric ? !call->world->registrations[*slot].range.peers
                  : call->world->registrations[*slot].range.bytes == 0)
      return RSM_OK;
  return RSM_REFUSE(call->name,
                    "%d buffers are registered, which is the limit. Unregister one, or raise %s.",
                    slots.end - slots.first,
                    symmetric ? "ROCSHMEM_MAX_SYMM_REGIONS" : "ROCSHMEM_GDA_NUM_USER_BUFFERS");
}

rsm_status rsm_find_slot_for_buffer(const struct rsm_call *call, bool symmetric,
                                    const void *address, size_t bytes, int *slot) {
  if (!address || bytes == 0 || bytes > UINTPTR_MAX - (uintptr_t)address)
    return RSM_REFUSE(call->name, "%zu bytes at %p are no buffer.", bytes, address);
  const struct slots slots = slots_of(call->world, symmetric);
  for (int i = slots.first; i < slots.end; ++i) {
    const struct rsm_registration *other = &call->world->registrations[i];
    if (rsm_overlap((uintptr_t)address, bytes, other->original, other->range.bytes) ||
        rsm_overlap((uintptr_t)address, bytes, other->range.base, other->range.bytes))
      return RSM_REFUSE(call->name,
                        "the %zu bytes at %p overlap a registered buffer. Unregister that first.",
                        bytes, address);
  }
  return rsm_find_free_slot(call, symmetric, slot);
}

rsm_status rsm_register_local(const struct rsm_call *call, void *address, size_t bytes) {
  struct rsm_world *world = call->world;
  int slot = 0;
  pthread_mutex_lock(&world->registrations_lock);
  const rsm_status status = rsm_find_slot_for_buffer(call, false, address, bytes, &slot);
  if (status == RSM_OK) {
    const struct rsm_region range = {(uintptr_t)address, bytes, NULL,
                                     RSM_FIRST_REGISTERED_REGION + (size_t)slot};
    const struct rsm_exposed_memory memory = {address, bytes, rsm_device_is_host, false};
    /* A failure is no error, because kernels stage a buffer that the network cannot reach. */
    if (world->network)
      world->network->expose(call, range.region, memory, &(struct rsm_region_key){0});
    rsm_publish_registration(call, (size_t)slot,
                             (struct rsm_registration){.range = range, .original = range.base});
  }
  pthread_mutex_unlock(&world->registrations_lock);
  return status;
}

/* The caller holds registrations_lock. It is released during the wait, because the queued calls may
 * depend on a call that another thread has yet to make. */
static void remove_local(const struct rsm_call *call, int slot, rsm_buffer_wait *await) {
  struct rsm_world *world = call->world;
  const struct rsm_region range = world->registrations[slot].range;
  pthread_mutex_unlock(&world->registrations_lock);
  await(call, range.base, range.bytes);
  pthread_mutex_lock(&world->registrations_lock);
  if (world->registrations[slot].range.base != range.base)
    return;
  rsm_publish_registration(call, (size_t)slot, (struct rsm_registration){0});
  if (world->network) {
    world->network->quiet(call, true);
    world->network->withdraw(call, range.region);
  }
}

bool rsm_unregister_local(const struct rsm_call *call, const void *base, rsm_buffer_wait *await) {
  const struct slots slots = slots_of(call->world, false);
  bool found = false;
  pthread_mutex_lock(&call->world->registrations_lock);
  for (int slot = slots.first; slot < slots.end && !(base && found); ++slot) {
    const struct rsm_region *range = &call->world->registrations[slot].range;
    if (base ? range->base == (uintptr_t)base : range->bytes > 0) {
      remove_local(call, slot, await);
      found = true;
    }
  }
  pthread_mutex_unlock(&call->world->registrations_lock);
  return found;
}
