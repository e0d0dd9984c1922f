#include "tensor/probes.h"

#include <dirent.h>
#include <string.h>
#include <sys/mman.h>

#include "api/wholememory/objects.h"
#include "support/wrap.h"
#include "world/network.h"

size_t probe_scratch_bytes;
int probe_imports_until_failure;
bool probe_memory_is_full;

__typeof__(hipMalloc) REAL(hipMalloc);
__typeof__(rsm_allocate) REAL(rsm_allocate);
__typeof__(rsm_shared_create) REAL(rsm_shared_create);
__typeof__(rsm_import_allocation) REAL(rsm_import_allocation);

hipError_t WRAPPER(hipMalloc)(void **memory, size_t bytes) {
  probe_scratch_bytes += bytes;
  return REAL(hipMalloc)(memory, bytes);
}

/* A network back end's threads may allocate at any time. */
void *WRAPPER(rsm_allocate)(size_t count, size_t size) {
  if (gettid() == getpid())
    probe_scratch_bytes += count * size;
  return REAL(rsm_allocate)(count, size);
}

hipError_t WRAPPER(rsm_shared_create)(struct rsm_shared_memory *memory, enum rsm_memory_kind kind,
                                      size_t bytes, hipStream_t stream) {
  if (probe_memory_is_full)
    return hipErrorOutOfMemory;
  size_t before = probe_scratch_bytes;
  hipError_t error = REAL(rsm_shared_create)(memory, kind, bytes, stream);
  probe_scratch_bytes = before;
  return error;
}

hipError_t WRAPPER(rsm_import_allocation)(hipMemGenericAllocationHandle_t *allocation, int file) {
  const bool fails = probe_imports_until_failure == 1;
  probe_imports_until_failure -= probe_imports_until_failure > 0;
  return fails ? hipErrorUnknown : REAL(rsm_import_allocation)(allocation, file);
}

size_t probe_network_bytes(wholememory_comm_t comm) {
  const struct rsm_call call = rsm_wm_call(comm, __func__);
  return call.world->network->count(&call).bytes;
}

int probe_open_files(void) {
  int count = 0;
  DIR *folder = opendir("/proc/self/fd");
  if (!folder)
    abort();
  while (readdir(folder))
    ++count;
  closedir(folder);
  return count;
}

bool probe_is_reserved(void *page) { return rsm_device_is_host && msync(page, 1, MS_ASYNC) == 0; }

int probe_shared_mappings(void) {
  int count = 0;
  FILE *maps = fopen("/proc/self/maps", "r");
  if (!maps)
    abort();
  for (char line[512]; fgets(line, sizeof line, maps);)
    count += strstr(line, "/memfd:rocshmem") || strstr(line, "/memfd:hip");
  fclose(maps);
  return count;
}
