/* HIP's calls that allocate, register and free memory. */
#include "executor/allocations.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "executor/queue.h"
#include "executor/sanitizer.h"

enum { PITCH_BYTES = 256 };

/* An allocation has its pages to itself, so that hipIpcGetMemHandle can share them. */
hipError_t rsm_cpu_allocate(void **pointer, size_t bytes, enum rsm_cpu_range_kind kind) {
  if (!pointer)
    return rsm_cpu_require(false);
  *pointer = NULL;
  if (bytes == 0)
    return hipSuccess;
  const size_t room = rsm_cpu_whole_pages(bytes);
  if (room < bytes || posix_memalign(pointer, (size_t)getpagesize(), room) != 0)
    return rsm_cpu_result(hipErrorOutOfMemory);
  rsm_cpu_limit_accesses(*pointer, bytes, room);
  rsm_cpu_add_range((struct rsm_cpu_range){kind, *pointer, bytes, -1});
  return hipSuccess;
}

static hipError_t allocate(void **pointer, size_t bytes, enum rsm_cpu_range_kind kind) {
  const hipError_t error = rsm_cpu_check_captures();
  return error != hipSuccess ? error : rsm_cpu_allocate(pointer, bytes, kind);
}

hipError_t rsm_cpu_free(void *pointer) {
  const struct rsm_cpu_range range = rsm_cpu_find_range(pointer, 1);
  if (!rsm_cpu_remove_range(pointer, RSM_CPU_ALLOCATED))
    return rsm_cpu_require(false);
  /* Another process may still have these pages mapped. */
  if (range.file >= 0 && mmap(pointer, rsm_cpu_whole_pages(range.bytes), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    return rsm_cpu_result(hipErrorOutOfMemory);
  free(pointer);
  return hipSuccess;
}

hipError_t hipMalloc(void **pointer, size_t bytes) {
  return allocate(pointer, bytes, RSM_CPU_DEVICE);
}

hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(pointer, bytes, RSM_CPU_PINNED);
}

hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return hipMalloc(pointer, bytes);
}

hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(pointer, bytes, RSM_CPU_MANAGED);
}

hipError_t hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  size_t bytes = 0;
  if (!pitch)
    return rsm_cpu_require(false);
  *pitch = (width + PITCH_BYTES - 1) / PITCH_BYTES * PITCH_BYTES;
  return hipMalloc(
      pointer, *pitch < width || __builtin_mul_overflow(*pitch, height, &bytes) ? SIZE_MAX : bytes);
}

hipError_t hipFree(void *pointer) {
  if (!pointer)
    return hipSuccess;
  const hipError_t error = hipDeviceSynchronize();
  return error != hipSuccess ? error : rsm_cpu_release(pointer);
}

hipError_t hipHostFree(void *pointer) { return hipFree(pointer); }

hipError_t hipHostRegister(void *pointer, size_t bytes, unsigned flags) {
  (void)flags;
  if (!pointer || bytes == 0)
    return rsm_cpu_require(false);
  if (rsm_cpu_find_range(pointer, bytes).kind != RSM_CPU_NO_RANGE)
    return rsm_cpu_result(hipErrorHostMemoryAlreadyRegistered);
  rsm_cpu_add_range((struct rsm_cpu_range){RSM_CPU_REGISTERED, pointer, bytes, -1});
  return hipSuccess;
}

hipError_t hipHostUnregister(void *pointer) {
  if (!pointer)
    return rsm_cpu_require(false);
  const bool known = rsm_cpu_remove_range(pointer, RSM_CPU_REGISTERED);
  return rsm_cpu_result(known ? hipSuccess : hipErrorHostMemoryNotRegistered);
}

hipError_t hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) {
  if (!on_device || !on_host || flags)
    return rsm_cpu_require(false);
  *on_device = on_host;
  return hipSuccess;
}

/* With one memory, nothing has to move. */
hipError_t hipMemPrefetchAsync(const void *memory, size_t bytes, int device, hipStream_t stream) {
  (void)stream;
  const struct rsm_cpu_range range = rsm_cpu_find_range(memory, 1);
  return rsm_cpu_require(range.kind == RSM_CPU_MANAGED && device >= hipCpuDeviceId &&
                         bytes <= (size_t)(range.base + range.bytes - (const char *)memory));
}

hipError_t hipMemAdvise(const void *memory, size_t bytes, hipMemoryAdvise advice, int device) {
  (void)advice;
  return hipMemPrefetchAsync(memory, bytes, device, NULL);
}
