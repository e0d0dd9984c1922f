#include <string.h>

#include "platform/common/gpu_memory.h"

const char rsm_sharing_advice[] =
    "Check that the GPUs can reach each other; some drivers also need "
    "HSA_ENABLE_IPC_MODE_LEGACY=0";

#ifdef hipDeviceMallocUncached
/* As in rocSHMEM, RDNA 3 and 4 take fine-grained memory. */
static bool suits_uncached_memory(void) {
  int device = 0;
  hipDeviceProp_t properties;
  return hipGetDevice(&device) == hipSuccess &&
         hipGetDeviceProperties(&properties, device) == hipSuccess &&
         strncmp(properties.gcnArchName, "gfx11", 5) != 0 &&
         strncmp(properties.gcnArchName, "gfx120", 6) != 0;
}
#endif

hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind) {
  (void)kind;
#ifdef hipDeviceMallocUncached
  if (kind == RSM_MEMORY_UNCACHED && suits_uncached_memory()) {
    if (hipExtMallocWithFlags(base, bytes, hipDeviceMallocUncached) == hipSuccess)
      return hipSuccess;
    (void)hipGetLastError(); /* Not every GPU has uncached memory. */
  }
#endif
  return hipExtMallocWithFlags(base, bytes, hipDeviceMallocFinegrained);
}

/* Kernels use only add, swap and compare-swap, which PCIe carries as well as xGMI. */
bool rsm_atomics_reach(int device, const char *peer_bus_id, enum rsm_memory_kind kind) {
  (void)device;
  (void)peer_bus_id;
  (void)kind;
  return true;
}

/* A static object of HIP's library shuts the runtime down. */
bool rsm_keep_memory_at_exit(int device) {
  (void)device;
  return false;
}

bool rsm_is_shut_down(hipError_t error) { return error == hipErrorDeinitialized; }
