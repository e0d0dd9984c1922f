/* platform.h on ROCm: memory, access to a NIC, and process exit. The copiers are elsewhere. */
#include <string.h>

#include "platform/amd/hsa.h"
#include "platform/common/gpu.h"

const char rsm_sharing_advice[] =
    "Check that the GPUs can reach each other; some drivers also need "
    "HSA_ENABLE_IPC_MODE_LEGACY=0";

#ifdef hipDeviceMallocUncached
/* RDNA 3 and 4 get fine-grained memory instead of uncached, as they do in rocSHMEM. */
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

/* HIP learns of a __device__ variable only when the host asks for it, but HSA knows them all. */
static bool is_known_to_hsa(void *address) {
  __typeof__(hsa_amd_pointer_info) *describe = RSM_HSA(hsa_amd_pointer_info);
  hsa_amd_pointer_info_t about = {.size = sizeof about};
  return describe && describe(address, &about, NULL, NULL, NULL) == HSA_STATUS_SUCCESS &&
         about.type == HSA_EXT_POINTER_TYPE_HSA &&
         (uintptr_t)address - (uintptr_t)about.agentBaseAddress < about.sizeInBytes;
}

static bool has_mapped_byte(void *address) {
  hipPointerAttribute_t about = {0};
  const hipError_t error = hipPointerGetAttributes(&about, address);
  if (error != hipSuccess) {
    (void)hipGetLastError();
    /* Before ROCm 6, unknown memory is an invalid value. Other errors come for memory that HIP
     * knows but that has no backing yet, as a graph's allocation may. */
    return error != hipErrorInvalidValue || is_known_to_hsa(address);
  }
  /* Kernels may see registered host memory at another address than the host does. */
  if (about.hostPointer == address)
    return about.devicePointer == address;
  return about.devicePointer || is_known_to_hsa(address);
}

/* Only the ends are checked, since hipMemGetAddressRange gives no base for registered memory. */
bool rsm_gpu_has_mapped(uintptr_t first, uintptr_t last) {
  return has_mapped_byte((void *)first) && has_mapped_byte((void *)last);
}

/* Kernels use only add, swap and compare-swap, which PCIe carries as well as xGMI. */
bool rsm_atomics_are_coherent(int device, const char *peer_bus_id, enum rsm_memory_kind kind) {
  (void)device;
  (void)peer_bus_id;
  (void)kind;
  return true;
}

/* The destructor of a static object in HIP's library shuts the runtime down. */
bool rsm_keep_memory_at_exit(int device) {
  (void)device;
  return false;
}

hipError_t rsm_prepare_for_launches(hipStream_t stream) {
  (void)stream;
  return hipSuccess;
}

bool rsm_is_shut_down(hipError_t error) { return error == hipErrorDeinitialized; }

/* The rules for virtual-memory handles differ between ROCm releases that have the same soname, so
 * the version is checked at run time. */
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
  /* ROCm crashes if asked for the handle of memory that is no virtual-memory mapping. For such
   * memory hipMemGetAccess only fails, so it is called first. */
  hipMemLocation location = {.type = hipMemLocationTypeDevice};
  unsigned long long access = 0;
  hipError_t error = hipGetDevice(&location.id);
  if (error == hipSuccess)
    error = hipMemGetAccess(&access, &location, address);
  return error == hipSuccess ? hipMemRetainAllocationHandle(allocation, address) : error;
}

void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation) {
  /* Up to ROCm 7.2, retaining takes no reference, so a release would free the program's memory. */
  if (runs_at_least(7, 3))
    (void)hipMemRelease(allocation);
}

const char rsm_doorbell_advice[] = "check that the amdgpu driver allows peer-to-peer access";

static hsa_status_t stop_at_fine_grained(hsa_amd_memory_pool_t pool, void *found) {
  hsa_amd_segment_t segment = HSA_AMD_SEGMENT_PRIVATE;
  uint32_t flags = 0;
  (void)RSM_HSA(hsa_amd_memory_pool_get_info)(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment);
  if (segment == HSA_AMD_SEGMENT_GLOBAL)
    (void)RSM_HSA(hsa_amd_memory_pool_get_info)(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS,
                                                &flags);
  if (!(flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED))
    return HSA_STATUS_SUCCESS;
  *(hsa_amd_memory_pool_t *)found = pool;
  return HSA_STATUS_INFO_BREAK;
}

/* The page goes into a fine-grained pool, so that no doorbell store stays in the GPU's cache. */
void *rsm_map_doorbells(void *page, size_t bytes) {
  int device = 0;
  hsa_agent_t gpu;
  hsa_agent_t cpu;
  hsa_amd_memory_pool_t pool = {0};
  void *on_device = NULL;
  return hipGetDevice(&device) == hipSuccess && rsm_hsa_find_agents(device, &gpu, &cpu) &&
                 RSM_HSA(hsa_amd_agent_iterate_memory_pools)(cpu, stop_at_fine_grained, &pool) ==
                     HSA_STATUS_INFO_BREAK &&
                 RSM_HSA(hsa_amd_memory_lock_to_pool)(page, bytes, &gpu, 1, pool, 0, &on_device) ==
                     HSA_STATUS_SUCCESS
             ? on_device
             : NULL;
}

void rsm_unmap_doorbells(void *page) { (void)RSM_HSA(hsa_amd_memory_unlock)(page); }

int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset) {
  /* Older ROCm releases lack this call, in their headers too. */
  typedef hsa_status_t export_call(const void *, size_t, int *, uint64_t *);
  export_call *export_dmabuf = (export_call *)rsm_hsa_find("hsa_amd_portable_export_dmabuf");
  int file = -1;
  return export_dmabuf && export_dmabuf(base, bytes, &file, offset) == HSA_STATUS_SUCCESS ? file
                                                                                          : -1;
}
