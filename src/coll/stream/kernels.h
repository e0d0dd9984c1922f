/* The kernels behind the stream collectives. Each makes the device call with its whole grid. */
#pragma once

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum rsm_collective_kernel {
  RSM_NODE_KERNEL, /* the operation's own; it also serves a barrier or alltoallv across nodes */
  RSM_MULTINODE_KERNEL,  /* for the other collectives of a team that spans nodes */
  RSM_EMPTY_CALL_KERNEL, /* only compares the members' tasks */
  RSM_GATE_KERNEL,       /* waits until the task's timeline reaches its count */
};

/* See residency.h. */
struct rsm_seats {
  uint32_t *taken;
  unsigned count;
};

struct rsm_collective_task {
  struct rsm_device_call call;
  uint64_t *timeline; /* or null; see rma/timelines.h */
  int operation;
  int root;
  int reduction;
  bool has_type;               /* for a move: that of `reduction`, on which members must agree */
  unsigned patient_workgroups; /* that wait for the other members however long they take */
  struct rsm_seats seats;
  uint64_t *team;
  void *dest;
  const void *source;
  int64_t count;      /* bytes, or a reduction's elements */
  size_t whole_bytes; /* of the block that this one is a piece of, or 0 */
  const size_t *dest_bytes, *dest_displacements, *source_bytes, *source_displacements;
};

RSM_SHARED size_t rsm_counted_bytes(const struct rsm_collective_task *task) {
  return rsm_reduces(task->operation) ? rsm_type_bytes(RSM_REDUCTION_TYPE(task->reduction)) : 1;
}

enum { RSM_REDUCTION_CODES = RSM_REDUCTION_CODE(RSM_TYPE_COUNT, 0) };

/* Null for a reduction that this device cannot do. */
const void *rsm_find_collective_kernel(enum rsm_collective_kernel kernel, int operation,
                                       int reduction);
unsigned rsm_collective_threads(enum rsm_collective_kernel kernel, int operation);

/* The count of the seats that this process has taken on the current device. */
hipError_t rsm_find_seats(uint32_t **taken);

struct rsm_collective_grid {
  enum rsm_collective_kernel kernel;
  unsigned blocks;
  bool may_start_early; /* false if it is too large for that, or follows no kernel */
};

hipError_t rsm_launch_collective(struct rsm_collective_task task, struct rsm_collective_grid grid,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
