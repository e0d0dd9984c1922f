/* HIP's virtual-memory calls, with the rules of ROCm 6.4 or 7.2. Where ROCm would crash or lose
 * memory in silence, these end the process and say so. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "executor/address_space.h"
#include "runtime/runtime.h"

struct ihipMemGenericAllocationHandle {
  int file;
  size_t bytes;
  hipMemAllocationProp properties;
  bool is_imported;
  _Atomic unsigned references, mappings; /* a mapping holds a reference */
};

/* A reserved range remembers its mappings in the order in which they were made. */
struct reservation {
  char *base;
  size_t bytes;
  char **mappings;
  size_t mapping_count;
  struct reservation *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct reservation *reservations;

static bool is_granular(size_t bytes) { return bytes > 0 && bytes % PAGE_BYTES == 0; }

static bool is_valid(const hipMemAllocationProp *properties) {
  return properties && properties->type == hipMemAllocationTypePinned &&
         properties->location.type == hipMemLocationTypeDevice &&
         is_device(properties->location.id);
}

hipError_t hipMemGetAllocationGranularity(size_t *granularity, const hipMemAllocationProp *prop,
                                          hipMemAllocationGranularity_flags option) {
  (void)option;
  return checked(is_valid(prop)) ?: ANSWER(granularity, PAGE_BYTES);
}

static hipError_t wrap(hipMemGenericAllocationHandle_t *handle, int file,
                       hipMemAllocationProp properties, bool is_imported) {
  struct stat status;
  if (fstat(file, &status) != 0)
    return checked(false);
  const int kept = rsm_cpu_keep_file(file);
  if (kept < 0)
    return rsm_cpu_result(hipErrorOutOfMemory);
  *handle = allocate(sizeof **handle);
  **handle = (struct ihipMemGenericAllocationHandle){kept, (size_t)status.st_size, properties,
                                                     is_imported, 1};
  return hipSuccess;
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t size,
                        const hipMemAllocationProp *prop, unsigned long long flags) {
  if (!handle || flags || !is_granular(size) || !is_valid(prop))
    return checked(false);
  if (size > DEVICE_MEMORY_BYTES || !charge_memory(prop->location.id, (ptrdiff_t)size))
    return rsm_cpu_result(hipErrorOutOfMemory);
  const int file = rsm_cpu_make_memory_file(size);
  const hipError_t error =
      file < 0 ? rsm_cpu_result(hipErrorOutOfMemory) : wrap(handle, file, *prop, false);
  if (file >= 0)
    close(file);
  if (error)
    charge_memory(prop->location.id, -(ptrdiff_t)size);
  return error;
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  if (!handle)
    return checked(false);
  if (handle->references <= handle->mappings)
    fail(
        "hipMemRelease: the allocation is released once too often, and ROCm would free it while it "
        "is mapped. hipMemRetainAllocationHandle takes no reference there.");
  if (--handle->references > 0)
    return hipSuccess;
  if (!handle->is_imported)
    charge_memory(handle->properties.location.id, -(ptrdiff_t)handle->bytes);
  close(handle->file);
  free(handle);
  return hipSuccess;
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *addr) {
  const struct range range = find_range(addr);
  if (range.kind != NO_RANGE && range.kind != VIRTUAL_MAPPING)
    fail("hipMemRetainAllocationHandle: %p is not from hipMemMap, and ROCm would crash.", addr);
  return checked(range.kind == VIRTUAL_MAPPING) ?: ANSWER(handle, range.allocation);
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp *prop,
                                                   hipMemGenericAllocationHandle_t handle) {
  return handle ? ANSWER(prop, handle->properties) : checked(false);
}

hipError_t hipMemExportToShareableHandle(void *shareableHandle,
                                         hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType handleType,
                                         unsigned long long flags) {
  int *file = shareableHandle;
  return checked(file && handle && !flags && handleType == handle->properties.requestedHandleType &&
                 (*file = fcntl(handle->file, F_DUPFD_CLOEXEC, 0)) >= 0);
}

/* ROCm 6.4 takes the descriptor's address, and 7.2 its value. */
hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *osHandle,
                                           hipMemAllocationHandleType shHandleType) {
  if (!handle || !osHandle)
    return checked(false);
  const bool is_value = (uintptr_t)osHandle < 1 << 20;
  if (settings()->rocm_major < 7 && is_value)
    fail("hipMemImportFromShareableHandle: ROCm 6.4 takes a descriptor's address, and would crash "
         "on %p.",
         osHandle);
  if (settings()->rocm_major >= 7 && !is_value)
    return checked(false);
  const hipMemAllocationProp properties = {
      .type = hipMemAllocationTypePinned,
      .requestedHandleType = shHandleType,
      .location = {hipMemLocationTypeDevice, rsm_cpu_current_device()}};
  return wrap(handle, is_value ? (int)(uintptr_t)osHandle : *(int *)osHandle, properties, true);
}

