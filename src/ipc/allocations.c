/* Maps every PE's virtual-memory allocation, side by side in one reserved range. */
#include <stdlib.h>
#include <unistd.h>

#include "ipc/ipc.h"

struct mapping {
  char *range;
  size_t bytes_each;
  int mapped;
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

void *rsm_ipc_map_allocations(const struct rsm_caller *caller, hipMemGenericAllocationHandle_t own,
                              int file, size_t bytes, char **bases) {
  struct rsm_job *job = caller->job;
  int *files = rsm_ipc_pass_file(caller, file);
  struct mapping *mapping = rsm_allocate(1, sizeof *mapping);
  mapping->bytes_each = bytes;
  void *range = NULL;
  hipError_t error = hipMemAddressReserve(&range, bytes * (size_t)job->n_pes, 0, NULL, 0);
  mapping->range = range;
  for (int pe = 0; pe < job->n_pes; ++pe) {
    if (error == hipSuccess) {
      error = map_next(mapping, own, files[pe]);
      bases[pe] = mapping->range + (size_t)pe * bytes;
    }
    if (files[pe] >= 0)
      close(files[pe]);
  }
  free(files);

  const hipMemAccessDesc access = {
      .location = {.type = hipMemLocationTypeDevice, .id = job->device},
      .flags = hipMemAccessFlagsProtReadWrite};
  for (int pe = 0; pe < job->n_pes && error == hipSuccess; ++pe)
    error = hipMemSetAccess(bases[pe], bytes, &access, 1);
  if (error == hipSuccess)
    return mapping;
  rsm_log(RSM_ERROR, caller->name,
          "cannot map the PEs' allocations of %zu bytes: %s. Check that their GPUs can reach each "
          "other.",
          bytes, hipGetErrorString(error));
  rsm_ipc_unmap_allocations(job, mapping);
  return NULL;
}

void rsm_ipc_unmap_allocations(struct rsm_job *job, void *mapping) {
  const struct mapping *all = mapping;
  for (int pe = 0; pe < all->mapped; ++pe)
    (void)hipMemUnmap(all->range + (size_t)pe * all->bytes_each, all->bytes_each);
  if (all->range)
    (void)hipMemAddressFree(all->range, all->bytes_each * (size_t)job->n_pes);
  free(mapping);
}
