/* What ROCSHMEM_CHECK and ROCSHMEM_STATS keep, for the host and for kernels. Either one makes a
 * job inspected: each call then takes a detour that checks it, or counts it, or both. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/world/world_abi.h>

enum rsm_origin { RSM_FROM_KERNEL, RSM_FROM_STREAM, RSM_FROM_HOST, RSM_ORIGINS };

struct rsm_tally {
  uint64_t calls, bytes;
  uint64_t waited; /* ticks of the device's clock, or the host's microseconds */
};

/* A table of tallies has these rows, each with a column for every origin. */
RSM_SHARED unsigned rsm_tally_row(int operation, int pe) {
  return (unsigned)(operation < RSM_OPERATIONS_WITH_PEER
                        ? RSM_COUNTED_OPERATIONS + pe * RSM_OPERATIONS_WITH_PEER + operation
                        : operation);
}

/* A live allocation, of the size that was asked for. */
struct rsm_allocation {
  uintptr_t start;
  size_t bytes;
};

enum { RSM_MOST_CHECKED_ALLOCATIONS = 1 << 18 };

/* How many of the sorted `blocks` start at or below `address`. */
RSM_SHARED uint32_t rsm_allocations_up_to(const struct rsm_allocation *blocks, uint32_t count,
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
RSM_SHARED struct rsm_problem rsm_check_within_allocation(const struct rsm_allocation *blocks,
                                                          uint32_t count, uintptr_t address,
                                                          size_t bytes) {
  struct rsm_problem problem =
      rsm_describe(RSM_OUTSIDE_ALLOCATION, (int64_t)address, (int64_t)bytes, 0);
  const uint32_t below = rsm_allocations_up_to(blocks, count, address);
  if (below == 0)
    return problem;
  const struct rsm_allocation block = blocks[below - 1];
  problem.values[2] = (int64_t)block.start;
  problem.values[3] = (int64_t)block.bytes;
  if (bytes <= block.bytes && address - block.start <= block.bytes - bytes)
    problem.kind = RSM_NO_PROBLEM;
  return problem;
}
