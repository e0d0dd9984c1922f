/* Opens this PE's port, connects its QPs to all peers, and closes them again. */
#include "gda/gda.h"

#include <arpa/inet.h>
#include <rocshmem/rocshmem_config.h>
#include <stdlib.h>
#include <string.h>

#include "base/module.h"
#include "gda/port_choice.h"

/* InfiniBand allows messages of 2 GiB, but a WQE would write that length as 0. */
enum { MAX_MESSAGE_BYTES = 1 << 30, MAX_PORTS = 256 };

/* What a PE tells one peer: the numbers of its two QPs to that peer. */
struct qp_numbers {
  uint32_t host, kernel;
};

static rsm_status find_port(const struct rsm_config *config, const char *gpu, int tie_breaker,
                            const struct rsm_verbs_module **verbs, struct rsm_nic_port *port) {
#ifndef USE_GDA
  return RSM_UNABLE("this build was made without it (ROCSHMEM_WITH_VERBS)");
#endif
  if (rsm_load_module(config, RSM_VERBS_MODULE_FILE, RSM_VERBS_MODULE_SYMBOL, false,
                      (const void **)verbs) != RSM_OK)
    return RSM_UNABLE("its module, which needs rdma-core, cannot be loaded (%s)", rsm_reason());
  struct rsm_nic_port *ports = rsm_allocate(MAX_PORTS, sizeof *ports);
  const struct rsm_gda_port_criteria criteria = {config->forced_nic.text, config->allowed_nics.text,
                                                 gpu, (int)config->gid_index.value, tie_breaker};
  const rsm_status status =
      rsm_gda_choose_port(ports, (*verbs)->list_ports(ports, MAX_PORTS), &criteria, port);
  free(ports);
  return status;
}

static rsm_status probe(const struct rsm_config *config) {
  const struct rsm_verbs_module *verbs;
  struct rsm_nic_port port;
  return find_port(config, "", 0, &verbs, &port);
}

static rsm_status open_nic(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  RSM_TRY(find_port(&world->config, world->peers[world->pe].device, world->pe, &gda->verbs,
                    &gda->port));
  const struct rsm_nic_gid *gid =
      rsm_gda_choose_gid(&gda->port, (int)world->config.gid_index.value);
  gda->gid_index = gid->index;
  memcpy(gda->port.address.gid, gid->bytes, sizeof gid->bytes);
  RSM_TRY(gda->verbs->open(&gda->nic, gda->port.nic));
  RSM_TRY(rsm_gda_probe_port(world));
  RSM_TRY(rsm_gda_create_host_qps(world));
  return rsm_gda_create_kernel_qps(world);
}

static rsm_status open_network(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = world->network_state = rsm_allocate(1, sizeof *gda);
  pthread_mutex_init(&gda->lock, NULL);
  gda->state.n_pes = (uint32_t)world->n_pes;
  gda->peers = rsm_allocate((size_t)world->n_pes, sizeof *gda->peers);
  gda->regions = rsm_allocate(rsm_gda_region_count(world), sizeof *gda->regions);
  gda->rkeys = rsm_allocate(rsm_gda_symmetric_region_count(world) * (size_t)world->n_pes,
                            sizeof *gda->rkeys);
  const rsm_status status = open_nic(world);
  /* The hardware suits GDA, and only a setting of the driver prevents it. That merits a warning. */
  if (gda->doorbell_refused && world->config.backend.value == RSM_BACKEND_AUTO)
    rsm_log(RSM_WARNING, call->name,
            "GDA gives way to RO, which is slower, because %s. ROCSHMEM_BACKEND=ro ends this "
            "warning.",
            rsm_reason());
  return status;
}

static const char *fabric_of(const struct rsm_nic_address *address) {
  return address->infiniband             ? "InfiniBand"
         : rsm_gda_is_ipv4(address->gid) ? "RoCE over IPv4"
                                         : "RoCE over IPv6";
}

rsm_status rsm_gda_connect_qp(const struct rsm_world *world, struct rsm_nic_qp *qp,
                              const struct rsm_nic_address *to, uint32_t peer_qpn) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_route route = {&gda->port, to, gda->gid_index,
                                      (int)world->config.traffic_class.value};
  return gda->verbs->connect_qp(qp, &route, peer_qpn);
}

