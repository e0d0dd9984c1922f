/* Registering memory that is not the heap's: locally, or as symmetric. */
#include <rocshmem/rocshmem_host.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/shmem/default_world.h"
#include "comm/symmetric_regions.h"
#include "ipc/ipc.h"
#include "rma/route.h"
#include "rma/timelines.h"

/* The places of one kind of registration. */
struct places {
  size_t first, end;
};

static struct places symmetric_places(const struct rsm_world *world) {
  return (struct places){0, (size_t)world->config.max_regions.value};
}

static struct places local_places(const struct rsm_world *world) {
  return (struct places){symmetric_places(world).end, rsm_registration_slots(world)};
}

/* The place that starts at `base`, or for 0 a free one. `places.end` if there is none. */
static size_t find_place(const struct rsm_world *world, struct places places, uintptr_t base) {
  while (places.first < places.end && world->registrations[places.first].range.base != base)
    ++places.first;
  return places.first;
}

/* Checks a new registration, and that a place is free for it. */
static rsm_status admit(const struct rsm_call *call, struct places places, const void *address,
                        size_t bytes, const char *limit) {
  const struct rsm_world *world = call->world;
  if (!address || bytes == 0 || bytes > UINTPTR_MAX - (uintptr_t)address)
    return RSM_REFUSE(call->name, "%zu bytes at %p are no buffer.", bytes, address);
  for (size_t place = places.first; place < places.end; ++place) {
    const struct rsm_registration *segment = &world->registrations[place];
    if (segment->range.bytes > 0 &&
        (rsm_overlap((uintptr_t)address, bytes, segment->original, segment->range.bytes) ||
         rsm_overlap((uintptr_t)address, bytes, segment->range.base, segment->range.bytes)))
      return RSM_REFUSE(call->name,
                        "the %zu bytes at %p overlap a registered buffer. Unregister that first.",
                        bytes, address);
  }
  if (find_place(world, places, 0) == places.end)
    return RSM_REFUSE(
        call->name, "%zu buffers are registered, which is the limit. Unregister one, or raise %s.",
        places.end - places.first, limit);
  return RSM_OK;
}

/* A network that cannot reach the buffer leaves kernels to stage it, so that is no error. */
static void enter_local(const struct rsm_call *call, size_t place, void *address, size_t bytes) {
  const struct rsm_region range = {(uintptr_t)address, bytes, NULL,
                                   RSM_FIRST_REGISTERED_REGION + place};
  struct rsm_region_key unused;
  if (call->world->network)
    call->world->network->expose(
        call, range.region, (struct rsm_exposed_memory){address, bytes, rsm_device_is_host, false},
        &unused);
  rsm_publish_registration(call, place,
                           (struct rsm_registration){.range = range, .original = range.base});
}

/* It lets go of registrations_lock while it waits, since other threads' calls may have to come
 * first. */
static void remove_local(const struct rsm_call *call, size_t place) {
  const struct rsm_region range = call->world->registrations[place].range;
  pthread_mutex_unlock(&call->world->registrations_lock);
  rsm_await_uses(call, range.base, range.bytes);
  pthread_mutex_lock(&call->world->registrations_lock);
  if (call->world->registrations[place].range.base != range.base)
    return;
  rsm_publish_registration(call, place, (struct rsm_registration){0});
  rsm_route_quiet(call, true);
  if (call->world->network)
    call->world->network->withdraw(call, RSM_FIRST_REGISTERED_REGION + place);
}

int rocshmem_buffer_register(void *addr, size_t length) {
  struct rsm_call call = RSM_ENTER(true);
  struct places places = local_places(call.world);
  pthread_mutex_lock(&call.world->registrations_lock);
  const rsm_status status = admit(&call, places, addr, length, "ROCSHMEM_GDA_NUM_USER_BUFFERS");
  if (status == RSM_OK)
    enter_local(&call, find_place(call.world, places, 0), addr, length);
  pthread_mutex_unlock(&call.world->registrations_lock);
  return rsm_shmem_code(status);
}

