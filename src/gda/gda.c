/* Opens this PE's ports, connects its QPs to all peers, and closes them again. */
#include "gda/gda.h"

#include <arpa/inet.h>
#include <rocshmem/rocshmem_config.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/module.h"
#include "gda/port_choice.h"

/* InfiniBand allows messages of 2 GiB, but a WQE would write that length as 0. */
enum { MAX_MESSAGE_BYTES = 1 << 30 };

/* What a PE tells all peers. It fills all the addresses, by repeating its rails. */
struct ports {
  int32_t rail_count;
  struct rsm_nic_address addresses[RSM_GDA_RAILS];
};

/* Each QP pins memory and takes one of a NIC's doorbell registers, so a large job gets fewer. */
static uint32_t count_qps_to_peer(const struct rsm_world *world) {
  const int64_t asked = world->config.queue_pairs.value;
  return asked != 0 ? (uint32_t)asked : world->n_pes <= 128 ? 4 : world->n_pes <= 256 ? 2 : 1;
}

/* Fills in the module, and the ports of up to `most` rails. */
static rsm_status find_ports(const struct rsm_config *config, const char *const *gpus, int pes,
                             int own, int most, struct rsm_gda *gda) {
#ifndef USE_GDA
  return RSM_UNABLE("this build was made without it (ROCSHMEM_WITH_VERBS)");
#endif
  if (rsm_load_module(config, RSM_VERBS_MODULE_FILE, RSM_VERBS_MODULE_SYMBOL, false,
                      (const void **)&gda->verbs) != RSM_OK)
    return RSM_UNABLE("its module, which needs rdma-core, cannot be loaded (%s)", rsm_reason());
  struct rsm_nic_port *ports = rsm_allocate(RSM_NIC_MAX_PORTS, sizeof *ports);
  const struct rsm_gda_port_criteria criteria = {config->forced_nic.text,
                                                 config->allowed_nics.text,
                                                 (int)config->gid_index.value,
                                                 gpus,
                                                 pes,
                                                 own};
  const struct rsm_nic_port *chosen[RSM_GDA_RAILS];
  gda->rail_count = rsm_gda_choose_ports(ports, gda->verbs->list_ports(ports, RSM_NIC_MAX_PORTS),
                                         &criteria, most, chosen);
  for (int rail = 0; rail < gda->rail_count; ++rail)
    gda->rails[rail].port = *chosen[rail];
  free(ports);
  return gda->rail_count > 0 ? RSM_OK : RSM_FAILED;
}

static rsm_status probe(const struct rsm_config *config) {
  struct rsm_gda gda = {0};
  return find_ports(config, (const char *const[]){""}, 1, 0, 1, &gda);
}

static rsm_status find_own_ports(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const char **gpus = (const char **)rsm_allocate((size_t)world->n_pes, sizeof *gpus);
  int pes = 0;
  int own = 0;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    own = pe == world->pe ? pes : own;
    if (rsm_same_node(&world->peers[pe].node, &world->peers[world->pe].node))
      gpus[pes++] = world->peers[pe].device;
  }
  const rsm_status status = find_ports(&world->config, gpus, pes, own,
                                       MIN((int)gda->state.qps_to_peer, RSM_GDA_RAILS), gda);
  free((void *)gpus);
  return status;
}

static rsm_status open_nics(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  RSM_TRY(find_own_ports(world));
  for (int index = 0; index < gda->rail_count; ++index) {
    struct rsm_gda_rail *rail = &gda->rails[index];
    const struct rsm_nic_gid *gid =
        rsm_gda_choose_gid(&rail->port, (int)world->config.gid_index.value);
    rail->gid_index = gid->index;
    memcpy(rail->port.address.gid, gid->bytes, sizeof gid->bytes);
    RSM_TRY(gda->verbs->open(&rail->nic, rail->port.nic));
    RSM_TRY(rsm_gda_probe_port(world, index));
  }
  RSM_TRY(rsm_gda_create_host_qps(world));
  return rsm_gda_create_kernel_qps(world);
}

static rsm_status open_network(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = world->network_state = rsm_allocate(1, sizeof *gda);
  pthread_mutex_init(&gda->lock, NULL);
  gda->state.n_pes = (uint32_t)world->n_pes;
  gda->state.qps_to_peer = count_qps_to_peer(world);
  gda->host_qps = (struct rsm_nic_qp **)rsm_allocate((size_t)world->n_pes, sizeof(void *));
  gda->kernel_qps = rsm_allocate((size_t)rsm_gda_kernel_qp_count(gda), sizeof *gda->kernel_qps);
  gda->regions = rsm_allocate(rsm_gda_region_count(world), sizeof *gda->regions);
  gda->rkeys = rsm_allocate(rsm_gda_symmetric_region_count(world) * (size_t)world->n_pes,
                            sizeof *gda->rkeys);
  const rsm_status status = open_nics(world);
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

rsm_status rsm_gda_connect_qp(const struct rsm_world *world, int rail, struct rsm_nic_qp *qp,
                              const struct rsm_nic_address *to, uint32_t peer_qpn) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_route route = {&gda->rails[rail].port, to, gda->rails[rail].gid_index,
                                      (int)world->config.traffic_class.value};
  return gda->verbs->connect_qp(qp, &route, peer_qpn);
}

