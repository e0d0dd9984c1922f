/* HIP's allocations. Device memory is a nameless file, which an IPC handle leads other processes
 * to. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

#include "executor/address_space.h"
#include "isa/wave.h"
#include "runtime/runtime.h"

/* New memory holds nothing useful. Only its start shows that, since a large heap stays untouched.
 */
enum { POISONED_BYTES = 1 << 20 };

static _Atomic size_t used_bytes[MOST_DEVICES];

bool charge_memory(int device, ptrdiff_t bytes) {
  if ((used_bytes[device] += (size_t)bytes) <= DEVICE_MEMORY_BYTES)
    return true;
  used_bytes[device] -= (size_t)bytes;
  return false;
}

hipError_t hipMemGetInfo(size_t *free, size_t *total) {
  return ANSWER(free, DEVICE_MEMORY_BYTES - used_bytes[rsm_cpu_current_device()])
             ?: ANSWER(total, DEVICE_MEMORY_BYTES);
}

/* A page that nothing reaches follows each range, so that an overrun faults. */
static hipError_t map(void **pointer, struct range range) {
  const size_t bytes = whole_pages(range.bytes);
  const int sharing = range.file >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
  range.base = rsm_cpu_reserve_addresses(NULL, bytes + PAGE_BYTES, 0);
  range.reached_by = EVERY_DEVICE;
  if (!range.base || mmap(range.base, bytes, PROT_READ | PROT_WRITE, sharing | MAP_FIXED,
                          range.file, 0) == MAP_FAILED)
    fail("cannot map %zu bytes: %m.", bytes);
  if (range.kind != IMPORTED_MEMORY)
    wmemset((wchar_t *)range.base, (wchar_t)POISON, MIN(bytes, POISONED_BYTES) / sizeof(wchar_t));
  add_range(range);
  *pointer = range.base;
  return hipSuccess;
}

/* As in HIP, it waits for the device's kernels. */
static hipError_t unmap(void *pointer, enum range_kind kind) {
  (void)hipDeviceSynchronize();
  const struct range range = remove_range(pointer, kind);
  if (range.kind == NO_RANGE)
    return checked(false);
  munmap(range.base, whole_pages(range.bytes) + PAGE_BYTES);
  if (range.file >= 0)
    close(range.file);
  if (kind == DEVICE_MEMORY)
    charge_memory(range.device, -(ptrdiff_t)range.bytes);
  return hipSuccess;
}

static hipError_t allocate_range(void **pointer, size_t bytes, enum range_kind kind,
                                 unsigned flags) {
  if (ANSWER(pointer, NULL) != hipSuccess || bytes == 0)
    return checked(pointer);
  struct range range = {kind, .bytes = bytes, .device = rsm_cpu_current_device(), .flags = flags,
                        .file = -1};
  if (bytes > DEVICE_MEMORY_BYTES ||
      (kind == DEVICE_MEMORY && !charge_memory(range.device, (ptrdiff_t)bytes)))
    return rsm_cpu_result(hipErrorOutOfMemory);
  if (kind == DEVICE_MEMORY) {
    const int file = rsm_cpu_make_memory_file(whole_pages(bytes));
    if (file < 0 || (range.file = rsm_cpu_keep_file(file)) < 0)
      fail("cannot open a file for device memory: %m. Raise `ulimit -n`.");
    close(file);
  }
  return map(pointer, range);
}

hipError_t hipExtMallocWithFlags(void **ptr, size_t sizeBytes, unsigned flags) {
  return allocate_range(ptr, sizeBytes, DEVICE_MEMORY, flags);
}

hipError_t hipMalloc(void **ptr, size_t size) {
  return hipExtMallocWithFlags(ptr, size, hipDeviceMallocDefault);
}

hipError_t hipMallocPitch(void **ptr, size_t *pitch, size_t width, size_t height) {
  return ANSWER(pitch, (width + 255) / 256 * 256) ?: hipMalloc(ptr, *pitch * height);
}

hipError_t hipMallocAsync(void **dev_ptr, size_t size, hipStream_t stream) {
  (void)stream;
  return hipMalloc(dev_ptr, size);
}

