#include "gda/verbs/queues.h"

#include <assert.h>
#include <errno.h>
#include <infiniband/mlx5dv.h>
#include <stdlib.h>
#include <string.h>

#define SAME(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours " is not " #theirs)
SAME(RSM_GDA_BLOCK_BYTES, MLX5_SEND_WQE_BB);
SAME(RSM_GDA_SIGNALLED, MLX5_WQE_CTRL_CQ_UPDATE);
SAME(RSM_GDA_FENCED, MLX5_WQE_CTRL_FENCE);
SAME(RSM_GDA_OPCODE_MASKED_SWAP, MLX5_OPCODE_ATOMIC_MASKED_CS);
SAME(RSM_GDA_OPCODE_MASKED_ADD, MLX5_OPCODE_ATOMIC_MASKED_FA);
SAME(sizeof(struct rsm_gda_completion), sizeof(struct mlx5_cqe64));
SAME(offsetof(struct rsm_gda_completion, syndrome), offsetof(struct mlx5_err_cqe, syndrome));
SAME(offsetof(struct rsm_gda_completion, status), offsetof(struct mlx5_cqe64, wqe_counter));

struct rsm_nic_queue {
  const char *nic_name;
  struct ibv_qp *pair;
  /* A direct queue's own: */
  struct ibv_td *thread_domain;
  struct ibv_pd *parent_domain;
  struct ibv_cq *completions;
  char *memory;
  size_t bytes_left;
};

/* libmlx5 takes a direct queue's rings and records from here, and does not clear them. */
static void *carve(struct ibv_pd *domain, void *data, size_t bytes, size_t alignment,
                   uint64_t type) {
  (void)domain;
  (void)type;
  struct rsm_nic_queue *queue = data;
  /* A record gets a cache line of its own. */
  size_t skip = (0 - (uintptr_t)queue->memory) % (alignment < 128 ? 128 : alignment);
  if (skip + bytes > queue->bytes_left) {
    errno = ENOMEM;
    return NULL;
  }
  char *start = queue->memory + skip;
  queue->memory = start + bytes;
  queue->bytes_left -= skip + bytes;
  return memset(start, 0, bytes);
}

static void leave_carved(struct ibv_pd *domain, void *data, void *memory, uint64_t type) {
  (void)domain;
  (void)data;
  (void)memory;
  (void)type;
}

static rsm_status find_parts(const struct rsm_nic_queue *queue, uint32_t depth,
                             struct rsm_gda_queue_parts *parts) {
  struct mlx5dv_qp pair = {0};
  struct mlx5dv_cq completions = {0};
  struct mlx5dv_obj objects = {.qp = {queue->pair, &pair},
                               .cq = {queue->completions, &completions}};
  if ((errno = mlx5dv_init_obj(&objects, MLX5DV_OBJ_QP | MLX5DV_OBJ_CQ)) != 0)
    return rsm_verbs_failed(queue->nic_name, "mlx5dv_init_obj");
  errno = ENOTSUP;
  if (completions.cqe_size != sizeof *parts->completions)
    return rsm_verbs_failed(queue->nic_name,
                            "getting completions of 64 bytes (unset MLX5_CQE_SIZE)");
  if (pair.sq.stride != RSM_GDA_BLOCK_BYTES || pair.sq.wqe_cnt != depth ||
      completions.cqe_cnt <= depth)
    return rsm_verbs_failed(queue->nic_name, "getting rings of the size asked for");
  *parts = (struct rsm_gda_queue_parts){.ring = {pair.sq.buf, depth, queue->pair->qp_num},
                                        .posted_record = &pair.dbrec[MLX5_SND_DBR],
                                        .doorbell = pair.bf.reg,
                                        .doorbell_stride = pair.bf.size,
                                        .completions = completions.buf,
                                        .completion_slots = completions.cqe_cnt,
                                        .consumed_record = &completions.dbrec[0]};
  return RSM_OK;
}

