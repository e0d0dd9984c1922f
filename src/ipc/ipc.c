/* Maps the memory of a node's other PEs, from IPC handles or from files. */
#include "ipc/ipc.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "world/failure.h"
#include "world/network.h"

void rsm_ipc_warn_of_unsafe_atomics(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  const char *own = world->peers[world->pe].device;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    const char *device = world->peers[pe].device;
    if (strcmp(device, own) != 0 &&
        !rsm_atomics_are_coherent(world->device, device,
                                  (enum rsm_memory_kind)world->config.heap_allocator.value)) {
      rsm_log(RSM_WARNING, call->name,
              "the link from device %s to PE %d's device %s carries no atomics, so atomics, signal "
              "adds and locks from both may lose updates. Puts, gets and collectives are safe.",
              own, pe, device);
      return;
    }
  }
}

/* A mapping's state is an rsm_shared_memory for each PE, with a null base if that is not mapped. */
static void detach_memory(const struct rsm_world *world, void *state) {
  struct rsm_shared_memory *attached = state;
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (attached[pe].base)
      rsm_shared_release(&attached[pe]);
  free(attached);
}

rsm_status rsm_ipc_export(const struct rsm_world *world, struct rsm_shared_memory *memory) {
  bool wanted = false;
  for (int pe = 0; pe < world->n_pes; ++pe)
    wanted |= pe != world->pe && rsm_is_mapped(world, pe);
  hipError_t error = wanted ? rsm_shared_export(memory) : hipSuccess;
  if (error == hipSuccess)
    return RSM_OK;
  (void)hipGetLastError(); /* It must not fail the program's next check. */
  return RSM_UNABLE("cannot export %zu bytes of device %s to other processes: %s. %s",
                    memory->bytes, world->peers[world->pe].device, hipGetErrorString(error),
                    rsm_sharing_advice);
}

/* Maps a peer's `memory`, or clears its base and leaves a reason. */
static rsm_status attach(const struct rsm_world *world, int pe, struct rsm_shared_memory *memory) {
  hipError_t error = rsm_shared_attach(memory);
  if (error == hipSuccess)
    return RSM_OK;
  (void)hipGetLastError();
  memory->base = NULL;
  return RSM_UNABLE("cannot map the memory of PE %d (device %s) from device %s: %s. %s", pe,
                    world->peers[pe].device, world->peers[world->pe].device,
                    hipGetErrorString(error), rsm_sharing_advice);
}

rsm_status rsm_ipc_map_memory(const struct rsm_call *call, const struct rsm_shared_memory *all,
                              char **bases, struct rsm_mapping *mapping) {
  const struct rsm_world *world = call->world;
  struct rsm_shared_memory *attached = rsm_allocate((size_t)world->n_pes, sizeof *attached);
  int *files = all[world->pe].file >= 0 ? rsm_ipc_pass_file(call, all[world->pe].file) : NULL;
  rsm_status status = RSM_OK;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (pe == world->pe || !rsm_is_mapped(world, pe))
      continue;
    if (files && files[pe] < 0) { /* The world has failed. */
      status = RSM_FAILED;
      continue;
    }
    attached[pe] =
        (struct rsm_shared_memory){.bytes = all[pe].bytes, .file = files ? files[pe] : -1};
    memcpy(attached[pe].handle, all[pe].handle, sizeof all[pe].handle);
    if (attach(world, pe, &attached[pe]) != RSM_OK)
      status = RSM_REFUSE(call->name, "%s.", rsm_reason());
    bases[pe] = attached[pe].base;
  }
  bases[world->pe] = all[world->pe].base;
  free(files);
  if (status == RSM_OK)
    *mapping = (struct rsm_mapping){detach_memory, attached};
  else
    detach_memory(world, attached);
  return status;
}

/* Collective. A PE whose `own` status is a failure has left a reason. Each PE of its node then
 * becomes a node of its own, which maps no peer. */
static rsm_status split_failed_nodes(const struct rsm_call *call, rsm_status own) {
  struct rsm_world *world = call->world;
  if (own != RSM_OK)
    rsm_log(RSM_WARNING, call->name,
            "%s, or set ROCSHMEM_HEAP_ALLOCATOR_TYPE=host. The PEs of this node now need the "
            "network to reach each other, which is slower.",
            rsm_reason());
  bool *failed = rsm_allocate((size_t)world->n_pes, sizeof *failed);
  failed[world->pe] = own != RSM_OK;
  const rsm_status status = rsm_gather_at_start(call, failed, sizeof *failed);
  for (int pe = 0; pe < world->n_pes; ++pe)
    failed[world->leaders[pe]] |= failed[pe];
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (failed[world->leaders[pe]])
      world->leaders[pe] = pe;
  free(failed);
  return status;
}

static rsm_status attach_all(const struct rsm_call *call, struct rsm_mapping *mapping) {
  struct rsm_world *world = call->world;
  struct rsm_shared_memory *all = rsm_allocate((size_t)world->n_pes, sizeof *all);
  all[world->pe] = world->memory;
  rsm_status status = rsm_gather_at_start(call, all, sizeof *all);
  rsm_status attached = RSM_OK;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    all[pe].base = NULL;
    if (status == RSM_OK && attached == RSM_OK && pe != world->pe && rsm_is_mapped(world, pe))
      attached = attach(world, pe, &all[pe]);
  }
  *mapping = (struct rsm_mapping){detach_memory, all};
  if (status == RSM_OK)
    status = split_failed_nodes(call, attached);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (all[pe].base && !rsm_is_mapped(world, pe)) {
      rsm_shared_release(&all[pe]);
      all[pe].base = NULL;
    }
    world->memories[pe] = pe == world->pe ? world->memory.base : all[pe].base;
  }
  return status;
}

rsm_status rsm_ipc_map_device_heaps(const struct rsm_call *call, struct rsm_mapping *mapping) {
  struct rsm_world *world = call->world;
  RSM_TRY(split_failed_nodes(call, rsm_ipc_export(world, &world->memory)));
  return world->memory.file >= 0 ? RSM_OK : attach_all(call, mapping);
}

static void unmap_files(const struct rsm_world *world, void *state) {
  struct rsm_shared_memory *mapped = state;
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (mapped[pe].base)
      munmap(mapped[pe].base, mapped[pe].bytes);
  free(mapped);
}

struct rsm_mapping rsm_ipc_map_files(const struct rsm_call *call, int file, size_t bytes,
                                     char **bases) {
  struct rsm_world *world = call->world;
  struct rsm_shared_memory *mapped = rsm_allocate((size_t)world->n_pes, sizeof *mapped);
  int *files = rsm_ipc_pass_file(call, file);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (files[pe] < 0)
      continue;
    bases[pe] = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, files[pe], 0);
    if (bases[pe] == MAP_FAILED)
      rsm_raise_failure(world, ROCSHMEM_FAILURE_SYSTEM, call->name,
                        "cannot map %zu bytes of PE %d's: %m. Raise `ulimit -v`.", bytes, pe);
    else
      mapped[pe] = (struct rsm_shared_memory){.base = bases[pe], .bytes = bytes};
    close(files[pe]);
  }
  free(files);
  return (struct rsm_mapping){unmap_files, mapped};
}