static rsm_status connect_peer(const struct rsm_world *world, int pe,
                               const struct rsm_nic_address *address, struct qp_numbers numbers) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (strcmp(fabric_of(address), fabric_of(&gda->port.address)) != 0)
    return RSM_UNABLE("%s:%d is on %s, but PE %d's port is on %s (choose alike with "
                      "ROCSHMEM_HCA_LIST and ROCSHMEM_GDA_GID_INDEX)",
                      gda->port.nic, gda->port.number, fabric_of(&gda->port.address), pe,
                      fabric_of(address));
  if (address->max_message_bytes < gda->state.max_message_bytes)
    gda->state.max_message_bytes = address->max_message_bytes;
  RSM_TRY(rsm_gda_connect_qp(world, gda->peers[pe].host_qp, address, numbers.host));
  return rsm_gda_connect_qp(world, gda->peers[pe].kernel_qp, address, numbers.kernel);
}

static rsm_status connect_peers(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const size_t n_pes = (size_t)world->n_pes;
  struct rsm_nic_address *ports = rsm_allocate(n_pes, sizeof *ports);
  struct qp_numbers *own = rsm_allocate(2 * n_pes, sizeof *own);
  struct qp_numbers *theirs = own + n_pes;
  ports[world->pe] = gda->port.address;
  for (size_t pe = 0; pe < n_pes; ++pe)
    own[pe] = (struct qp_numbers){gda->verbs->qp_number(gda->peers[pe].host_qp),
                                  gda->verbs->qp_number(gda->peers[pe].kernel_qp)};
  /* Once a PE is lost, every exchange fails. So the gather's status covers this one too. */
  rsm_links_alltoall(&world->links, own, theirs, sizeof *own, &world->config, call->name);
  rsm_status status = rsm_gather_at_start(call, ports, sizeof *ports);
  gda->state.max_message_bytes = MAX_MESSAGE_BYTES;
  for (size_t pe = 0; pe < n_pes && status == RSM_OK; ++pe)
    status = connect_peer(world, (int)pe, &ports[pe], theirs[pe]);
  /* No PE may post before its peer's QP can receive, so this gather is also a barrier. If a PE has
   * failed, the others skip the probe, and that PE's reason is the one reported. */
  char *failed = rsm_allocate(n_pes, 1);
  failed[world->pe] = (char)(status != RSM_OK);
  if (rsm_gather_at_start(call, failed, 1) != RSM_OK)
    status = RSM_FAILED;
  if (status == RSM_OK && !memchr(failed, 1, n_pes))
    status = rsm_gda_probe_paths(world);
  free(failed);
  free(own);
  free(ports);
  return status;
}

static rsm_status connect_network(const struct rsm_call *call, void **device_state) {
  const struct rsm_gda *gda = rsm_gda_of(call->world);
  RSM_TRY(connect_peers(call));
  rsm_gda_publish_state(call);
  *device_state = gda->on_device;
  char gid[INET6_ADDRSTRLEN];
  rsm_log(RSM_INFO, call->name, "GDA uses %s:%d on %s, GID %d (%s).", gda->port.nic,
          gda->port.number, fabric_of(&gda->port.address), gda->gid_index,
          inet_ntop(AF_INET6, gda->port.address.gid, gid, sizeof gid));
  return rsm_gda_start_watcher(call->world);
}

static void close_network(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (!gda)
    return;
  rsm_gda_leave(world);
  if (gda->nic) {
    rsm_gda_destroy_kernel_qps(world);
    rsm_gda_destroy_host_qps(world);
    for (size_t number = 0; number < rsm_gda_region_count(world); ++number)
      gda->verbs->deregister_memory(&gda->regions[number].keys);
    gda->verbs->close(gda->nic);
  }
  free(gda->rkeys);
  free(gda->regions);
  free(gda->peers);
  free(gda);
  world->network_state = NULL;
}

const struct rsm_network rsm_gda_network = {
    .probe = probe,
    .open = open_network,
    .connect = connect_network,
    .expose = rsm_gda_expose,
    .learn = rsm_gda_learn,
    .withdraw = rsm_gda_withdraw,
    .put = rsm_gda_put,
    .get = rsm_gda_get,
    .atomic = rsm_gda_atomic,
    .quiet = rsm_gda_quiet,
    .count = rsm_gda_count,
    .leave = rsm_gda_leave,
    .close = close_network,
};
