#include "platform/common/gpu_memory.h"

hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind) {
  (void)kind; /* All device memory is coherent at system scope. */
  return hipMalloc(base, bytes);
}

bool rsm_atomics_reach(int device, const char *peer_bus_id, enum rsm_memory_kind kind) {
  int native = 1;
  int peer = 0;
  if (kind == RSM_MEMORY_HOST)
    (void)cudaDeviceGetAttribute(&native, cudaDevAttrHostNativeAtomicSupported, device);
  else if (cudaDeviceGetByPCIBusId(&peer, peer_bus_id) == cudaSuccess)
    (void)cudaDeviceGetP2PAttribute(&native, cudaDevP2PAttrNativeAtomicSupported, device, peer);
  (void)cudaGetLastError(); /* A peer's device may be hidden from this process. */
  return native;
}
