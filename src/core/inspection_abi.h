/* What ROCSHMEM_CHECK and ROCSHMEM_STATS keep, for the host and for kernels. Either one makes a
 * job inspected: each call then takes a detour that checks it, or counts it, or both. */
#pragma once

#include <rocshmem/detail/core/report_abi.h>

/* X(enumerator, name). The first four have a peer, and the collectives come last. */
#define RSM_OPERATIONS(X)                    \
  X(RSM_OP_PUT, "put")                       \
  X(RSM_OP_GET, "get")                       \
  X(RSM_OP_ATOMIC, "atomic")                 \
  X(RSM_OP_SIGNAL, "signal")                 \
  X(RSM_OP_FENCE, "fence")                   \
  X(RSM_OP_QUIET, "quiet")                   \
  X(RSM_OP_WAIT, "wait")                     \
  X(RSM_OP_TEST, "test")                     \
  X(RSM_OP_LOCK, "lock")                     \
  X(RSM_OP_BARRIER, "barrier")               \
  X(RSM_OP_BROADCAST, "broadcast")           \
  X(RSM_OP_FCOLLECT, "fcollect")             \
  X(RSM_OP_ALLTOALL, "alltoall")             \
  X(RSM_OP_ALLTOALLV, "alltoallv")           \
  X(RSM_OP_REDUCE, "reduce")                 \
  X(RSM_OP_REDUCE_SCATTER, "reduce_scatter") \
  X(RSM_OP_ROOTED_REDUCE, "rooted_reduce")

#define RSM_ENUMERATOR(enumerator, name) enumerator,
enum rsm_operation { RSM_OPERATIONS(RSM_ENUMERATOR) RSM_OPERATION_COUNT };
#undef RSM_ENUMERATOR

enum { RSM_OPERATIONS_WITH_PEER = RSM_OP_SIGNAL + 1 };

enum rsm_origin { RSM_FROM_KERNEL, RSM_FROM_STREAM, RSM_FROM_HOST, RSM_ORIGINS };

struct rsm_tally {
  uint64_t calls, bytes;
  uint64_t waited; /* ticks of the device's clock, or the host's microseconds */
};

/* A table of tallies has these rows, each with a column for every origin. */
RSM_SHARED unsigned rsm_tally_row(int operation, int pe) {
  return (unsigned)(operation < RSM_OPERATIONS_WITH_PEER
                        ? RSM_OPERATION_COUNT + pe * RSM_OPERATIONS_WITH_PEER + operation
                        : operation);
}

/* A live allocation, of the size that was asked for. */
struct rsm_block {
  uintptr_t start;
  size_t bytes;
};

enum { RSM_MOST_CHECKED_BLOCKS = 1 << 18 };

/* How many of the sorted `blocks` start at or below `address`. */
RSM_SHARED uint32_t rsm_blocks_up_to(const struct rsm_block *blocks, uint32_t count,
                                     uintptr_t address) {
  uint32_t low = 0;
  RSM_SHARED_NO_UNROLL
  while (low < count) {
    const uint32_t middle = (low + count) / 2;
    if (blocks[middle].start <= address)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

/* For at least one byte, which starts on the heap. */
RSM_SHARED struct rsm_problem rsm_check_blocks(const struct rsm_block *blocks, uint32_t count,
                                               uintptr_t address, size_t bytes) {
  struct rsm_problem problem = rsm_describe(RSM_OUTSIDE_BLOCK, (int64_t)address, (int64_t)bytes, 0);
  const uint32_t below = rsm_blocks_up_to(blocks, count, address);
  if (below == 0)
    return problem;
  const struct rsm_block block = blocks[below - 1];
  problem.c = (int64_t)block.start;
  problem.d = (int64_t)block.bytes;
  if (bytes <= block.bytes && address - block.start <= block.bytes - bytes)
    problem.kind = RSM_NO_PROBLEM;
  return problem;
}

struct rsm_device_inspection {
  struct rsm_tally *tallies;      /* null without ROCSHMEM_STATS */
  const struct rsm_block *blocks; /* null without ROCSHMEM_CHECK */
  uint64_t listing; /* the list's version, above its length; 0 while the host changes it */
};

/* What decides a data collective's algorithm, besides its size. A stream counts as a workgroup. */
enum rsm_form { RSM_BY_WORKGROUP, RSM_BY_WAVE, RSM_BY_THREAD, RSM_OF_TILES };

/* The operation in the claim of a member that has refused its call. */
enum { RSM_OP_REFUSED = RSM_OPERATION_COUNT };

/* What a member of a collective is doing, besides the length of a block. */
struct rsm_claim {
  uint8_t operation;
  uint8_t reduction;
  uint8_t element_bytes; /* 1 also for a call that counts bytes, which fits any */
  uint8_t form;
  int32_t root;
};

/* A claim with a good root fits in these bits of a word. */
#define RSM_CLAIMED_BITS (((uint64_t)1 << 48) - 1)
