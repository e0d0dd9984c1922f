/* The verbs module: lists ports, opens a NIC, registers memory, and creates and connects QPs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gda/mlx5/direct_verbs.h"
#include "gda/verbs/module.h"

struct rsm_nic {
  const char *name;
  struct ibv_context *context;
  struct ibv_pd *domain;
  struct ibv_cq *host_cq;
};

struct rsm_nic_qp {
  const char *nic_name;
  struct ibv_qp *handle;
  /* Only a kernel QP has the rest. */
  struct ibv_td *thread_domain;
  struct ibv_pd *parent_domain;
  struct ibv_cq *cq;
  char *memory; /* what libmlx5 has not yet allocated */
  size_t bytes_left;
};

static uint8_t smaller(int one, int other) { return (uint8_t)(one < other ? one : other); }

/* Ports */

/* The most reads and atomics that a QP may have in flight, in each direction. */
enum { MAX_READS = 16 };

static void list_gids(struct ibv_context *context, int slots, struct rsm_nic_port *port) {
  for (int index = 0; index < slots && index < RSM_NIC_MAX_GIDS; ++index) {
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
    port->defect = "does not answer a query";
    return;
  }
  if (link.state != IBV_PORT_ACTIVE)
    port->defect = "is down";
  else if (device->atomic_cap == IBV_ATOMIC_NONE)
    port->defect = "has no atomics";
  bool infiniband = link.link_layer != IBV_LINK_LAYER_ETHERNET;
  port->address =
      (struct rsm_nic_address){.max_message_bytes = link.max_msg_sz,
                               .lid = link.lid,
                               .mtu = (uint8_t)link.active_mtu,
                               .max_incoming_reads = smaller(device->max_qp_rd_atom, MAX_READS),
                               .infiniband = infiniband,
                               .needs_gid = !infiniband || (link.flags & IBV_QPF_GRH_REQUIRED)};
  port->max_outgoing_reads = smaller(device->max_qp_init_rd_atom, MAX_READS);
  list_gids(context, link.gid_tbl_len, port);
}

