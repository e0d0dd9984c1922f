/* Opens a region by mapping the copies on this node and exposing its own to the network. */
#include "comm/symmetric_regions.h"

#include <stdlib.h>
#include <unistd.h>

#include "comm/transports.h"
#include "heap/registration.h"
#include "ipc/ipc.h"
#include "rma/timelines.h"

static const struct rsm_control_message opening = {.operation = RSM_OP_REGISTER};

static rsm_status fail_together(const struct rsm_call *call, rsm_status status) {
  return rsm_all_fine(call, rsm_world_team(call->world), opening, status == RSM_OK) ? RSM_OK
                                                                                    : RSM_FAILED;
}

static rsm_status expose(const struct rsm_call *call, size_t number,
                         struct rsm_exposed_memory memory) {
  const struct rsm_network *network = call->world->network;
  struct rsm_region_key own = {0};
  const rsm_status status = network->expose(call, number, memory, &own);
  if (status != RSM_OK)
    rsm_log(RSM_ERROR, call->name, "%s cannot reach the %zu bytes at %p: %s.",
            rsm_backend_name(call->world->backend), memory.bytes, (void *)memory.base,
            rsm_reason());
  if (fail_together(call, status) != RSM_OK) {
    network->withdraw(call, number);
    return RSM_FAILED;
  }
  struct rsm_region_key *keys =
      rsm_gather_records(call, rsm_world_team(call->world), opening, &own, sizeof own);
  if (!rsm_has_failed(call->world))
    network->learn(call, number, keys);
  free(keys);
  return RSM_OK;
}

static void drop(struct rsm_world *world, struct rsm_registration *region) {
  rsm_undo_mapping(world, &region->mapping);
  free((void *)region->range.peers);
}

/* Finishes opening a region. `mapped` is the status of this PE's attempt to fill `copies` and
 * `region.mapping`. The region takes both over, also if it fails. */
static rsm_status open_region(const struct rsm_call *call, rsm_status mapped, char **copies,
                              struct rsm_registration region, bool on_host, int *slot) {
  struct rsm_world *world = call->world;
  const struct rsm_exposed_memory own = {copies[world->pe], region.range.bytes, on_host, true};
  region.range.base = (uintptr_t)own.base;
  region.range.peers = copies;
  if (fail_together(call, mapped) != RSM_OK || rsm_find_free_slot(call, true, slot) != RSM_OK ||
      (world->network &&
       expose(call, RSM_FIRST_REGISTERED_REGION + (size_t)*slot, own) != RSM_OK)) {
    drop(world, &region);
    return RSM_FAILED;
  }
  region.range.region = RSM_FIRST_REGISTERED_REGION + (size_t)*slot;
  rsm_mark_unmapped_copies(world, copies, region.range.region);
  pthread_mutex_lock(&world->registrations_lock);
  rsm_publish_registration(call, (size_t)*slot, region);
  pthread_mutex_unlock(&world->registrations_lock);
  return RSM_OK;
}

rsm_status rsm_share_memory(const struct rsm_call *call, const struct rsm_shared_memory *memory,
                            int *slot) {
  struct rsm_world *world = call->world;
  struct rsm_device_scope scope = rsm_device_enter(world);
  struct rsm_shared_memory own = *memory;
  rsm_status status = rsm_ipc_export(world, &own);
  if (status != RSM_OK)
    rsm_log(RSM_ERROR, call->name, "%s.", rsm_reason());
  if ((status = fail_together(call, status)) == RSM_OK) {
    struct rsm_shared_memory *all =
        rsm_gather_records(call, rsm_world_team(world), opening, &own, sizeof own);
    char **copies = (char **)rsm_allocate((size_t)world->n_pes, sizeof *copies);
    struct rsm_registration region = {.range.bytes = memory->bytes};
    status = rsm_ipc_map_memory(call, all, copies, &region.mapping);
    status = open_region(call, status, copies, region, memory->file >= 0, slot);
    free(all);
  }
  rsm_device_leave(world, scope);
  return status;
}

void rsm_close_region(const struct rsm_call *call, int slot) {
  struct rsm_world *world = call->world;
  const struct rsm_control_message message = {RSM_OP_UNREGISTER, {slot}, 0};
  struct rsm_registration region = world->registrations[slot];
  rsm_await_uses(call, region.range.base, region.range.bytes);
  rsm_exchange(call, rsm_world_team(world), message, NULL);
  if (rsm_has_failed(world)) /* The transport's thread may still be writing to the region. */
    rsm_leave_network(world);
  struct rsm_device_scope scope = rsm_device_enter(world);
  if (world->network)
    world->network->withdraw(call, RSM_FIRST_REGISTERED_REGION + (size_t)slot);
  pthread_mutex_lock(&world->registrations_lock);
  rsm_publish_registration(call, (size_t)slot, (struct rsm_registration){0});
  pthread_mutex_unlock(&world->registrations_lock);
  drop(world, &region);
  rsm_device_leave(world, scope);
  rsm_exchange(call, rsm_world_team(world), message, NULL);
}

