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

static struct places symmetric_places(const struct rsm_job *job) {
  return (struct places){0, (size_t)job->config.max_regions.value};
}

static struct places local_places(const struct rsm_job *job) {
  return (struct places){symmetric_places(job).end, rsm_registration_slots(job)};
}

/* The place that starts at `base`, or for 0 a free one. `places.end` if there is none. */
static size_t find_place(const struct rsm_job *job, struct places places, uintptr_t base) {
  while (places.first < places.end && job->registrations[places.first].range.base != base)
    ++places.first;
  return places.first;
}

/* Gives a free place for a new registration, or `places.end` after a message. */
static size_t admit(const struct rsm_caller *caller, struct places places, const void *address,
                    size_t bytes, const char *limit) {
  const struct rsm_job *job = caller->job;
  if (!address || bytes == 0 || bytes > UINTPTR_MAX - (uintptr_t)address) {
    rsm_log(RSM_ERROR, caller->name, "%zu bytes at %p are no buffer.", bytes, address);
    return places.end;
  }
  for (size_t place = places.first; place < places.end; ++place) {
    const struct rsm_registration *segment = &job->registrations[place];
    if (segment->range.bytes > 0 &&
        (rsm_overlap((uintptr_t)address, bytes, segment->original, segment->range.bytes) ||
         rsm_overlap((uintptr_t)address, bytes, segment->range.base, segment->range.bytes))) {
      rsm_log(RSM_ERROR, caller->name,
              "the %zu bytes at %p overlap a registered buffer. Unregister that first.", bytes,
              address);
      return places.end;
    }
  }
  size_t place = find_place(job, places, 0);
  if (place == places.end)
    rsm_log(RSM_ERROR, caller->name,
            "%zu buffers are registered, which is the limit. Unregister one, or raise %s.",
            places.end - places.first, limit);
  return place;
}

/* A network that cannot reach the buffer leaves kernels to stage it, so that is no error. */
static void enter_local(const struct rsm_caller *caller, size_t place, void *address,
                        size_t bytes) {
  const struct rsm_region range = {(uintptr_t)address, bytes, NULL,
                                   RSM_FIRST_REGISTERED_REGION + place};
  struct rsm_region_key unused;
  if (caller->job->network)
    caller->job->network->expose(
        caller, range.region,
        (struct rsm_exposed_memory){address, bytes, rsm_device_is_host, false}, &unused);
  rsm_publish_registration(caller, place,
                           (struct rsm_registration){.range = range, .original = range.base});
}

/* It lets go of registrations_lock while it waits, since other threads' calls may have to come
 * first. */
static void remove_local(const struct rsm_caller *caller, size_t place) {
  const struct rsm_region range = caller->job->registrations[place].range;
  pthread_mutex_unlock(&caller->job->registrations_lock);
  rsm_await_uses(caller, range.base, range.bytes);
  pthread_mutex_lock(&caller->job->registrations_lock);
  if (caller->job->registrations[place].range.base != range.base)
    return;
  rsm_publish_registration(caller, place, (struct rsm_registration){0});
  rsm_route_quiet(caller, true);
  if (caller->job->network)
    caller->job->network->withdraw(caller, RSM_FIRST_REGISTERED_REGION + place);
}

int rocshmem_buffer_register(void *addr, size_t length) {
  struct rsm_caller caller = RSM_ENTER(true);
  struct places places = local_places(caller.job);
  pthread_mutex_lock(&caller.job->registrations_lock);
  size_t place = admit(&caller, places, addr, length, "ROCSHMEM_GDA_NUM_USER_BUFFERS");
  if (place < places.end)
    enter_local(&caller, place, addr, length);
  pthread_mutex_unlock(&caller.job->registrations_lock);
  return place < places.end ? ROCSHMEM_SUCCESS : ROCSHMEM_ERROR;
}

int rocshmem_buffer_unregister(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  struct rsm_caller caller = rsm_releasing(RSM_ENTER(true));
  struct places places = local_places(caller.job);
  pthread_mutex_lock(&caller.job->registrations_lock);
  size_t place = addr ? find_place(caller.job, places, (uintptr_t)addr) : places.end;
  if (place < places.end)
    remove_local(&caller, place);
  pthread_mutex_unlock(&caller.job->registrations_lock);
  return place < places.end ? ROCSHMEM_SUCCESS
                            : RSM_REFUSE(__func__, "no registered buffer starts at %p.", addr);
}

void rocshmem_buffer_unregister_all(void) {
  if (rsm_all_released())
    return;
  struct rsm_caller caller = rsm_releasing(RSM_ENTER(false));
  struct places places = local_places(caller.job);
  pthread_mutex_lock(&caller.job->registrations_lock);
  for (size_t place = places.first; place < places.end; ++place)
    if (caller.job->registrations[place].range.bytes > 0)
      remove_local(&caller, place);
  pthread_mutex_unlock(&caller.job->registrations_lock);
}

