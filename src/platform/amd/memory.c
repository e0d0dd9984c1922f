#include <hip/hip_version.h>
#include <stdint.h>

#include "platform/common/gpu_memory.h"

hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind) {
  if (kind == RSM_MEMORY_COARSEGRAINED)
    return hipMalloc(base, bytes);
#ifdef hipDeviceMallocUncached
  if (kind == RSM_MEMORY_UNCACHED) {
    if (hipExtMallocWithFlags(base, bytes, hipDeviceMallocUncached) == hipSuccess)
      return hipSuccess;
    (void)hipGetLastError(); /* Not every GPU has uncached memory. */
  }
#endif
  return hipExtMallocWithFlags(base, bytes, hipDeviceMallocFinegrained);
}

hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file) {
  /* ROCm took the descriptor's address before 7.1, and takes its value since. */
#if HIP_VERSION >= 70100000
  void *handle = (void *)(intptr_t)file;
#else
  void *handle = &file;
#endif
  return hipMemImportFromShareableHandle(allocation, handle, hipMemHandleTypePosixFileDescriptor);
}
