/* Maps the heaps that lie in device memory. A driver, a container or the links between two GPUs may
 * forbid that, and the PEs of that host then reach each other through the network. */
#include <stdlib.h>

#include "ipc/ipc.h"
#include "world/network.h"

/* Collective. Stops the mapping on each host where a PE has failed, and has left a reason. */
static rsm_status give_up_where_failed(const struct rsm_call *call, rsm_status own) {
  struct rsm_world *world = call->world;
  if (own != RSM_OK)
    rsm_log(RSM_WARNING, call->name,
            "%s, or set ROCSHMEM_HEAP_ALLOCATOR_TYPE=host. The PEs of this host now need the "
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
      attached = rsm_ipc_attach(world, pe, &all[pe]);
  }
  *mapping = rsm_ipc_hold(all);
  if (status == RSM_OK)
    status = give_up_where_failed(call, attached);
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
  RSM_TRY(give_up_where_failed(call, rsm_ipc_export(world, &world->memory)));
  return world->memory.file >= 0 ? RSM_OK : attach_all(call, mapping);
}