rsm_status rsm_verbs_create_direct_queue(struct rsm_nic *nic, struct rsm_nic_queue **result,
                                         uint32_t depth, char *memory,
                                         struct rsm_gda_queue_parts *parts) {
  struct rsm_nic_queue *queue = *result = calloc(1, sizeof *queue);
  if (!queue)
    return rsm_verbs_failed(nic->name, "calloc");
  queue->nic_name = nic->name;
  queue->memory = memory;
  queue->bytes_left = rsm_nic_queue_bytes(depth);

  /* A thread domain gives the queue a doorbell that no other shares. */
  if (!(queue->thread_domain = ibv_alloc_td(nic->context, &(struct ibv_td_init_attr){0})))
    return rsm_verbs_failed(queue->nic_name, "ibv_alloc_td");
  struct ibv_parent_domain_init_attr parent = {.pd = nic->domain,
                                               .td = queue->thread_domain,
                                               .comp_mask = IBV_PARENT_DOMAIN_INIT_ATTR_ALLOCATORS |
                                                            IBV_PARENT_DOMAIN_INIT_ATTR_PD_CONTEXT,
                                               .alloc = carve,
                                               .free = leave_carved,
                                               .pd_context = queue};
  if (!(queue->parent_domain = ibv_alloc_parent_domain(nic->context, &parent)))
    return rsm_verbs_failed(queue->nic_name, "ibv_alloc_parent_domain");

  struct ibv_cq_init_attr_ex completions = {
      .cqe = depth, .comp_mask = IBV_CQ_INIT_ATTR_MASK_PD, .parent_domain = queue->parent_domain};
  struct ibv_cq_ex *extended = ibv_create_cq_ex(nic->context, &completions);
  if (!extended)
    return rsm_verbs_failed(queue->nic_name, "ibv_create_cq_ex");
  queue->completions = ibv_cq_ex_to_cq(extended);

  /* With only these operations and no inline data, libmlx5 allots one block to a request. */
  struct ibv_qp_init_attr_ex pair = {
      .send_cq = queue->completions,
      .recv_cq = queue->completions,
      .cap = {.max_send_wr = depth, .max_send_sge = 1},
      .qp_type = IBV_QPT_RC,
      .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
      .pd = queue->parent_domain,
      .send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE | IBV_QP_EX_WITH_RDMA_READ |
                        IBV_QP_EX_WITH_ATOMIC_CMP_AND_SWP | IBV_QP_EX_WITH_ATOMIC_FETCH_AND_ADD};
  /* Otherwise a small result could arrive inside its completion. */
  struct mlx5dv_qp_init_attr mlx5 = {.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS,
                                     .create_flags = MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE};
  if (!(queue->pair = mlx5dv_create_qp(nic->context, &pair, &mlx5)))
    return rsm_verbs_failed(queue->nic_name, "mlx5dv_create_qp");
  return find_parts(queue, depth, parts);
}

rsm_status rsm_verbs_create_driver_queue(struct rsm_nic *nic, struct rsm_nic_queue **result) {
  struct rsm_nic_queue *queue = *result = calloc(1, sizeof *queue);
  if (!queue)
    return rsm_verbs_failed(nic->name, "calloc");
  queue->nic_name = nic->name;
  /* libmlx5 sizes the ring for the longest request that it could build. Room for inline data makes
   * that two blocks, as the longest atomic needs. */
  struct ibv_qp_init_attr_ex pair = {
      .send_cq = nic->driver_completions,
      .recv_cq = nic->driver_completions,
      .cap = {.max_send_wr = RSM_NIC_DRIVER_DEPTH,
              .max_send_sge = 1,
              .max_inline_data = RSM_GDA_BLOCK_BYTES},
      .qp_type = IBV_QPT_RC,
      .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
      .pd = nic->domain,
      .send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE | IBV_QP_EX_WITH_RDMA_READ};
  struct mlx5dv_qp_init_attr mlx5 = {.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS |
                                                  MLX5DV_QP_INIT_ATTR_MASK_SEND_OPS_FLAGS,
                                     .create_flags = MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE,
                                     .send_ops_flags = MLX5DV_QP_EX_WITH_RAW_WQE};
  return (queue->pair = mlx5dv_create_qp(nic->context, &pair, &mlx5))
             ? RSM_OK
             : rsm_verbs_failed(nic->name, "mlx5dv_create_qp");
}

