/* The handles of virtual-memory allocations, where they behave as CUDA's do. */
#include <stdint.h>

#include "platform/platform.h"

hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file) {
  return hipMemImportFromShareableHandle(allocation, (void *)(intptr_t)file,
                                         hipMemHandleTypePosixFileDescriptor);
}

hipError_t rsm_borrow_allocation(hipMemGenericAllocationHandle_t *allocation, void *address) {
  return hipMemRetainAllocationHandle(allocation, address);
}

void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation) {
  (void)hipMemRelease(allocation);
}
