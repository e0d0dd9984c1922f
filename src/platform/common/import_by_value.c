#include <stdint.h>

#include "platform/platform.h"

hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file) {
  return hipMemImportFromShareableHandle(allocation, (void *)(intptr_t)file,
                                         hipMemHandleTypePosixFileDescriptor);
}
