/* Maps the heaps that lie in device memory. A driver, a container or the links between two GPUs may
 * forbid that, and the PEs of that host then reach each other through the network. */
#include <stdlib.h>

#include "ipc/ipc.h"

static int gather(const struct rsm_call *call, void *all, size_t bytes_each) {
  struct rsm_world *world = call->world;
  return rsm_links_gather(&world->links, all, bytes_each, &world->config, call->name);
}

/* Collective. Stops the mapping on each host where a PE has a reason. */
static int give_up_where_failed(const struct rsm_call *call, struct rsm_reason own) {
  struct rsm_world *world = call->world;
  if (*own.text)
    rsm_log(RSM_WARNING, call->name,
            "%s, or set ROCSHMEM_HEAP_ALLOCATOR_TYPE=host. The PEs of this host now need the "
            "network to reach each other, which is slower.",
            own.text);
  bool *failed = rsm_allocate((size_t)world->n_pes, sizeof *failed);
  failed[world->pe] = *own.text;
  const int status = gather(call, failed, sizeof *failed);
  for (int pe = 0; pe < world->n_pes; ++pe)
    failed[world->leaders[pe]] |= failed[pe];
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (failed[world->leaders[pe]])
      world->leaders[pe] = pe;
  free(failed);
  return status;
}

static int attach_all(const struct rsm_call *call, struct rsm_mapping *mapping) {
  struct rsm_world *world = call->world;
  struct rsm_shared_memory *all = rsm_allocate((size_t)world->n_pes, sizeof *all);
  all[world->pe] = world->memory;
  int status = gather(call, all, sizeof *all);
  struct rsm_reason why = {""};
  for (int pe = 0; pe < world->n_pes; ++pe) {
    all[pe].base = NULL;
    if (status == 0 && !*why.text && pe != world->pe && rsm_is_mapped(world, pe))
      why = rsm_ipc_attach(world, pe, &all[pe]);
  }
  *mapping = rsm_ipc_hold(all);
  if (status == 0)
    status = give_up_where_failed(call, why);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (all[pe].base && !rsm_is_mapped(world, pe)) {
      rsm_shared_release(&all[pe]);
      all[pe].base = NULL;
    }
    world->memories[pe] = pe == world->pe ? world->memory.base : all[pe].base;
  }
  return status;
}

int rsm_ipc_map_device_heaps(const struct rsm_call *call, struct rsm_mapping *mapping) {
  struct rsm_world *world = call->world;
  const int status = give_up_where_failed(call, rsm_ipc_export(world, &world->memory));
  return status != 0 || world->memory.file >= 0 ? status : attach_all(call, mapping);
}
