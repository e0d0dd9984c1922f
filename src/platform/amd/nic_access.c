#include "platform/nic_access.h"

#include <hip/hip_runtime_api.h>

#include "platform/amd/hsa.h"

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

/* In a fine-grained pool, so that the GPU does not keep a doorbell's store in its cache. */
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
  /* Older ROCm neither declares nor has it. */
  typedef hsa_status_t export_call(const void *, size_t, int *, uint64_t *);
  export_call *export_dmabuf = (export_call *)rsm_hsa_find("hsa_amd_portable_export_dmabuf");
  int file = -1;
  return export_dmabuf && export_dmabuf(base, bytes, &file, offset) == HSA_STATUS_SUCCESS ? file
                                                                                          : -1;
}
