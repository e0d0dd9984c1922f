/* Maps every mapped PE's virtual-memory allocation, side by side in one reserved range. */
#include <stdlib.h>
#include <unistd.h>

#include "ipc/ipc.h"

struct mapping {
  char *range;
  size_t bytes_each;
  int count, mapped;
};

static hipError_t map_next(struct mapping *mapping, hipMemGenericAllocationHandle_t own, int file) {
  hipMemGenericAllocationHandle_t allocation = own;
  hipError_t error = file < 0 ? hipSuccess : rsm_import_allocation(&allocation, file);
  if (error != hipSuccess)
    return error;
  error = hipMemMap(mapping->range + (size_t)mapping->mapped * mapping->bytes_each,
                    mapping->bytes_each, 0, allocation, 0);
  mapping->mapped += error == hipSuccess;
  if (file >= 0)
    (void)hipMemRelease(allocation); /* The mapping keeps the memory. */
  return error;
}

static void unmap(const struct rsm_world *world, void *mapping) {
  (void)world;
  const struct mapping *all = mapping;
  for (int index = 0; index < all->mapped; ++index)
    (void)hipMemUnmap(all->range + (size_t)index * all->bytes_each, all->bytes_each);
  if (all->range)
    (void)hipMemAddressFree(all->range, all->bytes_each * (size_t)all->count);
  free(mapping);
}

rsm_status rsm_ipc_map_allocations(const struct rsm_call *call, hipMemGenericAllocationHandle_t own,
                                   int file, size_t bytes, char **bases,
                                   struct rsm_mapping *mapping) {
  struct rsm_world *world = call->world;
  int *files = rsm_ipc_pass_file(call, file);
  struct mapping *all = rsm_allocate(1, sizeof *all);
  all->bytes_each = bytes;
  for (int pe = 0; pe < world->n_pes; ++pe)
    all->count += rsm_is_mapped(world, pe);
  void *range = NULL;
  hipError_t error = hipMemAddressReserve(&range, bytes * (size_t)all->count, 0, NULL, 0);
  all->range = range;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (error == hipSuccess && rsm_is_mapped(world, pe)) {
      bases[pe] = all->range + (size_t)all->mapped * bytes;
      error = map_next(all, own, files[pe]);
    }
    if (files[pe] >= 0)
      close(files[pe]);
  }
  free(files);

  if (error == hipSuccess)
    error = rsm_grant_access(world, range, bytes * (size_t)all->count);
  if (error == hipSuccess) {
    *mapping = (struct rsm_mapping){unmap, all};
    return RSM_OK;
  }
  unmap(world, all);
  return RSM_REFUSE(
      call->name,
      "cannot map the PEs' allocations of %zu bytes: %s. Check that their GPUs can reach each "
      "other.",
      bytes, hipGetErrorString(error));
}