/* `numbers` are those of the peer's QPs to this PE: its kernel QPs, and then its host QP. */
static rsm_status connect_peer(const struct rsm_world *world, int pe, const struct ports *ports,
                               const uint32_t *numbers) {
  struct rsm_gda *gda = rsm_gda_of(world);
  for (int number = 0; number < (int)gda->state.qps_to_peer; ++number) {
    const int index = rsm_gda_index_of(gda, pe, number);
    const int rail = rsm_gda_rail_of(gda, index);
    const struct rsm_nic_port *port = &gda->rails[rail].port;
    const struct rsm_nic_address *address = &ports->addresses[number % RSM_GDA_RAILS];
    if (strcmp(fabric_of(address), fabric_of(&port->address)) != 0)
      return RSM_UNABLE("%s:%d is on %s, but PE %d's port is on %s (choose alike with "
                        "ROCSHMEM_HCA_LIST and ROCSHMEM_GDA_GID_INDEX)",
                        port->nic, port->number, fabric_of(&port->address), pe, fabric_of(address));
    gda->state.max_message_bytes = MIN(gda->state.max_message_bytes, address->max_message_bytes);
    RSM_TRY(
        rsm_gda_connect_qp(world, rail, gda->kernel_qps[index].handle, address, numbers[number]));
  }
  return rsm_gda_connect_qp(world, 0, gda->host_qps[pe], &ports->addresses[0],
                            numbers[gda->state.qps_to_peer]);
}

static rsm_status connect_peers(const struct rsm_call *call, int *most_rails) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const size_t n_pes = (size_t)world->n_pes;
  const size_t each = gda->state.qps_to_peer + 1;
  struct ports *ports = rsm_allocate(n_pes, sizeof *ports);
  uint32_t *own = rsm_allocate(2 * n_pes * each, sizeof *own);
  uint32_t *theirs = own + n_pes * each;
  ports[world->pe].rail_count = gda->rail_count;
  for (int rail = 0; rail < RSM_GDA_RAILS; ++rail)
    ports[world->pe].addresses[rail] = gda->rails[rail % gda->rail_count].port.address;
  for (size_t pe = 0; pe < n_pes; ++pe)
    for (size_t number = 0; number < each; ++number)
      own[pe * each + number] = gda->verbs->qp_number(
          number + 1 < each ? gda->kernel_qps[rsm_gda_index_of(gda, (int)pe, (int)number)].handle
                            : gda->host_qps[pe]);
  rsm_status status = rsm_links_alltoall(&world->links, own, theirs, each * sizeof *own,
                                         &world->config, call->name);
  if (rsm_gather_at_start(call, ports, sizeof *ports) != RSM_OK)
    status = RSM_FAILED;
  gda->state.max_message_bytes = MAX_MESSAGE_BYTES;
  for (size_t pe = 0; pe < n_pes && status == RSM_OK; ++pe) {
    *most_rails = MAX(*most_rails, ports[pe].rail_count);
    status = connect_peer(world, (int)pe, &ports[pe], &theirs[pe * each]);
  }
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
  int most_rails = 1;
  RSM_TRY(connect_peers(call, &most_rails));
  rsm_gda_publish_state(call, most_rails);
  *device_state = gda->on_device;
  for (const struct rsm_gda_rail *rail = gda->rails; rail < gda->rails + gda->rail_count; ++rail) {
    char gid[INET6_ADDRSTRLEN];
    rsm_log(RSM_INFO, call->name, "GDA uses %s:%d on %s, GID %d (%s).", rail->port.nic,
            rail->port.number, fabric_of(&rail->port.address), rail->gid_index,
            inet_ntop(AF_INET6, rail->port.address.gid, gid, sizeof gid));
  }
  return rsm_gda_start_watcher(call->world);
}

static void close_network(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (!gda)
    return;
  rsm_gda_leave(world);
  if (gda->rails[0].nic) {
    rsm_gda_destroy_kernel_qps(world);
    rsm_gda_destroy_host_qps(world);
    for (size_t number = 0; number < rsm_gda_region_count(world); ++number)
      rsm_gda_deregister_region(gda, &gda->regions[number]);
    for (int rail = 0; rail < gda->rail_count; ++rail)
      gda->verbs->close(gda->rails[rail].nic);
  }
  free(gda->rkeys);
  free(gda->regions);
  free(gda->kernel_qps);
  free((void *)gda->host_qps);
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
