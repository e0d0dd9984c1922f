#include "inspect.h"

#include <rocshmem/detail/team/scratch_abi.h>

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

bool test_has_pipelined(gpucomm *comm) {
  const struct rsm_call call = {.world = comm->base.world, .name = __func__};
  struct rsm_scratch_pool pool;
  rsm_copy(&call, &pool, &call.world->on_device->scratch, sizeof pool);
  /* One of any two members is another rank, which sets its flag in the first channel. */
  uint64_t flags[2];
  char *const on_device = pool.start + rsm_scratch_flags_offset(pool.full_slab_bytes);
  rsm_copy(&call, flags, on_device, sizeof flags);
  rsm_zero(&call, on_device, sizeof flags);
  return (flags[0] | flags[1]) != 0;
}

uint64_t test_network_bytes(gpucomm *comm) {
  const struct rsm_call call = {.world = comm->base.world, .name = __func__};
  return call.world->network ? call.world->network->count(&call).bytes : 0;
}
