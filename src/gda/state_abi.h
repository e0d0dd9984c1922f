/* GDA's state as kernels see it. All that they update atomically is here, in device memory. The
 * queues that the NIC accesses are in pinned host memory. send_queue.hpp has the protocol. */
#pragma once

#include <rocshmem/detail/gda/mlx5/qp_abi.h>
#include <rocshmem/detail/world/network_abi.h>

/* WQEs are posted in batches, and only the last WQE of a batch is signalled. A position names a
 * batch by its position in both queues:
 *
 *    63                                                   24 23                           0
 *   | 1 + the index of the WQEBB where its last WQE starts  | batches (and so CQEs) so far |
 *
 * One compare-swap of a position thus consumes CQEs and frees WQEBBs, and any thread can do it. */
RSM_SHARED uint64_t rsm_gda_position(uint64_t wqebbs, uint64_t batches) {
  return wqebbs << RSM_MLX5_CQ_INDEX_BITS | (batches & RSM_MLX5_CQ_INDEX_MASK);
}

RSM_SHARED bool rsm_gda_reached(uint64_t position, uint64_t goal) {
  return (int64_t)(position - goal) >= 0;
}

/* WQEBBs are counted from this value, which the NIC's 16-bit index cannot tell from 0. The counts
 * then wrap at every width within moments instead of days, so tests cover the wrap. */
#define RSM_GDA_FIRST_WQEBB (0 - (uint64_t)0x10000)

/* A PE may use several ports, its rails. Its QP number i to a peer is on rail i % RSM_GDA_RAILS at
 * both ends. A PE that has fewer ports repeats them. */
enum { RSM_GDA_RAILS = 4 };

/* One of the QPs to a peer. */
struct __attribute__((aligned(128))) rsm_gda_qp {
  struct rsm_mlx5_qp mlx5;
  uint32_t *batches_for_host; /* the batches in `rung`, in host memory; see watcher.c */
  uint64_t reserved;          /* WQEBBs */
  uint64_t completed;         /* the position of the last batch that is known to be complete */
  uint64_t bytes;             /* of puts and gets, for statistics */

  /* Only the batch that starts at `published` may write these. */
  uint64_t published; /* WQEBBs that are ready for the NIC */
  uint64_t posted;    /* the position of the last batch among them */
  uint64_t wqes, batches;
  uint32_t needs_fence; /* a read or atomic has been posted since the last fence */

  /* Only the lane that has set `ringing` may write these. */
  uint32_t ringing;
  uint64_t rung; /* the position of the last batch that the NIC has been told of */
  uint64_t doorbells;
};

/* Data that the NIC cannot reach passes through a staging page. A wave holds a page for one round
 * trip, and each of its lanes has a part of it. */
enum {
  RSM_GDA_PAGES = 128,
  RSM_GDA_LANE_BYTES = 512,
  RSM_GDA_PAGE_BYTES = 64 * RSM_GDA_LANE_BYTES,
  /* After the pages comes a word for the results of atomics that do not fetch. */
  RSM_GDA_DISCARD_OFFSET = RSM_GDA_PAGES * RSM_GDA_PAGE_BYTES,
};

struct rsm_gda_lkey {
  uint32_t keys[RSM_GDA_RAILS];
  uint32_t is_valid;
};

/* Writes with a relaxed key may pass each other on the PCIe bus, which some hosts need to reach the
 * link's speed. No write with a strict key passes an earlier one of either kind. */
enum rsm_gda_ordering { RSM_GDA_STRICT, RSM_GDA_RELAXED, RSM_GDA_ORDERINGS };

/* One PE's copy of a symmetric region. */
struct rsm_gda_rkey {
  uint64_t address;
  uint32_t keys[RSM_GDA_ORDERINGS][RSM_GDA_RAILS];
};

struct rsm_gda_state {
  struct rsm_gda_qp *qps;           /* by their number, and then PE */
  const struct rsm_gda_lkey *lkeys; /* by region */
  const struct rsm_gda_rkey *rkeys; /* by region, and then PE */
  char *staging;
  uint32_t staging_lkeys[RSM_GDA_RAILS];
  uint32_t n_pes, qps_to_peer;
  uint8_t qp_of_queue[RSM_QUEUES];
  uint32_t max_message_bytes;
  uint32_t page_is_taken[RSM_GDA_PAGES];
};

/* Sets the remote side of `request` to an unmapped `address` on `pe`. */
RSM_SHARED void rsm_gda_set_target(struct rsm_gda_request *request, const struct rsm_gda_rkey *keys,
                                   uint32_t n_pes, uint64_t address, int pe, int ordering,
                                   unsigned rail) {
  const struct rsm_gda_rkey *copy = &keys[rsm_unmapped_region(address) * n_pes + (size_t)pe];
  request->remote = copy->address + rsm_unmapped_offset(address);
  request->rkey = copy->keys[ordering][rail];
}
