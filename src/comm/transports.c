/* Tries the transports, best first, until one works on every PE. */
#include "comm/transports.h"

#include <stdio.h>
#include <stdlib.h>

#include "gda/gda.h"
#include "ro/ro.h"
#include "team/teams.h"

static const struct rsm_network *const networks[] = {
    [RSM_BACKEND_GDA] = &rsm_gda_network, [RSM_BACKEND_RO] = &rsm_ro_network};

const char *rsm_backend_name(enum rsm_backend backend) {
  return backend == RSM_BACKEND_GDA ? "gda" : backend == RSM_BACKEND_RO ? "ro" : "ipc";
}

rsm_status rsm_probe_backend(const struct rsm_config *config, enum rsm_backend backend) {
  return backend == RSM_BACKEND_IPC ? RSM_OK : networks[backend]->probe(config);
}

/* Gives every PE the same status, and the reason of the first PE that has failed. */
static rsm_status agree(const struct rsm_call *call, rsm_status own) {
  struct rsm_world *world = call->world;
  struct {
    int32_t status;
    char reason[RSM_REASON_BYTES];
  } *all = rsm_allocate((size_t)world->n_pes, sizeof *all);
  all[world->pe].status = own;
  snprintf(all[world->pe].reason, RSM_REASON_BYTES, "%s", own == RSM_OK ? "" : rsm_reason());
  rsm_status status = rsm_gather_at_start(call, all, sizeof *all);
  for (int pe = 0; pe < world->n_pes && status == RSM_OK; ++pe)
    if (all[pe].status != RSM_OK)
      status = RSM_UNABLE("on PE %d (%s), %s", pe, world->peers[pe].node.name, all[pe].reason);
  free(all);
  return status;
}

static rsm_status expose(const struct rsm_call *call, size_t number, char *base, size_t bytes,
                         bool on_host) {
  struct rsm_world *world = call->world;
  const struct rsm_exposed_memory memory = {base, bytes, on_host, true};
  struct rsm_region_key *keys = rsm_allocate((size_t)world->n_pes, sizeof *keys);
  rsm_status status = agree(call, world->network->expose(call, number, memory, &keys[world->pe]));
  if (status == RSM_OK)
    status = rsm_gather_at_start(call, keys, sizeof *keys);
  if (status == RSM_OK)
    world->network->learn(call, number, keys);
  free(keys);
  return status;
}

/* Connects an open network, and exposes the regions that every world has. */
static rsm_status connect_network(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  void *state = NULL;
  const rsm_status connected = world->network->connect(call, &state);
  world->network_running = connected == RSM_OK;
  RSM_TRY(agree(call, connected));
  const bool on_host = world->memory.file >= 0;
  RSM_TRY(
      expose(call, RSM_AREAS_REGION, world->memory.base, rsm_team_memory_bytes(world), on_host));
  RSM_TRY(expose(call, RSM_HEAP_REGION, (char *)world->heap.base, world->heap.bytes, on_host));
  RSM_TRY(expose(call, RSM_CONTROL_REGION, world->control_areas[world->pe],
                 rsm_control_bytes(world), true));
  rsm_copy(call, (void *)&world->on_device->network_state, (const void *)&state, sizeof state);
  return RSM_OK;
}

/* If no peer needs the network, this only checks that it opens. */
static rsm_status try_network(const struct rsm_call *call, const struct rsm_network *network,
                              bool needed) {
  call->world->network = network;
  rsm_status status = agree(call, network->open(call));
  if (needed && status == RSM_OK)
    status = connect_network(call);
  if (status != RSM_OK || !needed)
    rsm_close_network(call->world);
  return status;
}

static rsm_status explain_unmapped(const struct rsm_world *world, int pe) {
  const struct rsm_node_id *node = &world->peers[pe].node;
  return RSM_UNABLE(
      world->config.disable_ipc.value ? "ROCSHMEM_DISABLE_MIXED_IPC forbids mapping PE %d on %s"
      : rsm_same_node(node, &world->peers[world->pe].node)
          ? "the heap of PE %d on %s cannot be mapped, for which a warning has the reason"
          : "PE %d is on another node (%s), or in another network namespace",
      pe, node->name);
}

static rsm_status open_best_backend(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  const struct rsm_setting *asked = &world->config.backend;
  int unmapped = 0;
  while (unmapped < world->n_pes && rsm_is_mapped(world, unmapped))
    ++unmapped;
  bool needed = unmapped < world->n_pes;
  world->backend = RSM_BACKEND_IPC;
  if (!needed && asked->value <= RSM_BACKEND_IPC)
    return RSM_OK;

  struct rsm_text reasons = {""};
  for (int backend = RSM_BACKEND_IPC; backend <= RSM_BACKEND_RO; ++backend) {
    if (asked->value != RSM_BACKEND_AUTO && asked->value != backend)
      continue;
    world->backend = (enum rsm_backend)backend;
    rsm_status status = backend == RSM_BACKEND_IPC ? explain_unmapped(world, unmapped)
                                                   : try_network(call, networks[backend], needed);
    if (status == RSM_OK)
      return RSM_OK;
    if (world->links.lost >= 0)
      return RSM_FAILED; /* The loss has been reported, and is no fault of the transport. */
    const char *name = rsm_backend_name(world->backend);
    rsm_log(RSM_INFO, call->name, "not using %s: %s.", name, rsm_reason());
    rsm_append(&reasons, " For %s: %s.", name, rsm_reason());
  }
  if (asked->value == RSM_BACKEND_AUTO)
    return RSM_REFUSE(call->name, "no back end reaches PE %d on %s.%s", unmapped,
                      world->peers[unmapped].node.name, reasons.text);
  return RSM_REFUSE(call->name,
                    "ROCSHMEM_BACKEND is \"%s\", which cannot run.%s Unset it to take the best "
                    "that can.",
                    asked->text, reasons.text);
}

rsm_status rsm_choose_backend(const struct rsm_call *call) {
  RSM_TRY(open_best_backend(call));
  const int backend = (int)(call->world->network ? call->world->backend : RSM_BACKEND_IPC);
  rsm_copy(call, &call->world->on_device->backend, &backend, sizeof backend);
  return RSM_OK;
}

void rsm_leave_network(struct rsm_world *world) {
  if (world->network_running)
    world->network->leave(world);
  world->network_running = false;
}

void rsm_close_network(struct rsm_world *world) {
  rsm_leave_network(world);
  if (world->network)
    world->network->close(world);
  world->network = NULL;
  world->network_state = NULL;
}
