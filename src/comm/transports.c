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
static struct rsm_reason agree(const struct rsm_call *call, struct rsm_reason own) {
  struct rsm_world *world = call->world;
  struct rsm_reason *all = rsm_allocate((size_t)world->n_pes, sizeof *all);
  all[world->pe] = own;
  struct rsm_reason first = rsm_gather_at_start(call, all, sizeof *all);
  for (int pe = 0; pe < world->n_pes && !*first.text; ++pe)
    if (*all[pe].text)
      first = rsm_because("on PE %d (%s), %s", pe, world->peers[pe].node.name, all[pe].text);
  free(all);
  return first;
}

static struct rsm_reason expose(const struct rsm_call *call, const struct rsm_network *network,
                                size_t number, struct rsm_exposed_memory region) {
  struct rsm_world *world = call->world;
  struct rsm_region_key *keys = rsm_allocate((size_t)world->n_pes, sizeof *keys);
  struct rsm_reason why = agree(call, network->expose(call, number, region, &keys[world->pe]));
  if (!*why.text)
    why = rsm_gather_at_start(call, keys, sizeof *keys);
  if (!*why.text)
    network->learn(call, number, keys);
  free(keys);
  return why;
}

/* With no peer to reach, it only shows that it could work. */
static struct rsm_reason try_network(const struct rsm_call *call, const struct rsm_network *network,
                                     bool needed, const struct rsm_exposed_memory *regions,
                                     void **device_state) {
  struct rsm_world *world = call->world;
  world->network = network;
  struct rsm_reason why = agree(call, network->open(call));
  if (needed && !*why.text) {
    struct rsm_reason own = network->connect(call, device_state);
    world->network_running = !*own.text;
    why = agree(call, own);
  }
  for (size_t number = 0; needed && !*why.text && number < RSM_FIRST_REGISTERED_REGION; ++number)
    why = expose(call, network, number, regions[number]);
  if (*why.text || !needed)
    rsm_close_network(world);
  return why;
}

static struct rsm_reason why_unmapped(const struct rsm_world *world, int pe) {
  const struct rsm_node_id *host = &world->peers[pe].node;
  return rsm_because(
      world->config.disable_ipc.value ? "ROCSHMEM_DISABLE_MIXED_IPC forbids mapping PE %d on %s"
      : rsm_same_node(host, &world->peers[world->pe].node)
          ? "the heap of PE %d on %s cannot be mapped, for which a warning has the reason"
          : "PE %d is on another host (%s), or in another network namespace",
      pe, host->name);
}

int rsm_choose_backend(const struct rsm_call *call, const struct rsm_exposed_memory *regions,
                       void **device_state) {
  struct rsm_world *world = call->world;
  const struct rsm_setting *asked = &world->config.backend;
  int far = 0;
  while (far < world->n_pes && rsm_is_mapped(world, far))
    ++far;
  bool needed = far < world->n_pes;
  world->backend = RSM_BACKEND_IPC;
  if (!needed && asked->value <= RSM_BACKEND_IPC)
    return 0;

  char reasons[1024] = "";
  for (int backend = RSM_BACKEND_IPC; backend <= RSM_BACKEND_RO; ++backend) {
    if (asked->value != RSM_BACKEND_AUTO && asked->value != backend)
      continue;
    world->backend = (enum rsm_backend)backend;
    struct rsm_reason why = backend == RSM_BACKEND_IPC ? why_unmapped(world, far)
                                                       : try_network(call, networks[backend],
                                                                     needed, regions, device_state);
    if (!*why.text)
      return 0;
    if (world->links.lost >= 0)
      return 1; /* The loss has been reported, and is no fault of the back end. */
    const char *name = rsm_backend_name(world->backend);
    rsm_log(RSM_INFO, call->name, "not using %s: %s.", name, why.text);
    snprintf(reasons + strlen(reasons), sizeof reasons - strlen(reasons), " For %s: %s.", name,
             why.text);
  }
  if (asked->value == RSM_BACKEND_AUTO)
    return RSM_REFUSE(call->name, "no back end reaches PE %d on %s.%s", far,
                      world->peers[far].node.name, reasons);
  return RSM_REFUSE(call->name,
                    "ROCSHMEM_BACKEND is \"%s\", which cannot run.%s Unset it to take the best "
                    "that can.",
                    asked->text, reasons);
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
