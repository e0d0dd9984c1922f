#include "inspect.h"

#include "api/gpucomm/objects.h"
#include "world/network.h"

size_t test_staging_bytes(const gpucomm *comm) { return comm->context->staging_bytes; }

int test_most_windows(void) { return RSM_GA_WINDOWS; }

int test_open_windows(const gpucomm *comm) {
  int open = 0;
  for (int i = 0; i < RSM_GA_WINDOWS; ++i)
    open += comm->windows[i] != NULL;
  return open;
}

bool test_has_staged(gpucomm *comm) {
  const struct rsm_call call = {.world = comm->world, .name = __func__};
  void *staging = (void *)call.world->heap.base;
  uint64_t first = 0;
  rsm_copy(&call, &first, staging, sizeof first);
  rsm_zero(&call, staging, sizeof first);
  return first != 0;
}

uint64_t test_network_bytes(gpucomm *comm) {
  const struct rsm_call call = {.world = comm->world, .name = __func__};
  return call.world->network ? call.world->network->count(&call).bytes : 0;
}
