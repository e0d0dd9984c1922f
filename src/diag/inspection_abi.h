/* The tables of ROCSHMEM_CHECK and ROCSHMEM_STATS, for the host and for kernels. A job with either
 * variable is "inspected": each call takes a slow path that checks it, counts it, or both. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/world/world_abi.h>

enum rsm_origin { RSM_FROM_KERNEL, RSM_FROM_STREAM, RSM_FROM_HOST, RSM_ORIGINS };

struct rsm_counters {
  uint64_t calls, bytes;
  uint64_t waited; /* ticks of the device's clock, or the host's microseconds */
};

/* The row of an operation in the table of counters, which has a column for each rsm_origin. An
 * operation that has a peer gets a row for each PE. */
RSM_SHARED unsigned rsm_counters_row(int operation, int pe) {
  return (unsigned)(operation < RSM_OPERATIONS_WITH_PEER
                        ? RSM_COUNTED_OPERATIONS + pe * RSM_OPERATIONS_WITH_PEER + operation
                        : operation);
}

/* A live allocation, with the size that the program asked for. */
struct rsm_allocation {
  uintptr_t start;
  size_t bytes;
};

enum { RSM_MOST_CHECKED_ALLOCATIONS = 1 << 18 };

/* How many of the sorted `allocations` start at or below `address`. */
RSM_SHARED uint32_t rsm_allocations_up_to(const struct rsm_allocation *allocations, uint32_t count,
                                          uintptr_t address) {
  uint32_t low = 0;
  RSM_SHARED_NO_UNROLL
  while (low < count) {
    const uint32_t middle = (low + count) / 2;
    if (allocations[middle].start <= address)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

/* Checks that a range lies within one allocation. It must start on the heap, and not be empty. */
RSM_SHARED struct rsm_problem rsm_check_within_allocation(const struct rsm_allocation *allocations,
                                                          uint32_t count, uintptr_t address,
                                                          size_t bytes) {
  struct rsm_problem problem =
      rsm_describe(RSM_OUTSIDE_ALLOCATION, (int64_t)address, (int64_t)bytes, 0);
  const uint32_t below = rsm_allocations_up_to(allocations, count, address);
  if (below == 0)
    return problem;
  const struct rsm_allocation nearest = allocations[below - 1];
  problem.values[2] = (int64_t)nearest.start;
  problem.values[3] = (int64_t)nearest.bytes;
  if (bytes <= nearest.bytes && address - nearest.start <= nearest.bytes - bytes)
    problem.kind = RSM_NO_PROBLEM;
  return problem;
}
