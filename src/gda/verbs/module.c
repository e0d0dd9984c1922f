/* NICs, their ports and their memory. */
#include <errno.h>
#include <infiniband/mlx5dv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gda/verbs/queues.h"

static uint8_t at_most_16(int reads) { return (uint8_t)(reads < 16 ? reads : 16); }

static void list_gids(struct ibv_context *context, int slots, struct rsm_nic_port *port) {
  for (int index = 0; index < slots && index < RSM_NIC_MOST_GIDS; ++index) {
    struct ibv_gid_entry entry;
    if (ibv_query_gid_ex(context, (uint32_t)port->number, (uint32_t)index, &entry, 0) != 0)
      continue; /* an empty slot */
    struct rsm_nic_gid *gid = &port->gids[port->gid_count++];
    memcpy(gid->bytes, entry.gid.raw, sizeof gid->bytes);
    gid->index = (uint8_t)index;
    gid->roce_v2 = entry.gid_type == IBV_GID_TYPE_ROCE_V2;
  }
}

static void describe_port(struct ibv_context *context, const struct ibv_device_attr *device,
                          struct rsm_nic_port *port) {
  struct ibv_port_attr link;
  if (ibv_query_port(context, (uint8_t)port->number, &link) != 0) {
    port->flaw = "does not answer a query";
    return;
  }
  if (link.state != IBV_PORT_ACTIVE)
    port->flaw = "is down";
  else if (device->atomic_cap == IBV_ATOMIC_NONE)
    port->flaw = "has no atomics";
  bool infiniband = link.link_layer != IBV_LINK_LAYER_ETHERNET;
  port->address =
      (struct rsm_nic_address){.lid = link.lid,
                               .mtu = (uint8_t)link.active_mtu,
                               .incoming_reads = at_most_16(device->max_qp_rd_atom),
                               .infiniband = infiniband,
                               .needs_gid = !infiniband || (link.flags & IBV_QPF_GRH_REQUIRED)};
  port->outgoing_reads = at_most_16(device->max_qp_init_rd_atom);
  port->largest_message = link.max_msg_sz;
  list_gids(context, link.gid_tbl_len, port);
}

static int list_ports_of(struct ibv_device *nic, struct rsm_nic_port *ports, int most) {
  struct rsm_nic_port first = {.number = 1};
  snprintf(first.nic, sizeof first.nic, "%s", ibv_get_device_name(nic));
  snprintf(first.folder, sizeof first.folder, "%s", nic->ibdev_path);
  ports[0] = first;
  if (!mlx5dv_is_supported(nic)) {
    ports[0].flaw = "is not an mlx5 NIC";
    return 1;
  }
  struct ibv_context *context = ibv_open_device(nic);
  struct ibv_device_attr device;
  int count = 0;
  if (!context || ibv_query_device(context, &device) != 0)
    ports[count++].flaw = "cannot be opened (check the rights on /dev/infiniband)";
  else
    for (; count < device.phys_port_cnt && count < most; ++count) {
      ports[count] = first;
      ports[count].number += count;
      describe_port(context, &device, &ports[count]);
    }
  if (context)
    ibv_close_device(context);
  return count;
}

static int list_ports(struct rsm_nic_port *ports, int most) {
  struct ibv_device **nics = ibv_get_device_list(NULL);
  if (!nics)
    return 0;
  int count = 0;
  for (struct ibv_device **nic = nics; *nic && count < most; ++nic)
    count += list_ports_of(*nic, ports + count, most - count);
  ibv_free_device_list(nics);
  return count;
}

rsm_status rsm_verbs_failed(const char *nic_name, const char *step) {
  return RSM_UNABLE("%s failed on %s: %m%s", step, nic_name,
                    errno == ENOMEM ? " (`ulimit -l` may be too low)" : "");
}

static rsm_status open_nic(struct rsm_nic **result, const char *name) {
  struct rsm_nic *nic = *result = calloc(1, sizeof *nic);
  struct ibv_device **nics = nic ? ibv_get_device_list(NULL) : NULL;
  if (!nics)
    return rsm_verbs_failed(name, "ibv_get_device_list");
  nic->name = name;
  int error = ENODEV;
  for (struct ibv_device **each = nics; *each && !nic->context; ++each)
    if (strcmp(ibv_get_device_name(*each), name) == 0 && !(nic->context = ibv_open_device(*each)))
      error = errno;
  ibv_free_device_list(nics);
  errno = error;
  if (!nic->context)
    return rsm_verbs_failed(name, "ibv_open_device");
  if (!(nic->domain = ibv_alloc_pd(nic->context)))
    return rsm_verbs_failed(name, "ibv_alloc_pd");
  nic->driver_completions = ibv_create_cq(nic->context, RSM_NIC_DRIVER_DEPTH, NULL, NULL, 0);
  return nic->driver_completions ? RSM_OK : rsm_verbs_failed(name, "ibv_create_cq");
}

static void close_nic(struct rsm_nic *nic) {
  if (!nic)
    return;
  if (nic->driver_completions)
    ibv_destroy_cq(nic->driver_completions);
  if (nic->domain)
    ibv_dealloc_pd(nic->domain);
  if (nic->context)
    ibv_close_device(nic->context);
  free(nic);
}

static bool register_memory(struct rsm_nic *nic, void *base, size_t bytes, int dmabuf,
                            uint64_t dmabuf_offset, bool shared, struct rsm_nic_keys *keys) {
  /* Not relaxed ordering, with which a signal could pass its data. */
  int access = IBV_ACCESS_LOCAL_WRITE;
  if (shared)
    access |= IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_ATOMIC;
  struct ibv_mr *region = dmabuf >= 0 ? ibv_reg_dmabuf_mr(nic->domain, dmabuf_offset, bytes,
                                                          (uintptr_t)base, dmabuf, access)
                                      : ibv_reg_mr(nic->domain, base, bytes, (unsigned)access);
  if (region)
    *keys = (struct rsm_nic_keys){region, region->lkey, region->rkey};
  return region;
}

static void deregister_memory(struct rsm_nic_keys *keys) {
  if (keys->registration)
    ibv_dereg_mr(keys->registration);
  keys->registration = NULL;
}

__attribute__((visibility("default"))) const struct rsm_verbs_module rocshmem_verbs_module = {
    .list_ports = list_ports,
    .open = open_nic,
    .close = close_nic,
    .register_memory = register_memory,
    .deregister_memory = deregister_memory,
    .create_direct_queue = rsm_verbs_create_direct_queue,
    .create_driver_queue = rsm_verbs_create_driver_queue,
    .queue_number = rsm_verbs_queue_number,
    .connect_queue = rsm_verbs_connect_queue,
    .destroy_queue = rsm_verbs_destroy_queue,
    .post = rsm_verbs_post,
    .poll = rsm_verbs_poll,
};
