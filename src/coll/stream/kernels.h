/* The kernels behind the stream collectives. Each makes the device call with its whole grid. */
#pragma once

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum rsm_collective_kernel {
  RSM_NODE_KERNEL,       /* one for each operation; also a multinode barrier or alltoallv */
  RSM_MULTINODE_KERNEL,  /* for the other collectives of a team that spans nodes */
  RSM_EMPTY_CALL_KERNEL, /* It only compares the members' call signatures. */
  RSM_GATE_KERNEL,       /* It waits until `*timeline` reaches `count`; see order.h. */
};

/* The residency slots of a device; see residency.h. */
struct rsm_residency_slots {
  uint32_t *taken; /* in device memory */
  unsigned count;
};

/* A collective's arguments, for a launch or for a host call. */
struct rsm_collective_task {
  struct rsm_device_call call;
  uint64_t *timeline; /* or null; see rma/timelines.h */
  int operation;
  int root;
  int reduction;
  bool has_type;                /* Members must agree on `reduction`'s type, even for a move. */
  unsigned reserved_workgroups; /* that wait for the other members with no residency slot */
  struct rsm_residency_slots residency;
  uint64_t *team;
  void *dest;
  const void *source;
  int64_t count;      /* bytes, or a reduction's elements */
  size_t whole_bytes; /* of the block that this one is a piece of, or 0 */
  const size_t *dest_bytes, *dest_displacements, *source_bytes, *source_displacements;
};

/* Gives the size of the unit in which the task's `count` is given. */
RSM_SHARED size_t rsm_counted_bytes(const struct rsm_collective_task *task) {
  return rsm_reduces(task->operation) ? rsm_type_bytes(RSM_REDUCTION_TYPE(task->reduction)) : 1;
}

enum { RSM_REDUCTION_CODES = RSM_REDUCTION_CODE(RSM_TYPE_COUNT, 0) };

/* Gives null for a reduction that this device cannot do. */
const void *rsm_find_collective_kernel(enum rsm_collective_kernel kernel, int operation,
                                       int reduction);
unsigned rsm_collective_threads(enum rsm_collective_kernel kernel, int operation);

/* Finds this process's count of taken residency slots on the current device. */
hipError_t rsm_find_residency_slots(uint32_t **taken);

struct rsm_collective_grid {
  enum rsm_collective_kernel kernel;
  unsigned workgroups;
  bool may_start_early; /* It may be placed before its predecessor ends; see rma/kernel_call.h. */
};

hipError_t rsm_launch_collective(struct rsm_collective_task task, struct rsm_collective_grid grid,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
