/* Maps the heaps that lie in device memory. A driver, a container or the links between two GPUs may
 * forbid that, and the PEs of that host then reach each other through the network. */
#include <stdlib.h>

#include "ipc/ipc.h"

static int gather(const struct rsm_caller *caller, void *all, size_t bytes_each) {
  struct rsm_job *job = caller->job;
  return rsm_links_gather(&job->links, all, bytes_each, &job->config, caller->name);
}

/* Collective. Stops the mapping on each host where a PE has a reason. */
static int give_up_where_failed(const struct rsm_caller *caller, struct rsm_reason own) {
  struct rsm_job *job = caller->job;
  if (*own.text)
    rsm_log(RSM_WARNING, caller->name,
            "%s, or set ROCSHMEM_HEAP_ALLOCATOR_TYPE=host. The PEs of this host now need the "
            "network to reach each other, which is slower.",
            own.text);
  bool *failed = rsm_allocate((size_t)job->n_pes, sizeof *failed);
  failed[job->pe] = *own.text;
  const int status = gather(caller, failed, sizeof *failed);
  for (int pe = 0; pe < job->n_pes; ++pe)
    failed[job->leaders[pe]] |= failed[pe];
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (failed[job->leaders[pe]])
      job->leaders[pe] = pe;
  free(failed);
  return status;
}

static int attach_all(const struct rsm_caller *caller, struct rsm_mapping *mapping) {
  struct rsm_job *job = caller->job;
  struct rsm_shared_memory *all = rsm_allocate((size_t)job->n_pes, sizeof *all);
  all[job->pe] = job->memory;
  int status = gather(caller, all, sizeof *all);
  struct rsm_reason why = {""};
  for (int pe = 0; pe < job->n_pes; ++pe) {
    all[pe].base = NULL;
    if (status == 0 && !*why.text && pe != job->pe && rsm_is_mapped(job, pe))
      why = rsm_ipc_attach(job, pe, &all[pe]);
  }
  *mapping = rsm_ipc_hold(all);
  if (status == 0)
    status = give_up_where_failed(caller, why);
  for (int pe = 0; pe < job->n_pes; ++pe) {
    if (all[pe].base && !rsm_is_mapped(job, pe)) {
      rsm_shared_release(&all[pe]);
      all[pe].base = NULL;
    }
    job->memories[pe] = pe == job->pe ? job->memory.base : all[pe].base;
  }
  return status;
}

int rsm_ipc_map_device_heaps(const struct rsm_caller *caller, struct rsm_mapping *mapping) {
  struct rsm_job *job = caller->job;
  const int status = give_up_where_failed(caller, rsm_ipc_export(job, &job->memory));
  return status != 0 || job->memory.file >= 0 ? status : attach_all(caller, mapping);
}
