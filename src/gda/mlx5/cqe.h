/* How the host reads the CQEs of a QP that bypasses libmlx5, and what their syndromes mean. */
#pragma once

#include <rocshmem/detail/gda/mlx5/qp_abi.h>

#include "gda/verbs/module.h"

static inline uint32_t rsm_mlx5_consumer_index(const struct rsm_mlx5_qp *qp) {
  return rsm_mlx5_be32(__atomic_load_n(qp->cq_dbrec, __ATOMIC_ACQUIRE));
}

/* Gives the rsm_gda_outcome of the CQE at consumer index `index`, and copies its syndromes. */
static inline int rsm_mlx5_read_cqe(const struct rsm_mlx5_qp *qp, uint32_t index,
                                    struct rsm_nic_failure *failure) {
  const struct rsm_mlx5_cqe *cqe = &qp->cqes[index % qp->cqe_count];
  /* Pairs with the NIC's write of `status`, which follows the rest of the CQE and a read's data. */
  const uint32_t status = __atomic_load_n(&cqe->status, __ATOMIC_ACQUIRE);
  failure->syndrome = cqe->syndrome;
  failure->vendor_syndrome = cqe->vendor_syndrome;
  return rsm_mlx5_cqe_outcome(status, index, qp->cqe_count);
}

enum { RSM_MLX5_RETRY_EXCEEDED = 0x15 };

static inline const char *rsm_mlx5_syndrome_text(uint32_t syndrome) {
  switch (syndrome) {
  case 0x01: return "local length error: the message is longer than the port allows";
  case 0x02: return "local operation error: the NIC does not accept the WQE";
  case 0x04:
    return "local protection error: the local buffer is not registered, or was freed while in use";
  case 0x05: return "flushed: the QP had failed or been closed before this WQE";
  case 0x06: return "memory window error: a key is not valid";
  case 0x10: return "bad response: the peer's NIC sent an unexpected packet";
  case 0x11: return "local access error: the NIC cannot reach the local buffer";
  case 0x12: return "invalid request: the peer's NIC does not offer the operation at that address";
  case 0x13:
    return "remote access error: the peer's memory is not registered, or was freed while in use";
  case 0x14: return "remote operation error: the peer's NIC cannot reach that memory";
  case RSM_MLX5_RETRY_EXCEEDED:
    return "transport retries used up: the peer has ended, or there is no path to it (check the "
           "link, and on RoCE ROCSHMEM_GDA_GID_INDEX)";
  case 0x16: return "receiver-not-ready retries used up: the peer's NIC takes no requests";
  case 0x22: return "remote abort: the peer's NIC aborted the operation";
  default: return "an error that this library does not know";
  }
}
