/* The memory of an mlx5 queue pair (QP) and of its completion queue (CQ), for code that bypasses
 * libmlx5.
 *
 *   sq         the send queue: a ring of WQEs (see wqe_abi.h)
 *   sq_dbrec   doorbell record with the producer index: WQEBBs posted, 16 bits
 *   doorbell   a NIC register that takes the last WQE's first 8 bytes in one store
 *   cqes       the CQ: a ring of completion queue entries (CQEs)
 *   cq_dbrec   doorbell record with the consumer index: CQEs read, 24 bits
 *
 * To post, write the WQEs, then sq_dbrec, and then the doorbell, with a release fence
 * between the steps. The NIC writes a CQE for each signalled WQE and for each that fails, in the
 * order of posting. */
#pragma once

#include <rocshmem/detail/gda/mlx5/wqe_abi.h>

enum { RSM_MLX5_CQ_INDEX_BITS = 24, RSM_MLX5_CQ_INDEX_MASK = (1 << RSM_MLX5_CQ_INDEX_BITS) - 1 };

struct rsm_mlx5_cqe {
  uint8_t unused[54];
  uint8_t vendor_syndrome, syndrome;
  uint32_t qp_number;
  uint32_t
      status; /* The NIC writes this last: the WQE counter, the CQE's type and the owner bit. */
};

struct rsm_mlx5_qp {
  struct rsm_mlx5_sq sq;
  uint32_t *sq_dbrec;
  char *doorbell;
  uint32_t doorbell_stride; /* between the two halves of the register */
  uint32_t cqe_count;       /* a power of two */
  struct rsm_mlx5_cqe *cqes;
  uint32_t *cq_dbrec;
};

/* The values of the two doorbell records. */
RSM_SHARED uint32_t rsm_mlx5_sq_record(uint64_t wqebbs) { return rsm_mlx5_be32(wqebbs & 0xffff); }

RSM_SHARED uint32_t rsm_mlx5_cq_record(uint64_t cqes) {
  return rsm_mlx5_be32(cqes & RSM_MLX5_CQ_INDEX_MASK);
}

/* Where to ring after `earlier` rings. The halves of the register take turns. */
RSM_SHARED uint64_t *rsm_mlx5_doorbell(const struct rsm_mlx5_qp *qp, uint64_t earlier) {
  return (uint64_t *)(qp->doorbell + earlier % 2 * qp->doorbell_stride);
}

enum rsm_gda_outcome { RSM_GDA_PENDING, RSM_GDA_SUCCEEDED, RSM_GDA_FAILED };

/* The outcome in the `status` of the CQE at consumer index `index`. Type 15 is a slot that was
 * never written, and the owner bit flips on each lap of the ring. */
RSM_SHARED int rsm_mlx5_cqe_outcome(uint32_t status, uint32_t index, uint32_t cqe_count) {
  const uint32_t type = status >> 28;
  if (type == 15 || (status >> 24 & 1) != ((index & cqe_count) != 0))
    return RSM_GDA_PENDING;
  return type == 0 ? RSM_GDA_SUCCEEDED : RSM_GDA_FAILED;
}

/* How many WQEBBs a CQE frees beyond the first `freed`. Its WQE counter holds the low 16 bits of
 * the index of the WQE's first WQEBB, so a second WQEBB is freed only by the next CQE. */
RSM_SHARED uint16_t rsm_mlx5_cqe_frees(uint32_t status, uint64_t freed) {
  return (uint16_t)((rsm_mlx5_be32(status) >> 16) + 1 - freed);
}
