/* The handles of virtual-memory allocations. ROCm changes their rules between releases that have
 * one soname, so the version that counts is the one that runs. */
#include <stdint.h>

#include "platform/platform.h"

static bool runs_at_least(int major, int minor) {
  int version = 0;
  (void)hipRuntimeGetVersion(&version);
  return version >= major * 10000000 + minor * 100000;
}

hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file) {
  /* ROCm took the descriptor's address before 7.1, and takes its value since. */
  void *handle = runs_at_least(7, 1) ? (void *)(intptr_t)file : &file;
  return hipMemImportFromShareableHandle(allocation, handle, hipMemHandleTypePosixFileDescriptor);
}

hipError_t rsm_borrow_allocation(hipMemGenericAllocationHandle_t *allocation, void *address) {
  /* ROCm crashes if asked for the handle of any other memory, which only has no access flags. */
  hipMemLocation location = {.type = hipMemLocationTypeDevice};
  unsigned long long access = 0;
  hipError_t error = hipGetDevice(&location.id);
  if (error == hipSuccess)
    error = hipMemGetAccess(&access, &location, address);
  return error == hipSuccess ? hipMemRetainAllocationHandle(allocation, address) : error;
}

void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation) {
  /* Up to 7.2 retaining takes no reference, so a release would free the program's memory. */
  if (runs_at_least(7, 3))
    (void)hipMemRelease(allocation);
}