uint32_t rsm_verbs_queue_number(const struct rsm_nic_queue *queue) { return queue->pair->qp_num; }

static uint8_t smaller(uint8_t one, uint8_t other) { return one < other ? one : other; }

static struct ibv_ah_attr path_of(const struct rsm_nic_route *route) {
  enum { SUBNET_BYTES = 8, MOST_HOPS = 255 };
  const struct rsm_nic_address *from = &route->from->address;
  struct ibv_ah_attr path = {.dlid = route->to->lid, .port_num = (uint8_t)route->from->number};
  if (from->needs_gid || route->to->needs_gid ||
      memcmp(from->gid, route->to->gid, SUBNET_BYTES) != 0) {
    path.is_global = 1;
    path.grh = (struct ibv_global_route){.sgid_index = (uint8_t)route->gid_index,
                                         .hop_limit = MOST_HOPS,
                                         .traffic_class = (uint8_t)route->traffic_class};
    memcpy(path.grh.dgid.raw, route->to->gid, sizeof route->to->gid);
  }
  return path;
}

rsm_status rsm_verbs_connect_queue(struct rsm_nic_queue *queue, const struct rsm_nic_route *route,
                                   uint32_t peer_number) {
  const struct rsm_nic_port *from = route->from;
  struct ibv_qp_attr state = {.qp_state = IBV_QPS_INIT,
                              .port_num = (uint8_t)from->number,
                              .qp_access_flags = IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ |
                                                 IBV_ACCESS_REMOTE_ATOMIC};
  if ((errno = ibv_modify_qp(queue->pair, &state,
                             IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS)))
    return rsm_verbs_failed(queue->nic_name, "ibv_modify_qp to INIT");

  state = (struct ibv_qp_attr){.qp_state = IBV_QPS_RTR,
                               .path_mtu = smaller(from->address.mtu, route->to->mtu),
                               .dest_qp_num = peer_number,
                               .ah_attr = path_of(route),
                               .max_dest_rd_atomic = from->address.incoming_reads,
                               .min_rnr_timer = 12};
  if ((errno = ibv_modify_qp(queue->pair, &state,
                             IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN |
                                 IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER)))
    return rsm_verbs_failed(queue->nic_name, "ibv_modify_qp to RTR");

  /* A packet is sent 8 times, 4.096 us * 2^17 apart: a silent peer is given up after about 4 s. */
  state = (struct ibv_qp_attr){.qp_state = IBV_QPS_RTS,
                               .timeout = 17,
                               .retry_cnt = 7,
                               .rnr_retry = 7,
                               .max_rd_atomic =
                                   smaller(from->outgoing_reads, route->to->incoming_reads)};
  if ((errno = ibv_modify_qp(queue->pair, &state,
                             IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT |
                                 IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC)))
    return rsm_verbs_failed(queue->nic_name, "ibv_modify_qp to RTS");
  return RSM_OK;
}

void rsm_verbs_destroy_queue(struct rsm_nic_queue *queue) {
  if (!queue)
    return;
  if (queue->pair)
    ibv_destroy_qp(queue->pair);
  if (queue->completions)
    ibv_destroy_cq(queue->completions);
  if (queue->parent_domain)
    ibv_dealloc_pd(queue->parent_domain);
  if (queue->thread_domain)
    ibv_dealloc_td(queue->thread_domain);
  free(queue);
}

