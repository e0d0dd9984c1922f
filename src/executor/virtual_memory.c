/* HIP's virtual-memory calls. An allocation is an anonymous file, and a handle holds it open. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "executor/address_space.h"
#include "executor/queue.h"
#include "executor/ranges.h"

struct ihipMemGenericAllocationHandle {
  int file;
};

static bool whole_pages(size_t bytes) { return bytes > 0 && bytes % (size_t)getpagesize() == 0; }

static int duplicate(int file) { return fcntl(file, F_DUPFD_CLOEXEC, 0); }

static hipError_t wrap(hipMemGenericAllocationHandle_t *handle, int file) {
  if (file >= 0) {
    *handle = rsm_cpu_resize(NULL, sizeof **handle);
    (*handle)->file = file;
  }
  return rsm_cpu_require(file >= 0);
}

hipError_t hipMemGetAllocationGranularity(size_t *granularity,
                                          const hipMemAllocationProp *properties,
                                          hipMemAllocationGranularity_flags option) {
  (void)option;
  if (granularity)
    *granularity = (size_t)getpagesize();
  return rsm_cpu_require(granularity && properties);
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t bytes,
                        const hipMemAllocationProp *properties, unsigned long long flags) {
  if (!handle || !properties || flags || !whole_pages(bytes))
    return rsm_cpu_require(false);
  int file = rsm_cpu_make_memory_file(bytes);
  return file >= 0 ? wrap(handle, file) : rsm_cpu_result(hipErrorOutOfMemory);
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  if (!handle)
    return rsm_cpu_require(false);
  close(handle->file);
  free(handle);
  return hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes, hipDeviceptr_t address) {
  const struct rsm_cpu_range range = rsm_cpu_find_range(address, 1);
  if (range.kind == RSM_CPU_NO_RANGE)
    return rsm_cpu_require(false);
  if (base)
    *base = range.base;
  if (bytes)
    *bytes = range.bytes;
  return hipSuccess;
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *address) {
  const struct rsm_cpu_range range = rsm_cpu_find_range(address, 1);
  return wrap(handle, handle && range.kind == RSM_CPU_MAPPED ? duplicate(range.file) : -1);
}

hipError_t hipMemExportToShareableHandle(void *file, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type,
                                         unsigned long long flags) {
  if (!file || !handle || flags || type != hipMemHandleTypePosixFileDescriptor)
    return rsm_cpu_require(false);
  *(int *)file = duplicate(handle->file);
  return rsm_cpu_require(*(int *)file >= 0);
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
    return rsm_cpu_require(false);
  *address = rsm_cpu_reserve_addresses(hint, bytes, alignment);
  return rsm_cpu_result(*address ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipMemAddressFree(void *address, size_t bytes) {
  return rsm_cpu_require(address && munmap(address, bytes) == 0);
}

hipError_t hipMemMap(void *address, size_t bytes, size_t offset,
                     hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  struct stat status;
  if (!address || !handle || offset || flags || !whole_pages(bytes) ||
      fstat(handle->file, &status) != 0 || bytes != (size_t)status.st_size ||
      mmap(address, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, handle->file, 0) == MAP_FAILED)
    return rsm_cpu_require(false);
  rsm_cpu_add_range(
      (struct rsm_cpu_range){RSM_CPU_MAPPED, address, bytes, rsm_cpu_keep_file(handle->file)});
  return hipSuccess;
}

hipError_t hipMemUnmap(void *address, size_t bytes) {
  bool unmapped = false;
  while (bytes > 0) {
    const struct rsm_cpu_range range = rsm_cpu_find_range(address, bytes);
    if ((uintptr_t)range.base < (uintptr_t)address ||
        !rsm_cpu_remove_range(range.base, RSM_CPU_MAPPED))
      break;
    unmapped = rsm_cpu_vacate_addresses(range.base, range.bytes);
  }
  return rsm_cpu_require(unmapped);
}

hipError_t hipMemSetAccess(void *address, size_t bytes, const hipMemAccessDesc *access,
                           size_t count) {
  int allowed = PROT_NONE;
  for (size_t i = 0; access && i < count; ++i)
    allowed |= access[i].flags == hipMemAccessFlagsProtReadWrite ? PROT_READ | PROT_WRITE
               : access[i].flags == hipMemAccessFlagsProtRead    ? PROT_READ
                                                                 : PROT_NONE;
  return rsm_cpu_require(access && count && mprotect(address, bytes, allowed) == 0);
}