hipError_t hipMemAddressReserve(void **ptr, size_t size, size_t alignment, void *addr,
                                unsigned long long flags) {
  if (!ptr || flags)
    return checked(false);
  if (!is_granular(size) || (alignment & (alignment - 1)) ||
      !(*ptr = rsm_cpu_reserve_addresses(addr, size, alignment)))
    return rsm_cpu_result(hipErrorOutOfMemory);
  struct reservation *reservation = allocate(sizeof *reservation);
  pthread_mutex_lock(&lock);
  *reservation = (struct reservation){*ptr, size, .next = reservations};
  reservations = reservation;
  pthread_mutex_unlock(&lock);
  return hipSuccess;
}

/* Locked. The link is to null if no reservation has the address. */
static struct reservation **link_to(const void *address) {
  struct reservation **link = &reservations;
  while (*link && (uintptr_t)address - (uintptr_t)(*link)->base >= (*link)->bytes)
    link = &(*link)->next;
  return link;
}

hipError_t hipMemAddressFree(void *devPtr, size_t size) {
  pthread_mutex_lock(&lock);
  struct reservation **link = link_to(devPtr);
  struct reservation *found = *link;
  const bool can_go =
      found && found->base == devPtr && found->bytes == size && !found->mapping_count;
  if (can_go) {
    *link = found->next;
    munmap(found->base, found->bytes);
    free((void *)found->mappings);
    free(found);
  }
  pthread_mutex_unlock(&lock);
  return checked(can_go);
}

hipError_t hipMemMap(void *ptr, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long flags) {
  if (!handle || offset || flags || !is_granular(size) || size > handle->bytes)
    return checked(false);
  (void)hipStreamSynchronize(NULL); /* ROCm maps and unmaps on the null stream. */
  const struct range range = {
      VIRTUAL_MAPPING,     ptr, size, handle->properties.location.id, .file = handle->file,
      .allocation = handle};
  pthread_mutex_lock(&lock);
  struct reservation *within = *link_to(ptr);
  const bool fits =
      within && size <= (size_t)(within->base + within->bytes - range.base) && add_range(range);
  if (fits) {
    if (mmap(ptr, size, PROT_NONE, MAP_SHARED | MAP_FIXED, handle->file, 0) == MAP_FAILED)
      fail("hipMemMap: cannot map %zu bytes at %p: %m.", size, ptr);
    within->mappings =
        (char **)rsm_cpu_resize((void *)within->mappings, (within->mapping_count + 1) * sizeof ptr);
    within->mappings[within->mapping_count++] = ptr;
    ++handle->references;
    ++handle->mappings;
  }
  pthread_mutex_unlock(&lock);
  return checked(fits);
}

/* One call undoes one mapping. */
hipError_t hipMemUnmap(void *ptr, size_t size) {
  if (find_range(ptr).bytes != size)
    return checked(false);
  (void)hipStreamSynchronize(NULL);
  const struct range range = remove_range(ptr, VIRTUAL_MAPPING);
  if (range.kind == NO_RANGE)
    return checked(false);
  rsm_cpu_vacate_addresses(ptr, size);
  pthread_mutex_lock(&lock);
  struct reservation *within = *link_to(ptr);
  size_t place = within->mapping_count - 1;
  while (within->mappings[place] != ptr)
    --place;
  memmove((void *)&within->mappings[place], (void *)&within->mappings[place + 1],
          (--within->mapping_count - place) * sizeof ptr);
  pthread_mutex_unlock(&lock);
  --range.allocation->mappings;
  return hipMemRelease(range.allocation);
}

/* ROCm 7.0 to 7.2 check a size against the range's first mappings, wherever the call points. */
static bool is_sum_of_first_mappings(const void *address, size_t bytes) {
  size_t sum = 0;
  pthread_mutex_lock(&lock);
  const struct reservation *within = *link_to(address);
  for (size_t i = 0; within && i < within->mapping_count && sum < bytes; ++i)
    sum += find_range(within->mappings[i]).bytes;
  pthread_mutex_unlock(&lock);
  return sum == bytes;
}

hipError_t hipMemSetAccess(void *ptr, size_t size, const hipMemAccessDesc *desc, size_t count) {
  if (!desc || !count || !size ||
      (settings()->rocm_major >= 7 && !is_sum_of_first_mappings(ptr, size)))
    return checked(false);
  for (char *next = ptr, *end = next + size; next < end;) {
    const struct range range = find_range(next);
    if (range.kind != VIRTUAL_MAPPING || range.base != next || range.bytes > (size_t)(end - next))
      return checked(false);
    for (size_t i = 0; i < count; ++i) {
      if (!is_device(desc[i].location.id))
        return checked(false);
      set_reach(next, desc[i].location.id, desc[i].flags != hipMemAccessFlagsProtNone);
    }
    next += range.bytes;
  }
  return checked(mprotect(ptr, size, PROT_READ | PROT_WRITE) == 0);
}

hipError_t hipMemGetAccess(unsigned long long *flags, const hipMemLocation *location, void *ptr) {
  const struct range range = find_range(ptr);
  if (range.kind != VIRTUAL_MAPPING || !location || !is_device(location->id))
    return checked(false);
  return ANSWER(flags, range.reached_by >> location->id & 1 ? hipMemAccessFlagsProtReadWrite
                                                            : hipMemAccessFlagsProtNone);
}