/* libmlx5 builds no masked atomic, but posts an entry that it is given, and fills in its index. */
static rsm_status post_atomic(const struct rsm_nic_queue *queue, int pe,
                              const struct rsm_gda_request *request) {
  struct rsm_gda_segment entry[2 * RSM_GDA_BLOCK_BYTES / sizeof(struct rsm_gda_segment)];
  rsm_gda_write_entry((struct rsm_gda_ring){entry, 2, queue->pair->qp_num}, 0, RSM_GDA_SIGNALLED,
                      request);
  struct ibv_qp_ex *extended = ibv_qp_to_qp_ex(queue->pair);
  ibv_wr_start(extended);
  extended->wr_id = (uint64_t)pe;
  mlx5dv_wr_raw_wqe(mlx5dv_qp_ex_from_ibv_qp_ex(extended), entry);
  return (errno = ibv_wr_complete(extended)) ? rsm_verbs_failed(queue->nic_name, "ibv_wr_complete")
                                             : RSM_OK;
}

rsm_status rsm_verbs_post(struct rsm_nic_queue *queue, int pe,
                          const struct rsm_gda_request *request) {
  if (request->operation < RSM_GDA_READ)
    return post_atomic(queue, pe, request);
  struct ibv_sge local = {request->local, request->bytes, request->local_key};
  struct ibv_send_wr work = {.wr_id = (uint64_t)pe,
                             .sg_list = &local,
                             .num_sge = request->bytes > 0,
                             .opcode = request->operation == RSM_GDA_READ ? IBV_WR_RDMA_READ
                                                                          : IBV_WR_RDMA_WRITE,
                             .send_flags = IBV_SEND_SIGNALED,
                             .wr.rdma = {request->remote, request->remote_key}};
  struct ibv_send_wr *refused;
  return (errno = ibv_post_send(queue->pair, &work, &refused))
             ? rsm_verbs_failed(queue->nic_name, "ibv_post_send")
             : RSM_OK;
}

int rsm_verbs_poll(struct rsm_nic *nic, struct rsm_nic_failure *failure) {
  /* Back from libmlx5's translation, so that kernels' errors and the host's share their words. */
  static const uint8_t syndromes[] = {
      [IBV_WC_LOC_LEN_ERR] = MLX5_CQE_SYNDROME_LOCAL_LENGTH_ERR,
      [IBV_WC_LOC_QP_OP_ERR] = MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR,
      [IBV_WC_LOC_PROT_ERR] = MLX5_CQE_SYNDROME_LOCAL_PROT_ERR,
      [IBV_WC_WR_FLUSH_ERR] = MLX5_CQE_SYNDROME_WR_FLUSH_ERR,
      [IBV_WC_MW_BIND_ERR] = MLX5_CQE_SYNDROME_MW_BIND_ERR,
      [IBV_WC_BAD_RESP_ERR] = MLX5_CQE_SYNDROME_BAD_RESP_ERR,
      [IBV_WC_LOC_ACCESS_ERR] = MLX5_CQE_SYNDROME_LOCAL_ACCESS_ERR,
      [IBV_WC_REM_INV_REQ_ERR] = MLX5_CQE_SYNDROME_REMOTE_INVAL_REQ_ERR,
      [IBV_WC_REM_ACCESS_ERR] = MLX5_CQE_SYNDROME_REMOTE_ACCESS_ERR,
      [IBV_WC_REM_OP_ERR] = MLX5_CQE_SYNDROME_REMOTE_OP_ERR,
      [IBV_WC_RETRY_EXC_ERR] = MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR,
      [IBV_WC_RNR_RETRY_EXC_ERR] = MLX5_CQE_SYNDROME_RNR_RETRY_EXC_ERR,
      [IBV_WC_REM_ABORT_ERR] = MLX5_CQE_SYNDROME_REMOTE_ABORTED_ERR};
  struct ibv_wc done = {.status = IBV_WC_GENERAL_ERR};
  int count = ibv_poll_cq(nic->driver_completions, 1, &done);
  if (count == 0)
    return RSM_GDA_PENDING;
  if (count > 0 && done.status == IBV_WC_SUCCESS)
    return RSM_GDA_SUCCEEDED;
  *failure = (struct rsm_nic_failure){(int)done.wr_id,
                                      done.status < sizeof syndromes ? syndromes[done.status] : 0,
                                      done.vendor_err};
  return RSM_GDA_FAILED;
}
