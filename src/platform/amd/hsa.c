/* Looks up the HSA runtime's calls and agents. */
#include "platform/amd/hsa.h"

#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <stdlib.h>

void *rsm_hsa_find(const char *name) {
  /* Only the copy of the runtime that HIP has loaded and initialized will do. It has two names. */
  void *runtime = dlopen("libhsa-runtime64.so.1", RTLD_NOW | RTLD_NOLOAD);
  if (!runtime)
    runtime = dlopen("libhsa-runtime64.so", RTLD_NOW | RTLD_NOLOAD);
  void *call = runtime ? dlsym(runtime, name) : NULL;
  if (runtime)
    dlclose(runtime);
  return call;
}

struct search {
  uint32_t domain, bdf; /* the PCI address: `bdf` packs the bus, device and function */
  hsa_agent_t gpu, cpu;
};

static uint32_t attribute_of(hsa_agent_t agent, int attribute) {
  uint32_t value = UINT32_MAX;
  (void)RSM_HSA(hsa_agent_get_info)(agent, (hsa_agent_info_t)attribute, &value);
  return value;
}

static hsa_status_t match_agent(hsa_agent_t agent, void *data) {
  struct search *search = data;
  uint32_t type = attribute_of(agent, HSA_AGENT_INFO_DEVICE);
  if (type == HSA_DEVICE_TYPE_CPU && !search->cpu.handle)
    search->cpu = agent;
  if (type == HSA_DEVICE_TYPE_GPU &&
      attribute_of(agent, HSA_AMD_AGENT_INFO_DOMAIN) == search->domain &&
      attribute_of(agent, HSA_AMD_AGENT_INFO_BDFID) == search->bdf)
    search->gpu = agent;
  return HSA_STATUS_SUCCESS;
}

bool rsm_hsa_find_agents(int device, hsa_agent_t *gpu, hsa_agent_t *cpu) {
  char id[32];
  if (hipDeviceGetPCIBusId(id, sizeof id, device) != hipSuccess || !RSM_HSA(hsa_iterate_agents))
    return false;
  /* The id looks like "0000:c1:00.0": domain, bus, device and function. */
  uint32_t fields[4] = {0};
  char *rest = id;
  for (int i = 0; i < 4 && *rest; ++i)
    fields[i] = (uint32_t)strtoul(rest + (i > 0), &rest, 16);
  struct search search = {.domain = fields[0], .bdf = fields[1] << 8 | fields[2] << 3 | fields[3]};
  (void)RSM_HSA(hsa_iterate_agents)(match_agent, &search);
  *gpu = search.gpu;
  *cpu = search.cpu;
  return gpu->handle && cpu->handle;
}