int rocshmem_buffer_unregister(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  struct rsm_call call = rsm_releasing(RSM_ENTER(true));
  struct places places = local_places(call.world);
  pthread_mutex_lock(&call.world->registrations_lock);
  size_t place = addr ? find_place(call.world, places, (uintptr_t)addr) : places.end;
  if (place < places.end)
    remove_local(&call, place);
  pthread_mutex_unlock(&call.world->registrations_lock);
  return rsm_shmem_code(place < places.end
                            ? RSM_OK
                            : RSM_REFUSE(__func__, "no registered buffer starts at %p.", addr));
}

void rocshmem_buffer_unregister_all(void) {
  if (rsm_all_released())
    return;
  struct rsm_call call = rsm_releasing(RSM_ENTER(false));
  struct places places = local_places(call.world);
  pthread_mutex_lock(&call.world->registrations_lock);
  for (size_t place = places.first; place < places.end; ++place)
    if (call.world->registrations[place].range.bytes > 0)
      remove_local(&call, place);
  pthread_mutex_unlock(&call.world->registrations_lock);
}

/* The virtual-memory allocation that holds a buffer, ready to be shared. */
struct allocation {
  hipMemGenericAllocationHandle_t handle;
  int file;
  size_t bytes, offset;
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

static rsm_status share(const struct rsm_call *call, void *address, size_t length,
                        struct allocation allocation, void **shared) {
  struct rsm_world *world = call->world;
  const struct rsm_team *everyone = rsm_world_team(rsm_default_world);
  const struct rsm_control_message message = {RSM_OP_REGISTER, {(int64_t)length}, 0};
  if (!rsm_all_equal(call, everyone, message, (int64_t)allocation.bytes) ||
      !rsm_all_equal(call, everyone, message, (int64_t)allocation.offset))
    return RSM_REFUSE(
        call->name,
        "this buffer is at offset %zu of an allocation of %zu bytes, and another PE's is not. "
        "Make them alike.",
        allocation.offset, allocation.bytes);
  char **copies = (char **)rsm_allocate((size_t)world->n_pes, sizeof *copies);
  struct rsm_new_region region = {copies, length, rsm_device_is_host, (uintptr_t)address, {0}};
  rsm_status status = rsm_ipc_map_allocations(call, allocation.handle, allocation.file,
                                              allocation.bytes, copies, &region.mapping);
  status = rsm_fail_together(call, everyone, message, status);
  if (status == RSM_OK) {
    for (int pe = 0; pe < world->n_pes; ++pe)
      if (copies[pe])
        copies[pe] += allocation.offset;
    int place;
    status = rsm_open_region(call, region, &place);
    if (status == RSM_OK)
      *shared = copies[world->pe];
  } else {
    rsm_undo_mapping(world, &region.mapping);
  }
  free((void *)copies);
  return status;
}

void *rocshmem_buffer_register_symmetric(void *addr, size_t length) {
  struct rsm_call call = RSM_ENTER(true);
  struct places places = symmetric_places(call.world);
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  struct allocation allocation = {0};
  rsm_status status = admit(&call, places, addr, length, "ROCSHMEM_MAX_SYMM_REGIONS");
  if (status == RSM_OK)
    status = export_allocation(&allocation, addr, length, __func__);
  const struct rsm_control_message message = {RSM_OP_REGISTER, {(int64_t)length}, 0};
  void *shared = NULL;
  if (rsm_refuse_together(&call, rsm_world_team(rsm_default_world), message, status) == RSM_OK)
    share(&call, addr, length, allocation, &shared);
  if (status == RSM_OK) {
    close(allocation.file);
    rsm_return_allocation(allocation.handle);
  }
  rsm_device_leave(call.world, scope);
  return shared;
}

int rocshmem_buffer_unregister_symmetric(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  struct rsm_call call = rsm_releasing(RSM_ENTER(true));
  struct rsm_world *world = call.world;
  struct places places = symmetric_places(world);
  size_t place = addr ? find_place(world, places, (uintptr_t)addr) : places.end;
  rsm_status status = RSM_OK;
  if (place == places.end)
    status = RSM_REFUSE(
        __func__, "%p is not an address that rocshmem_buffer_register_symmetric returned.", addr);
  status =
      rsm_refuse_together(&call, rsm_world_team(rsm_default_world),
                          (struct rsm_control_message){.operation = RSM_OP_UNREGISTER}, status);
  if (status == RSM_OK)
    rsm_close_region(&call, (int)place);
  return rsm_shmem_code(status);
}
