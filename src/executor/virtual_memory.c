/* HIP's virtual-memory calls. An allocation is an anonymous file, and a handle holds it open. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "executor/address_space.h"
#include "executor/queue.h"

struct ihipMemGenericAllocationHandle {
  int file;
};

struct mapping {
  char *base;
  size_t bytes;
  int file;
  struct mapping *next;
};

static struct mapping *mappings;

static hipError_t checked(bool valid) {
  return rsm_cpu_result(valid ? hipSuccess : hipErrorInvalidValue);
}

static bool whole_pages(size_t bytes) { return bytes > 0 && bytes % (size_t)getpagesize() == 0; }

static int duplicate(int file) { return fcntl(file, F_DUPFD_CLOEXEC, 0); }

static hipError_t wrap(hipMemGenericAllocationHandle_t *handle, int file) {
  if (file >= 0) {
    *handle = rsm_cpu_resize(NULL, sizeof **handle);
    (*handle)->file = file;
  }
  return checked(file >= 0);
}

hipError_t hipMemGetAllocationGranularity(size_t *granularity,
                                          const hipMemAllocationProp *properties,
                                          hipMemAllocationGranularity_flags option) {
  (void)option;
  if (granularity)
    *granularity = (size_t)getpagesize();
  return checked(granularity && properties);
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t bytes,
                        const hipMemAllocationProp *properties, unsigned long long flags) {
  if (!handle || !properties || flags || !whole_pages(bytes))
    return checked(false);
  int file = rsm_cpu_make_memory_file(bytes);
  return file >= 0 ? wrap(handle, file) : rsm_cpu_result(hipErrorOutOfMemory);
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  if (!handle)
    return checked(false);
  close(handle->file);
  free(handle);
  return hipSuccess;
}

static const struct mapping *find_mapping(const void *address) {
  const struct mapping *mapping = mappings;
  while (mapping && (uintptr_t)address - (uintptr_t)mapping->base >= mapping->bytes)
    mapping = mapping->next;
  return mapping;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes, hipDeviceptr_t address) {
  pthread_mutex_lock(&rsm_cpu_lock);
  const struct mapping *mapping = find_mapping(address);
  if (mapping && base)
    *base = mapping->base;
  if (mapping && bytes)
    *bytes = mapping->bytes;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return checked(mapping);
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *address) {
  pthread_mutex_lock(&rsm_cpu_lock);
  const struct mapping *mapping = find_mapping(address);
  int file = handle && mapping ? duplicate(mapping->file) : -1;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return wrap(handle, file);
}

hipError_t hipMemExportToShareableHandle(void *file, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type,
                                         unsigned long long flags) {
  if (!file || !handle || flags || type != hipMemHandleTypePosixFileDescriptor)
    return checked(false);
  *(int *)file = duplicate(handle->file);
  return checked(*(int *)file >= 0);
}

hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *file,
                                           hipMemAllocationHandleType type) {
  return wrap(handle, handle && type == hipMemHandleTypePosixFileDescriptor
                          ? duplicate((int)(intptr_t)file)
                          : -1);
}

hipError_t hipMemAddressReserve(void **address, size_t bytes, size_t alignment, void *hint,
                                unsigned long long flags) {
  if (!address || flags || !whole_pages(bytes) || (alignment & (alignment - 1)))
    return checked(false);
  *address = rsm_cpu_reserve_addresses(hint, bytes, alignment);
  return rsm_cpu_result(*address ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipMemAddressFree(void *address, size_t bytes) {
  return checked(address && munmap(address, bytes) == 0);
}

hipError_t hipMemMap(void *address, size_t bytes, size_t offset,
                     hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  struct stat status;
  if (!address || !handle || offset || flags || !whole_pages(bytes) ||
      fstat(handle->file, &status) != 0 || bytes != (size_t)status.st_size ||
      mmap(address, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, handle->file, 0) == MAP_FAILED)
    return checked(false);
  struct mapping *mapping = rsm_cpu_resize(NULL, sizeof *mapping);
  pthread_mutex_lock(&rsm_cpu_lock);
  *mapping = (struct mapping){address, bytes, rsm_cpu_keep_file(handle->file), mappings};
  mappings = mapping;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipMemUnmap(void *address, size_t bytes) {
  bool found = false;
  size_t unmapped = 0;
  pthread_mutex_lock(&rsm_cpu_lock);
  for (struct mapping **link = &mappings; *link && unmapped < bytes;) {
    struct mapping *mapping = *link;
    if ((uintptr_t)mapping->base - (uintptr_t)address >= bytes) {
      link = &mapping->next;
      continue;
    }
    *link = mapping->next;
    found = rsm_cpu_vacate_addresses(mapping->base, mapping->bytes);
    unmapped += mapping->bytes;
    close(mapping->file);
    free(mapping);
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return checked(found);
}

hipError_t hipMemSetAccess(void *address, size_t bytes, const hipMemAccessDesc *access,
                           size_t count) {
  return checked(access && count && mprotect(address, bytes, PROT_READ | PROT_WRITE) == 0);
}