hipError_t hipHostMalloc(void **ptr, size_t size, unsigned flags) {
  return allocate_range(ptr, size, PINNED_MEMORY, flags);
}

hipError_t hipMallocManaged(void **dev_ptr, size_t size, unsigned flags) {
  return hipHostMalloc(dev_ptr, size, flags);
}

hipError_t hipFree(void *ptr) {
  return !ptr ? hipSuccess
              : unmap(ptr, find_range(ptr).kind == PINNED_MEMORY ? PINNED_MEMORY : DEVICE_MEMORY);
}

hipError_t hipFreeAsync(void *dev_ptr, hipStream_t stream) {
  (void)stream;
  return hipFree(dev_ptr);
}

hipError_t hipHostFree(void *ptr) { return ptr ? unmap(ptr, PINNED_MEMORY) : hipSuccess; }

hipError_t hipHostRegister(void *hostPtr, size_t sizeBytes, unsigned flags) {
  if (!hostPtr || sizeBytes == 0)
    return checked(false);
  const struct range range = {LOCKED_MEMORY, hostPtr, sizeBytes, rsm_cpu_current_device(),
                              EVERY_DEVICE,  flags};
  return rsm_cpu_result(add_range(range) ? hipSuccess : hipErrorHostMemoryAlreadyRegistered);
}

hipError_t hipHostUnregister(void *hostPtr) {
  (void)hipDeviceSynchronize();
  return rsm_cpu_result(remove_range(hostPtr, LOCKED_MEMORY).kind != NO_RANGE
                            ? hipSuccess
                            : hipErrorHostMemoryNotRegistered);
}

hipError_t hipHostGetDevicePointer(void **devPtr, void *hstPtr, unsigned flags) {
  return checked(!flags && find_range(hstPtr).kind >= PINNED_MEMORY) ?: ANSWER(devPtr, hstPtr);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *ptr) {
  const struct range range = find_range(ptr);
  const hipPointerAttribute_t known = {.type = is_on_device(range) ? hipMemoryTypeDevice
                                                                   : hipMemoryTypeHost,
                                       .device = range.device,
                                       .devicePointer = (void *)ptr,
                                       .hostPointer = is_on_device(range) ? NULL : (void *)ptr,
                                       .allocationFlags = range.flags};
  const hipPointerAttribute_t unknown = {hipMemoryTypeUnregistered, hipInvalidDeviceId};
  return ANSWER(attributes, range.kind != NO_RANGE ? known : unknown);
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *pbase, size_t *psize, hipDeviceptr_t dptr) {
  const struct range range = find_range(dptr);
  if (range.kind == NO_RANGE)
    return rsm_cpu_result(hipErrorNotFound);
  return ANSWER(pbase, range.base) ?: ANSWER(psize, range.bytes);
}

union handle {
  hipIpcMemHandle_t opaque;
  struct {
    pid_t process;
    int file;
    size_t bytes;
  };
};

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *devPtr) {
  const struct range range = find_range(devPtr);
  union handle made = {0};
  made.process = getpid();
  made.file = range.file;
  made.bytes = range.bytes;
  return checked(range.kind == DEVICE_MEMORY && !settings()->refuses_export)
             ?: ANSWER(handle, made.opaque);
}

hipError_t hipIpcOpenMemHandle(void **devPtr, hipIpcMemHandle_t handle, unsigned flags) {
  const union handle given = {handle};
  if (!devPtr || flags != hipIpcMemLazyEnablePeerAccess || given.process == getpid())
    return checked(false);
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", given.process, given.file);
  const int file = settings()->refuses_import ? -1 : open(path, O_RDWR | O_CLOEXEC);
  if (file < 0)
    return rsm_cpu_result(hipErrorInvalidDevicePointer);
  return map(devPtr, (struct range){IMPORTED_MEMORY, .bytes = given.bytes,
                                    .device = rsm_cpu_current_device(), .file = file});
}

hipError_t hipIpcCloseMemHandle(void *devPtr) { return unmap(devPtr, IMPORTED_MEMORY); }
