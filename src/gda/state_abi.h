/* GDA as kernels see it. All that they update atomically is here, in device memory; what the NIC
 * reads and writes is in pinned host memory. */
#pragma once

#include <rocshmem/detail/gda/mlx5/wqe_abi.h>
#include <rocshmem/detail/world/network_abi.h>

/* The parts of a queue pair that whoever bypasses the driver writes and reads. */
struct rsm_gda_queue_parts {
  struct rsm_gda_ring ring;
  uint32_t *posted_record; /* the blocks that the NIC may read */
  char *doorbell;
  uint32_t doorbell_stride; /* between its two halves, which are rung in turn */
  uint32_t completion_slots;
  struct rsm_gda_completion *completions;
  uint32_t *consumed_record; /* the completions that the NIC may overwrite */
};

/* Entries are posted in batches, and the last of each is signalled. A batch's mark is the count of
 * blocks up to that entry's first, above the count of batches in the NIC's 24 bits. So one
 * compare-swap consumes completions and frees blocks, and any thread can do it. */
enum { RSM_GDA_BATCH_BITS = 24, RSM_GDA_BATCH_MASK = (1 << RSM_GDA_BATCH_BITS) - 1 };

RSM_SHARED uint64_t rsm_gda_mark(uint64_t blocks, uint64_t batches) {
  return blocks << RSM_GDA_BATCH_BITS | (batches & RSM_GDA_BATCH_MASK);
}

RSM_SHARED bool rsm_gda_reached(uint64_t mark, uint64_t goal) {
  return (int64_t)(mark - goal) >= 0;
}

/* Blocks are counted from here, which the NIC's 16 bits cannot tell from 0. The counts then wrap at
 * every width after a moment rather than after days, and tests get there. */
#define RSM_GDA_FIRST_BLOCK (0 - (uint64_t)0x10000)

/* The queue to one peer, which all of a PE's kernels share. */
struct __attribute__((aligned(128))) rsm_gda_queue {
  struct rsm_gda_queue_parts parts;
  uint32_t *batches_record; /* for the host, which sees nothing else of this structure */
  uint64_t reserved;        /* blocks */
  uint64_t completed;       /* a mark */
  uint64_t bytes;

  /* Only the batch that starts at `published` may write these. */
  uint64_t published; /* blocks */
  uint64_t posted;    /* a mark */
  uint64_t entries, batches;
  uint32_t needs_fence; /* a read or atomic has been posted since the last fence */
};

/* Data that the NIC cannot reach passes through a page, which a wave holds for one round trip. */
enum {
  RSM_GDA_PAGES = 128,
  RSM_GDA_LANE_BYTES = 512,
  RSM_GDA_PAGE_BYTES = 64 * RSM_GDA_LANE_BYTES,
  /* After the pages comes a word for the results that no one wants. */
  RSM_GDA_DISCARD_OFFSET = RSM_GDA_PAGES * RSM_GDA_PAGE_BYTES,
};

struct rsm_gda_local_key {
  uint32_t key, is_valid;
};

struct rsm_gda_remote_key {
  uint64_t address;
  uint32_t key;
};

struct rsm_gda_state {
  struct rsm_gda_queue *queues;                 /* by PE */
  const struct rsm_gda_local_key *local_keys;   /* by region */
  const struct rsm_gda_remote_key *remote_keys; /* by region, and then PE */
  char *staging;
  uint32_t staging_key;
  uint32_t n_pes;
  uint32_t largest_message;
  uint32_t page_is_taken[RSM_GDA_PAGES];
};

/* Aims `request` at a far address on `pe`. */
RSM_SHARED void rsm_gda_aim(struct rsm_gda_request *request, const struct rsm_gda_remote_key *keys,
                            uint32_t n_pes, uint64_t far, int pe) {
  const struct rsm_gda_remote_key *copy = &keys[rsm_unmapped_region(far) * n_pes + (size_t)pe];
  request->remote = copy->address + rsm_unmapped_offset(far);
  request->remote_key = copy->key;
}
