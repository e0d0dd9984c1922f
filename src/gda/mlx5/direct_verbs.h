/* The verbs module's use of mlx5dv, the "direct verbs" of libmlx5. No other code includes it. */
#pragma once

#include <assert.h>
#include <errno.h>
#include <infiniband/mlx5dv.h>
#include <rocshmem/detail/gda/mlx5/qp_abi.h>

/* Kernels cannot include rdma-core's headers, so these assert that our copies match them. */
#define SAME(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours " is not " #theirs)
SAME(RSM_MLX5_WQEBB_BYTES, MLX5_SEND_WQE_BB);
SAME(RSM_MLX5_SIGNALLED, MLX5_WQE_CTRL_CQ_UPDATE);
SAME(RSM_MLX5_FENCED, MLX5_WQE_CTRL_FENCE);
SAME(RSM_MLX5_ATOMIC_MASKED_CS, MLX5_OPCODE_ATOMIC_MASKED_CS);
SAME(RSM_MLX5_ATOMIC_MASKED_FA, MLX5_OPCODE_ATOMIC_MASKED_FA);
SAME(sizeof(struct rsm_mlx5_cqe), sizeof(struct mlx5_cqe64));
SAME(offsetof(struct rsm_mlx5_cqe, syndrome), offsetof(struct mlx5_err_cqe, syndrome));
SAME(offsetof(struct rsm_mlx5_cqe, status), offsetof(struct mlx5_cqe64, wqe_counter));

static inline bool rsm_mlx5_is_supported(struct ibv_device *nic) {
  return mlx5dv_is_supported(nic);
}

/* Creates a QP that takes `raw_wqes` if asked, or gives null with errno set. Scatter to CQE is off,
 * or a small result could arrive inside its CQE and not at its address. */
static inline struct ibv_qp *rsm_mlx5_create_qp(struct ibv_context *context,
                                                struct ibv_qp_init_attr_ex *attributes,
                                                bool raw_wqes) {
  struct mlx5dv_qp_init_attr mlx5 = {.comp_mask =
                                         MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS |
                                         (raw_wqes ? MLX5DV_QP_INIT_ATTR_MASK_SEND_OPS_FLAGS : 0),
                                     .create_flags = MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE,
                                     .send_ops_flags = raw_wqes ? MLX5DV_QP_EX_WITH_RAW_WQE : 0};
  return mlx5dv_create_qp(context, attributes, &mlx5);
}

/* Finds the memory of a QP of `depth` WQEBBs. Gives null, or a failed step with errno set. */
static inline const char *rsm_mlx5_describe_qp(struct ibv_qp *verbs_qp, struct ibv_cq *verbs_cq,
                                               uint32_t depth, struct rsm_mlx5_qp *result) {
  struct mlx5dv_qp qp = {0};
  struct mlx5dv_cq cq = {0};
  struct mlx5dv_obj objects = {.qp = {verbs_qp, &qp}, .cq = {verbs_cq, &cq}};
  if ((errno = mlx5dv_init_obj(&objects, MLX5DV_OBJ_QP | MLX5DV_OBJ_CQ)) != 0)
    return "mlx5dv_init_obj";
  errno = ENOTSUP;
  if (cq.cqe_size != sizeof *result->cqes)
    return "getting CQEs of 64 bytes (unset MLX5_CQE_SIZE)";
  if (qp.sq.stride != RSM_MLX5_WQEBB_BYTES || qp.sq.wqe_cnt != depth || cq.cqe_cnt <= depth)
    return "getting a send queue and a CQ of the size asked for";
  *result = (struct rsm_mlx5_qp){.sq = {qp.sq.buf, depth, verbs_qp->qp_num},
                                 .sq_dbrec = &qp.dbrec[MLX5_SND_DBR],
                                 .doorbell = qp.bf.reg,
                                 .doorbell_stride = qp.bf.size,
                                 .cqes = cq.buf,
                                 .cqe_count = cq.cqe_cnt,
                                 .cq_dbrec = &cq.dbrec[0]};
  return NULL;
}

/* libmlx5 cannot build a masked atomic, but it posts a raw WQE and fills in its index. Gives 0 or
 * an errno value. */
static inline int rsm_mlx5_post_atomic(struct ibv_qp *qp, uint64_t id,
                                       const struct rsm_gda_request *request) {
  struct rsm_mlx5_segment wqe[2 * RSM_MLX5_WQEBB_BYTES / sizeof(struct rsm_mlx5_segment)];
  rsm_mlx5_write_wqe((struct rsm_mlx5_sq){wqe, 2, qp->qp_num}, 0, RSM_MLX5_SIGNALLED, request);
  struct ibv_qp_ex *extended = ibv_qp_to_qp_ex(qp);
  ibv_wr_start(extended);
  extended->wr_id = id;
  mlx5dv_wr_raw_wqe(mlx5dv_qp_ex_from_ibv_qp_ex(extended), wqe);
  return ibv_wr_complete(extended);
}

/* Undoes libmlx5's translation of a syndrome, so that the errors of host QPs and of kernel QPs get
 * the same text. */
static inline uint8_t rsm_mlx5_syndrome_of(enum ibv_wc_status status) {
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
  return status < sizeof syndromes ? syndromes[status] : 0;
}