void rsm_drop_regions(struct rsm_world *world) {
  for (int slot = 0; slot < world->config.max_regions.value; ++slot) {
    drop(world, &world->registrations[slot]);
    world->registrations[slot] = (struct rsm_registration){0};
  }
}

/* The virtual-memory allocation that holds a program's buffer, exported as a file. */
struct allocation {
  hipMemGenericAllocationHandle_t handle;
  int file;
  size_t bytes;
  size_t offset; /* of the buffer */
};

static rsm_status export_allocation(struct allocation *allocation, void *address, size_t length,
                                    const char *call_name) {
  hipDeviceptr_t base = NULL;
  if (rsm_borrow_allocation(&allocation->handle, address) == hipSuccess) {
    bool found = hipMemGetAddressRange(&base, &allocation->bytes, address) == hipSuccess;
    allocation->offset = (uintptr_t)address - (uintptr_t)base;
    if (found && allocation->offset % 16 == 0 && length <= allocation->bytes - allocation->offset &&
        hipMemExportToShareableHandle(&allocation->file, allocation->handle,
                                      hipMemHandleTypePosixFileDescriptor, 0) == hipSuccess)
      return RSM_OK;
    rsm_return_allocation(allocation->handle);
  }
  (void)hipGetLastError();
  return RSM_REFUSE(
      call_name,
      "the %zu bytes at %p must be 16-byte aligned, and lie in one mapped allocation that "
      "hipMemCreate made with hipMemHandleTypePosixFileDescriptor.",
      length, address);
}

static rsm_status share_allocation(const struct rsm_call *call, void *address, size_t length,
                                   struct allocation allocation, int *slot) {
  struct rsm_world *world = call->world;
  if (!rsm_all_equal(call, rsm_world_team(world), opening, (int64_t)allocation.bytes) ||
      !rsm_all_equal(call, rsm_world_team(world), opening, (int64_t)allocation.offset))
    return RSM_REFUSE(
        call->name,
        "this buffer is at offset %zu of an allocation of %zu bytes, and another PE's is not. "
        "Make them alike.",
        allocation.offset, allocation.bytes);
  char **copies = (char **)rsm_allocate((size_t)world->n_pes, sizeof *copies);
  struct rsm_registration region = {.range.bytes = length, .original = (uintptr_t)address};
  const rsm_status mapped = rsm_ipc_map_allocations(call, allocation.handle, allocation.file,
                                                    allocation.bytes, copies, &region.mapping);
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (copies[pe])
      copies[pe] += allocation.offset;
  return open_region(call, mapped, copies, region, rsm_device_is_host, slot);
}

void *rsm_register_symmetric(const struct rsm_call *call, void *address, size_t length) {
  struct rsm_world *world = call->world;
  struct rsm_device_scope scope = rsm_device_enter(world);
  struct allocation allocation = {0};
  int slot = 0;
  const bool exported = rsm_find_slot_for_buffer(call, true, address, length, &slot) == RSM_OK &&
                        export_allocation(&allocation, address, length, call->name) == RSM_OK;
  const struct rsm_control_message message = {RSM_OP_REGISTER, {(int64_t)length}, 0};
  rsm_status status = rsm_refuse_together(call, rsm_world_team(world), message,
                                          exported ? RSM_OK : RSM_FAILED, NULL);
  if (status == RSM_OK)
    status = share_allocation(call, address, length, allocation, &slot);
  if (exported) {
    close(allocation.file);
    rsm_return_allocation(allocation.handle);
  }
  rsm_device_leave(world, scope);
  return status == RSM_OK ? (void *)world->registrations[slot].range.base : NULL;
}

rsm_status rsm_unregister_symmetric(const struct rsm_call *call, const void *address) {
  const struct rsm_symmetric found = rsm_find_symmetric(call->world, address, 1);
  rsm_status status = RSM_OK;
  if (!found.peers || found.region == RSM_HEAP_REGION || found.offset != 0)
    status = RSM_REFUSE(call->name,
                        "%p is not an address that rocshmem_buffer_register_symmetric returned.",
                        address);
  const struct rsm_control_message message = {.operation = RSM_OP_UNREGISTER};
  RSM_TRY(rsm_refuse_together(call, rsm_world_team(call->world), message, status, NULL));
  rsm_close_region(call, (int)(found.region - RSM_FIRST_REGISTERED_REGION));
  return RSM_OK;
}
