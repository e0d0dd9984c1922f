#include "comm/transports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gda/gda.h"
#include "ro/ro.h"

static const struct rsm_network *const networks[] = {
    [RSM_BACKEND_GDA] = &rsm_gda_network, [RSM_BACKEND_RO] = &rsm_ro_network};

const char *rsm_backend_name(enum rsm_backend backend) {
  return backend == RSM_BACKEND_GDA ? "gda" : backend == RSM_BACKEND_RO ? "ro" : "ipc";
}

struct rsm_reason rsm_probe_backend(const struct rsm_config *config, enum rsm_backend backend) {
  return backend == RSM_BACKEND_IPC ? (struct rsm_reason){""} : networks[backend]->probe(config);
}

/* Gives every PE the same answer: the first PE's reason that has one. */
static struct rsm_reason agree(const struct rsm_caller *caller, struct rsm_reason own) {
  struct rsm_job *job = caller->job;
  struct rsm_reason *all = rsm_allocate((size_t)job->n_pes, sizeof *all);
  all[job->pe] = own;
  struct rsm_reason first = rsm_gather_at_start(caller, all, sizeof *all);
  for (int pe = 0; pe < job->n_pes && !*first.text; ++pe)
    if (*all[pe].text)
      first = rsm_because("on PE %d (%s), %s", pe, job->peers[pe].node.name, all[pe].text);
  free(all);
  return first;
}

static struct rsm_reason expose(const struct rsm_caller *caller, const struct rsm_network *network,
                                size_t number, struct rsm_exposed_memory region) {
  struct rsm_job *job = caller->job;
  struct rsm_region_key *keys = rsm_allocate((size_t)job->n_pes, sizeof *keys);
  struct rsm_reason why = agree(caller, network->expose(caller, number, region, &keys[job->pe]));
  if (!*why.text)
    why = rsm_gather_at_start(caller, keys, sizeof *keys);
  if (!*why.text)
    network->learn(caller, number, keys);
  free(keys);
  return why;
}

/* With no peer to reach, it only shows that it could work. */
static struct rsm_reason try_network(const struct rsm_caller *caller,
                                     const struct rsm_network *network, bool needed,
                                     const struct rsm_exposed_memory *regions,
                                     void **device_state) {
  struct rsm_job *job = caller->job;
  job->network = network;
  struct rsm_reason why = agree(caller, network->open(caller));
  if (needed && !*why.text) {
    struct rsm_reason own = network->connect(caller, device_state);
    job->network_running = !*own.text;
    why = agree(caller, own);
  }
  for (size_t number = 0; needed && !*why.text && number < RSM_FIRST_REGISTERED_REGION; ++number)
    why = expose(caller, network, number, regions[number]);
  if (*why.text || !needed)
    rsm_close_network(job);
  return why;
}

static struct rsm_reason why_unmapped(const struct rsm_job *job, int pe) {
  const struct rsm_node_id *host = &job->peers[pe].node;
  return rsm_because(
      job->config.disable_ipc.value ? "ROCSHMEM_DISABLE_MIXED_IPC forbids mapping PE %d on %s"
      : rsm_same_node(host, &job->peers[job->pe].node)
          ? "the heap of PE %d on %s cannot be mapped, for which a warning has the reason"
          : "PE %d is on another host (%s), or in another network namespace",
      pe, host->name);
}

int rsm_choose_backend(const struct rsm_caller *caller, const struct rsm_exposed_memory *regions,
                       void **device_state) {
  struct rsm_job *job = caller->job;
  const struct rsm_setting *asked = &job->config.backend;
  int far = 0;
  while (far < job->n_pes && rsm_is_mapped(job, far))
    ++far;
  bool needed = far < job->n_pes;
  job->backend = RSM_BACKEND_IPC;
  if (!needed && asked->value <= RSM_BACKEND_IPC)
    return 0;

  char reasons[1024] = "";
  for (int backend = RSM_BACKEND_IPC; backend <= RSM_BACKEND_RO; ++backend) {
    if (asked->value != RSM_BACKEND_AUTO && asked->value != backend)
      continue;
    job->backend = (enum rsm_backend)backend;
    struct rsm_reason why = backend == RSM_BACKEND_IPC ? why_unmapped(job, far)
                                                       : try_network(caller, networks[backend],
                                                                     needed, regions, device_state);
    if (!*why.text)
      return 0;
    if (job->links.lost >= 0)
      return 1; /* The loss has been reported, and is no fault of the back end. */
    const char *name = rsm_backend_name(job->backend);
    rsm_log(RSM_INFO, caller->name, "not using %s: %s.", name, why.text);
    snprintf(reasons + strlen(reasons), sizeof reasons - strlen(reasons), " For %s: %s.", name,
             why.text);
  }
  if (asked->value == RSM_BACKEND_AUTO)
    return RSM_REFUSE(caller->name, "no back end reaches PE %d on %s.%s", far,
                      job->peers[far].node.name, reasons);
  return RSM_REFUSE(caller->name,
                    "ROCSHMEM_BACKEND is \"%s\", which cannot run.%s Unset it to take the best "
                    "that can.",
                    asked->text, reasons);
}

void rsm_leave_network(struct rsm_job *job) {
  if (job->network_running)
    job->network->leave(job);
  job->network_running = false;
}

void rsm_close_network(struct rsm_job *job) {
  rsm_leave_network(job);
  if (job->network)
    job->network->close(job);
  job->network = NULL;
  job->network_state = NULL;
}
