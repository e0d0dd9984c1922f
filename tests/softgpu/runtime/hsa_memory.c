/* HSA's agents, and what it says and does about memory. */
#include <fcntl.h>
#include <string.h>

#include "runtime/hsa.h"

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t agent, void *data),
                                void *data) {
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (int device = -1; device < settings()->device_count && status == HSA_STATUS_SUCCESS; ++device)
    status = callback(agent_of(device), data);
  return status;
}

static hsa_status_t answer(void *value, uint32_t number) {
  memcpy(value, &number, sizeof number);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void *value) {
  const int device = device_of_agent(agent);
  if (attribute == HSA_AGENT_INFO_DEVICE)
    return answer(value, is_device(device) ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
  switch (is_device(device) ? (int)attribute : -1) {
  case HSA_AMD_AGENT_INFO_DOMAIN: return answer(value, 0);
  case HSA_AMD_AGENT_INFO_BDFID: return answer(value, pci_bus_of(device) << 8);
  case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG: return answer(value, 2);
  case HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG: return answer(value, settings()->engines - 2);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

/* An agent has one pool, which is fine-grained. */
hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t memory_pool, void *data),
    void *data) {
  return callback((hsa_amd_memory_pool_t){agent.handle}, data);
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t memory_pool,
                                          hsa_amd_memory_pool_info_t attribute, void *value) {
  (void)memory_pool;
  switch (attribute) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT: return answer(value, HSA_AMD_SEGMENT_GLOBAL);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
    return answer(value, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *host_ptr, size_t size, hsa_agent_t *agents,
                                         int num_agent, hsa_amd_memory_pool_t pool, uint32_t flags,
                                         void **agent_ptr) {
  struct range range = {LOCKED_MEMORY, host_ptr, size};
  for (int i = 0; i < num_agent; ++i)
    range.reached_by |= 1U << device_of_agent(agents[i]);
  *agent_ptr = host_ptr;
  return pool.handle == agent_of(-1).handle && !flags && add_range(range)
             ? HSA_STATUS_SUCCESS
             : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_amd_memory_unlock(void *host_ptr) {
  remove_range(host_ptr, LOCKED_MEMORY);
  return HSA_STATUS_SUCCESS;
}

/* Like ROCm 6.4, it knows nothing of virtual mappings. */
hsa_status_t hsa_amd_pointer_info(const void *ptr, hsa_amd_pointer_info_t *info,
                                  void *(*alloc)(size_t), uint32_t *num_agents_accessible,
                                  hsa_agent_t **accessible) {
  if (!info || alloc || num_agents_accessible || accessible)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  const struct range range = find_range(ptr);
  const bool is_coarse = is_on_device(range) && range.flags == hipDeviceMallocDefault;
  hsa_amd_pointer_info_t all = {.size = info->size < sizeof all ? info->size : sizeof all};
  if (range.kind != NO_RANGE && range.kind != VIRTUAL_MAPPING)
    all = (hsa_amd_pointer_info_t){
        .size = all.size,
        .type = range.kind == LOCKED_MEMORY     ? HSA_EXT_POINTER_TYPE_LOCKED
                : range.kind == IMPORTED_MEMORY ? HSA_EXT_POINTER_TYPE_IPC
                                                : HSA_EXT_POINTER_TYPE_HSA,
        .agentBaseAddress = range.base,
        .hostBaseAddress = !is_on_device(range) || settings()->has_large_bar ? range.base : NULL,
        .sizeInBytes = range.bytes,
        .agentOwner = agent_of(is_on_device(range) ? range.device : -1),
        .global_flags = is_coarse ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED
                                  : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED};
  memcpy(info, &all, all.size);
  return HSA_STATUS_SUCCESS;
}

/* The software NIC takes any file that it can map for a dma-buf. */
hsa_status_t hsa_amd_portable_export_dmabuf(const void *ptr, size_t size, int *dmabuf,
                                            uint64_t *offset) {
  const struct range range = find_range(ptr);
  *offset = (uintptr_t)ptr - (uintptr_t)range.base;
  if ((range.kind != DEVICE_MEMORY && range.kind != VIRTUAL_MAPPING) ||
      size > range.bytes - *offset)
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  *dmabuf = fcntl(range.file, F_DUPFD_CLOEXEC, 0);
  return *dmabuf >= 0 ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}