/* The virtual-memory allocation that holds a buffer, ready to be shared. */
struct allocation {
  hipMemGenericAllocationHandle_t handle;
  int file; /* or -1 */
  size_t bytes, offset;
};

static struct allocation export_allocation(void *address, size_t length, const char *call) {
  struct allocation allocation = {.file = -1};
  hipDeviceptr_t base = NULL;
  if (rsm_borrow_allocation(&allocation.handle, address) == hipSuccess) {
    bool found = hipMemGetAddressRange(&base, &allocation.bytes, address) == hipSuccess;
    allocation.offset = (uintptr_t)address - (uintptr_t)base;
    if (found && allocation.offset % 16 == 0 && length <= allocation.bytes - allocation.offset &&
        hipMemExportToShareableHandle(&allocation.file, allocation.handle,
                                      hipMemHandleTypePosixFileDescriptor, 0) == hipSuccess)
      return allocation;
    rsm_return_allocation(allocation.handle);
  }
  (void)hipGetLastError();
  rsm_log(RSM_ERROR, call,
          "the %zu bytes at %p must be 16-byte aligned, and lie in one mapped allocation that "
          "hipMemCreate made with hipMemHandleTypePosixFileDescriptor.",
          length, address);
  return (struct allocation){.file = -1};
}

static void *share(const struct rsm_caller *caller, void *address, size_t length,
                   struct allocation allocation) {
  struct rsm_job *job = caller->job;
  const struct rsm_team *world = rsm_world_team(rsm_current);
  const struct rsm_control_message message = {RSM_CALL_REGISTER, {(int64_t)length}, 0};
  if (!rsm_all_equal(caller, world, message, (int64_t)allocation.bytes) ||
      !rsm_all_equal(caller, world, message, (int64_t)allocation.offset)) {
    rsm_log(RSM_ERROR, caller->name,
            "this buffer is at offset %zu of an allocation of %zu bytes, and another PE's is not. "
            "Make them alike.",
            allocation.offset, allocation.bytes);
    return NULL;
  }
  char **copies = (char **)rsm_allocate((size_t)job->n_pes, sizeof *copies);
  struct rsm_new_region region = {copies, length, rsm_device_is_host, (uintptr_t)address,
                                  rsm_ipc_map_allocations(caller, allocation.handle,
                                                          allocation.file, allocation.bytes,
                                                          copies)};
  void *shared = NULL;
  if (rsm_all_fine(caller, world, message, region.mapping.undo)) {
    for (int pe = 0; pe < job->n_pes; ++pe)
      if (copies[pe])
        copies[pe] += allocation.offset;
    shared = rsm_open_region(rsm_current, caller, region) < 0 ? NULL : copies[job->pe];
  } else {
    rsm_undo_mapping(job, &region.mapping);
  }
  free((void *)copies);
  return shared;
}

void *rocshmem_buffer_register_symmetric(void *addr, size_t length) {
  struct rsm_caller caller = RSM_ENTER(true);
  struct places places = symmetric_places(caller.job);
  struct rsm_device_scope scope = rsm_device_enter(caller.job);
  size_t place = admit(&caller, places, addr, length, "ROCSHMEM_MAX_SYMM_REGIONS");
  struct allocation allocation = place < places.end ? export_allocation(addr, length, __func__)
                                                    : (struct allocation){.file = -1};
  const struct rsm_control_message message = {RSM_CALL_REGISTER, {(int64_t)length}, 0};
  void *shared = NULL;
  if (rsm_refuse_together(&caller, rsm_world_team(rsm_current), message, allocation.file < 0) == 0)
    shared = share(&caller, addr, length, allocation);
  if (allocation.file >= 0) {
    close(allocation.file);
    rsm_return_allocation(allocation.handle);
  }
  rsm_device_leave(caller.job, scope);
  return shared;
}

int rocshmem_buffer_unregister_symmetric(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  struct rsm_caller caller = rsm_releasing(RSM_ENTER(true));
  struct rsm_job *job = caller.job;
  struct places places = symmetric_places(job);
  size_t place = addr ? find_place(job, places, (uintptr_t)addr) : places.end;
  int status = ROCSHMEM_SUCCESS;
  if (place == places.end)
    status = RSM_REFUSE(
        __func__, "%p is not an address that rocshmem_buffer_register_symmetric returned.", addr);
  status = rsm_refuse_together(&caller, rsm_world_team(rsm_current),
                               (struct rsm_control_message){.call = RSM_CALL_UNREGISTER}, status);
  if (status == ROCSHMEM_SUCCESS)
    rsm_close_region(rsm_current, &caller, (int)place);
  return status;
}