static int list_ports_of(struct ibv_device *nic, struct rsm_nic_port *ports, int most) {
  struct rsm_nic_port first = {.number = 1};
  snprintf(first.nic, sizeof first.nic, "%s", ibv_get_device_name(nic));
  snprintf(first.folder, sizeof first.folder, "%s", nic->ibdev_path);
  ports[0] = first;
  if (!rsm_mlx5_is_supported(nic)) {
    ports[0].defect = "is not an mlx5 NIC";
    return 1;
  }
  struct ibv_context *context = ibv_open_device(nic);
  struct ibv_device_attr device;
  int count = 0;
  if (!context || ibv_query_device(context, &device) != 0)
    ports[count++].defect = "cannot be opened (check the rights on /dev/infiniband)";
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

/* The NIC and its memory */

/* Leaves the reason that `step` has failed with errno. */
static rsm_status failed(const char *nic_name, const char *step) {
  return RSM_UNABLE("%s failed on %s: %m%s", step, nic_name,
                    errno == ENOMEM ? " (`ulimit -l` may be too low)" : "");
}

static rsm_status open_nic(struct rsm_nic **result, const char *name) {
  struct rsm_nic *nic = *result = calloc(1, sizeof *nic);
  struct ibv_device **nics = nic ? ibv_get_device_list(NULL) : NULL;
  if (!nics)
    return failed(name, "ibv_get_device_list");
  nic->name = name;
  int error = ENODEV;
  for (struct ibv_device **each = nics; *each && !nic->context; ++each)
    if (strcmp(ibv_get_device_name(*each), name) == 0 && !(nic->context = ibv_open_device(*each)))
      error = errno;
  ibv_free_device_list(nics);
  errno = error;
  if (!nic->context)
    return failed(name, "ibv_open_device");
  if (!(nic->domain = ibv_alloc_pd(nic->context)))
    return failed(name, "ibv_alloc_pd");
  nic->host_cq = ibv_create_cq(nic->context, RSM_NIC_HOST_DEPTH, NULL, NULL, 0);
  return nic->host_cq ? RSM_OK : failed(name, "ibv_create_cq");
}

static void close_nic(struct rsm_nic *nic) {
  if (!nic)
    return;
  if (nic->host_cq)
    ibv_destroy_cq(nic->host_cq);
  if (nic->domain)
    ibv_dealloc_pd(nic->domain);
  if (nic->context)
    ibv_close_device(nic->context);
  free(nic);
}

static bool register_memory(struct rsm_nic *nic, void *base, size_t bytes, int dmabuf,
                            uint64_t dmabuf_offset, bool shared, enum rsm_gda_ordering ordering,
                            struct rsm_nic_keys *keys) {
  int access = IBV_ACCESS_LOCAL_WRITE;
  if (ordering == RSM_GDA_RELAXED) /* A driver that lacks it ignores it. */
    access |= IBV_ACCESS_RELAXED_ORDERING;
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

/* QPs */

/* libmlx5 allocates a kernel QP's queues and doorbell records here, and does not clear them. */
static void *allocate(struct ibv_pd *domain, void *data, size_t bytes, size_t alignment,
                      uint64_t type) {
  (void)domain, (void)type;
  struct rsm_nic_qp *qp = data;
  /* A doorbell record gets a cache line of its own. */
  size_t skip = (0 - (uintptr_t)qp->memory) % (alignment < 128 ? 128 : alignment);
  if (skip + bytes > qp->bytes_left) {
    errno = ENOMEM;
    return NULL;
  }
  char *start = qp->memory + skip;
  qp->memory = start + bytes;
  qp->bytes_left -= skip + bytes;
  return memset(start, 0, bytes);
}

/* The caller of create_kernel_qp frees the memory as a whole. */
static void free_nothing(struct ibv_pd *domain, void *data, void *memory, uint64_t type) {
  (void)domain, (void)data, (void)memory, (void)type;
}

/* What kernel QPs and host QPs have in common. */
static struct ibv_qp_init_attr_ex qp_attributes(struct ibv_pd *domain, struct ibv_cq *cq,
                                                uint32_t depth) {
  return (struct ibv_qp_init_attr_ex){
      .send_cq = cq,
      .recv_cq = cq,
      .cap = {.max_send_wr = depth, .max_send_sge = 1},
      .qp_type = IBV_QPT_RC,
      .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
      .pd = domain,
      .send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE | IBV_QP_EX_WITH_RDMA_READ};
}

static rsm_status create_kernel_qp(struct rsm_nic *nic, struct rsm_nic_qp **result, uint32_t depth,
                                   char *memory, struct rsm_mlx5_qp *mlx5) {
  struct rsm_nic_qp *qp = *result = calloc(1, sizeof *qp);
  if (!qp)
    return failed(nic->name, "calloc");
  qp->nic_name = nic->name;
  qp->memory = memory;
  qp->bytes_left = rsm_nic_qp_bytes(depth);

  /* A thread domain gives the QP a doorbell that no other QP shares. */
  if (!(qp->thread_domain = ibv_alloc_td(nic->context, &(struct ibv_td_init_attr){0})))
    return failed(nic->name, "ibv_alloc_td");
  struct ibv_parent_domain_init_attr parent = {.pd = nic->domain,
                                               .td = qp->thread_domain,
                                               .comp_mask = IBV_PARENT_DOMAIN_INIT_ATTR_ALLOCATORS |
                                                            IBV_PARENT_DOMAIN_INIT_ATTR_PD_CONTEXT,
                                               .alloc = allocate,
                                               .free = free_nothing,
                                               .pd_context = qp};
  if (!(qp->parent_domain = ibv_alloc_parent_domain(nic->context, &parent)))
    return failed(nic->name, "ibv_alloc_parent_domain");

  struct ibv_cq_init_attr_ex cq = {
      .cqe = depth, .comp_mask = IBV_CQ_INIT_ATTR_MASK_PD, .parent_domain = qp->parent_domain};
  if (!(qp->cq = ibv_cq_ex_to_cq(ibv_create_cq_ex(nic->context, &cq))))
    return failed(nic->name, "ibv_create_cq_ex");

  /* With only these operations and no inline data, libmlx5 allots one WQEBB to each request. */
  struct ibv_qp_init_attr_ex attributes = qp_attributes(qp->parent_domain, qp->cq, depth);
  attributes.send_ops_flags |=
      IBV_QP_EX_WITH_ATOMIC_CMP_AND_SWP | IBV_QP_EX_WITH_ATOMIC_FETCH_AND_ADD;
  if (!(qp->handle = rsm_mlx5_create_qp(nic->context, &attributes, false)))
    return failed(nic->name, "mlx5dv_create_qp");
  const char *failed_step = rsm_mlx5_describe_qp(qp->handle, qp->cq, depth, mlx5);
  return failed_step ? failed(nic->name, failed_step) : RSM_OK;
}

static rsm_status create_host_qp(struct rsm_nic *nic, struct rsm_nic_qp **result) {
  struct rsm_nic_qp *qp = *result = calloc(1, sizeof *qp);
  if (!qp)
    return failed(nic->name, "calloc");
  qp->nic_name = nic->name;
  /* libmlx5 sizes the send queue for the longest request that it could build. Room for inline data
   * makes that two WQEBBs, which the longest atomic needs. */
  struct ibv_qp_init_attr_ex attributes =
      qp_attributes(nic->domain, nic->host_cq, RSM_NIC_HOST_DEPTH);
  attributes.cap.max_inline_data = RSM_MLX5_WQEBB_BYTES;
  qp->handle = rsm_mlx5_create_qp(nic->context, &attributes, true);
  return qp->handle ? RSM_OK : failed(nic->name, "mlx5dv_create_qp");
}

static uint32_t qp_number(const struct rsm_nic_qp *qp) { return qp->handle->qp_num; }

/* A global route header is needed on RoCE, and between InfiniBand subnets. */
static struct ibv_ah_attr path_of(const struct rsm_nic_route *route) {
  enum { SUBNET_BYTES = 8, MAX_HOPS = 255 };
  const struct rsm_nic_address *from = &route->from->address;
  struct ibv_ah_attr path = {.dlid = route->to->lid, .port_num = (uint8_t)route->from->number};
  if (from->needs_gid || route->to->needs_gid ||
      memcmp(from->gid, route->to->gid, SUBNET_BYTES) != 0) {
    path.is_global = 1;
    path.grh = (struct ibv_global_route){.sgid_index = (uint8_t)route->gid_index,
                                         .hop_limit = MAX_HOPS,
                                         .traffic_class = (uint8_t)route->traffic_class};
    memcpy(path.grh.dgid.raw, route->to->gid, sizeof route->to->gid);
  }
  return path;
}

/* Takes the QP through its states: INIT, ready to receive, and ready to send. */
static rsm_status connect_qp(struct rsm_nic_qp *qp, const struct rsm_nic_route *route,
                             uint32_t peer_qpn) {
  const struct rsm_nic_port *from = route->from;
  struct ibv_qp_attr state = {.qp_state = IBV_QPS_INIT,
                              .port_num = (uint8_t)from->number,
                              .qp_access_flags = IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ |
                                                 IBV_ACCESS_REMOTE_ATOMIC};
  if ((errno = ibv_modify_qp(qp->handle, &state,
                             IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS)))
    return failed(qp->nic_name, "ibv_modify_qp to INIT");

  state = (struct ibv_qp_attr){.qp_state = IBV_QPS_RTR,
                               .path_mtu = smaller(from->address.mtu, route->to->mtu),
                               .dest_qp_num = peer_qpn,
                               .ah_attr = path_of(route),
                               .max_dest_rd_atomic = from->address.max_incoming_reads,
                               .min_rnr_timer = 12};
  if ((errno = ibv_modify_qp(qp->handle, &state,
                             IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN |
                                 IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER)))
    return failed(qp->nic_name, "ibv_modify_qp to RTR");

  /* A packet is sent 8 times, 4.096 us * 2^17 apart, so a silent peer fails after about 4 s. */
  state = (struct ibv_qp_attr){
      .qp_state = IBV_QPS_RTS,
      .timeout = 17,
      .retry_cnt = 7,
      .rnr_retry = 7,
      .max_rd_atomic = smaller(from->max_outgoing_reads, route->to->max_incoming_reads)};
  if ((errno = ibv_modify_qp(qp->handle, &state,
                             IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT |
                                 IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC)))
    return failed(qp->nic_name, "ibv_modify_qp to RTS");
  return RSM_OK;
}

static void destroy_qp(struct rsm_nic_qp *qp) {
  if (!qp)
    return;
  if (qp->handle)
    ibv_destroy_qp(qp->handle);
  if (qp->cq)
    ibv_destroy_cq(qp->cq);
  if (qp->parent_domain)
    ibv_dealloc_pd(qp->parent_domain);
  if (qp->thread_domain)
    ibv_dealloc_td(qp->thread_domain);
  free(qp);
}

/* Requests on host QPs */

static rsm_status post(struct rsm_nic_qp *qp, int pe, const struct rsm_gda_request *request) {
  if (request->operation < RSM_GDA_READ) {
    errno = rsm_mlx5_post_atomic(qp->handle, (uint64_t)pe, request);
    return errno ? failed(qp->nic_name, "ibv_wr_complete") : RSM_OK;
  }
  struct ibv_sge local = {request->local, request->bytes, request->lkey};
  struct ibv_send_wr work = {.wr_id = (uint64_t)pe,
                             .sg_list = &local,
                             .num_sge = request->bytes > 0,
                             .opcode = request->operation == RSM_GDA_READ ? IBV_WR_RDMA_READ
                                                                          : IBV_WR_RDMA_WRITE,
                             .send_flags = IBV_SEND_SIGNALED,
                             .wr.rdma = {request->remote, request->rkey}};
  struct ibv_send_wr *refused;
  errno = ibv_post_send(qp->handle, &work, &refused);
  return errno ? failed(qp->nic_name, "ibv_post_send") : RSM_OK;
}

static int poll_host_cq(struct rsm_nic *nic, struct rsm_nic_failure *failure) {
  struct ibv_wc done = {.status = IBV_WC_GENERAL_ERR};
  int count = ibv_poll_cq(nic->host_cq, 1, &done);
  if (count == 0)
    return RSM_GDA_PENDING;
  if (count > 0 && done.status == IBV_WC_SUCCESS)
    return RSM_GDA_SUCCEEDED;
  *failure = (struct rsm_nic_failure){(int)done.wr_id, 0, rsm_mlx5_syndrome_of(done.status),
                                      done.vendor_err};
  return RSM_GDA_FAILED;
}

__attribute__((visibility("default"))) const struct rsm_verbs_module rocshmem_verbs_module = {
    .list_ports = list_ports,
    .open = open_nic,
    .close = close_nic,
    .register_memory = register_memory,
    .deregister_memory = deregister_memory,
    .create_kernel_qp = create_kernel_qp,
    .create_host_qp = create_host_qp,
    .qp_number = qp_number,
    .connect_qp = connect_qp,
    .destroy_qp = destroy_qp,
    .post = post,
    .poll = poll_host_cq,
};
