/* The parts of platform.h that are particular to CUDA. */
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "platform/common/gpu.h"

const char rsm_sharing_advice[] =
    "Check with `nvidia-smi topo -p2p r` that the GPUs can reach each other";

/* Loading a kernel at its first launch waits for running kernels, and holds up the RO proxy that
 * they may be waiting for. CUDA reads the variable when it starts, which may be before
 * rocshmem_init. */
__attribute__((constructor)) static void load_kernels_early(void) {
  setenv("CUDA_MODULE_LOADING", "EAGER", 0);
}

hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind) {
  (void)kind; /* All device memory is coherent at system scope. */
  hipError_t error = hipMalloc(base, bytes);
  if (error != hipSuccess)
    return error;
  /* Otherwise a cudaMemcpy from pageable memory may return before its data arrives, and a peer
   * could read the old data after a barrier. */
  const unsigned on = 1;
  error = hipPointerSetAttribute(&on, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, *base);
  if (error != hipSuccess)
    (void)hipFree(*base);
  return error;
}

/* The driver's call gives an allocation's bounds, and leaves the runtime's last error alone. */
typedef __typeof__(cuPointerGetAttributes) describe_call;

/* A look-up costs more than the call, so its result is kept. */
static describe_call *find_describe_call(void) {
  static _Atomic(describe_call *) kept;
  describe_call *call = atomic_load_explicit(&kept, memory_order_relaxed);
  if (!call && cudaGetDriverEntryPointByVersion("cuPointerGetAttributes", (void **)&call, 12000,
                                                cudaEnableDefault, NULL) == cudaSuccess)
    atomic_store_explicit(&kept, call, memory_order_relaxed);
  return call;
}

/* Follows the range through allocations and mappings, for as long as they are adjacent. */
static bool is_covered(describe_call *describe, uintptr_t next, uintptr_t last) {
  CUpointer_attribute questions[] = {CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                     CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                     CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  while (next <= last) {
    CUdeviceptr for_kernels = 0;
    CUdeviceptr base = 0;
    size_t bytes = 0;
    void *answers[] = {&for_kernels, &base, &bytes};
    if (describe(sizeof questions / sizeof *questions, questions, answers, next) != CUDA_SUCCESS)
      return false;
    if (for_kernels != next)
      return false;
    if (next - base >= bytes)
      break; /* The driver gives no bounds. */
    next = base + bytes;
  }
  return true;
}

bool rsm_gpu_has_mapped(uintptr_t first, uintptr_t last) {
  describe_call *describe = find_describe_call();
  if (!describe || is_covered(describe, first, last))
    return true;
  /* The driver answers for this thread's context, and a new thread has none until it sets the
   * device. If that fails, the caller's launch will say why. */
  int device = 0;
  return cudaGetDevice(&device) != cudaSuccess || cudaSetDevice(device) != cudaSuccess ||
         is_covered(describe, first, last);
}

bool rsm_atomics_are_coherent(int device, const char *peer_bus_id, enum rsm_memory_kind kind) {
  int native = 1;
  int peer = 0;
  if (kind == RSM_MEMORY_HOST)
    (void)cudaDeviceGetAttribute(&native, cudaDevAttrHostNativeAtomicSupported, device);
  else if (cudaDeviceGetByPCIBusId(&peer, peer_bus_id) == cudaSuccess)
    (void)cudaDeviceGetP2PAttribute(&native, cudaDevP2PAttrNativeAtomicSupported, device, peer);
  (void)cudaGetLastError(); /* A peer's device may be hidden from this process. */
  return native;
}

/* The runtime's exit handler releases the device's primary context, and the last release frees its
 * memory. One more reference prevents that. The driver's handle for a device is its ordinal. */
bool rsm_keep_memory_at_exit(int device) {
  CUcontext context;
  return hipDevicePrimaryCtxRetain(&context, device) == hipSuccess;
}

bool rsm_is_shut_down(hipError_t error) { return error == cudaErrorCudartUnloading; }

/* A handle is no identity: CUDA reuses a destroyed stream's handle while its work still runs. */
uint64_t rsm_stream_identity(hipStream_t stream) {
  unsigned long long identity = 0;
  (void)cudaStreamGetId(stream, &identity);
  return identity;
}

const char rsm_doorbell_advice[] =
    "load the nvidia module with NVreg_RegistryDwords=\"PeerMappingOverride=1;\"";

void *rsm_map_doorbells(void *page, size_t bytes) {
  /* CUDA sees the page as I/O memory or as ordinary memory, depending on how the NIC's driver
   * mapped it. */
  const unsigned flags = cudaHostRegisterMapped | cudaHostRegisterPortable;
  void *on_device = NULL;
  if ((cudaHostRegister(page, bytes, flags | cudaHostRegisterIoMemory) == cudaSuccess ||
       cudaHostRegister(page, bytes, flags) == cudaSuccess) &&
      cudaHostGetDevicePointer(&on_device, page, 0) != cudaSuccess)
    rsm_unmap_doorbells(page);
  (void)cudaGetLastError();
  return on_device;
}

void rsm_unmap_doorbells(void *page) { (void)cudaHostUnregister(page); }

int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  *offset = (uintptr_t)base % page;
  int file = -1;
  return hipMemGetHandleForAddressRange(&file, (char *)base - *offset,
                                        (*offset + bytes + page - 1) / page * page,
                                        CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD, 0) == cudaSuccess
             ? file
             : -1;
}
