/* The kernels behind the stream collectives. Each makes the device call with its whole grid. */
#pragma once

#include <rocshmem/detail/coll/ll_plan_abi.h>

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum rsm_collective_kernel {
  RSM_NODE_KERNEL,      /* It depends on the operation; also for a multinode barrier or alltoallv */
  RSM_MULTINODE_KERNEL, /* for the other collectives of a team that spans nodes */
  RSM_NORM_KERNEL,      /* the second half of an allreduce with RMSNorm */
  RSM_COUNTS_KERNEL,    /* the first half of a packed alltoallv */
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
  const uint8_t *has_stopped; /* see rsm_stop_mark */
  uint64_t *timeline;         /* or null; see rma/timelines.h */
  int operation;
  int root;
  int reduction;
  bool has_type; /* Members must agree on `reduction`'s type, even for a move. */
  bool spans_nodes;
  bool is_light;                /* as in rsm_collective_grid */
  unsigned element_bytes;       /* rsm_counted_bytes() */
  unsigned reserved_workgroups; /* that wait for the other members with no residency slot */
  struct rsm_residency_slots residency;
  struct rsm_ll_plan plan; /* for a full slab of scratch */
  uint64_t *team;
  void *dest;
  const void *source;
  int64_t count; /* bytes, or a reduction's elements */

  /* An alltoallv. A packed one fills the dest's two arrays, and may have a status. */
  const size_t *dest_bytes, *dest_displacements, *source_bytes, *source_displacements;
  size_t capacity;
  int *status;
  bool is_packed;

  /* An allreduce with RMSNorm. In any other call `row_bytes` is 0. */
  unsigned row_bytes;
  RSM_PUBLIC(rocshmem_rmsnorm_t) norm;
};

/* Gives the size of the unit in which the task's `count` is given. */
RSM_SHARED size_t rsm_counted_bytes(const struct rsm_collective_task *task) {
  return rsm_reduces(task->operation) ? rsm_type_bytes(RSM_REDUCTION_TYPE(task->reduction)) : 1;
}

bool rsm_device_has_reduction(int code);

const void *rsm_find_collective_kernel(enum rsm_collective_kernel kernel, int operation, int type);
unsigned rsm_collective_threads(enum rsm_collective_kernel kernel, int operation);

/* Finds this process's count of taken residency slots on the current device. */
hipError_t rsm_find_residency_slots(uint32_t **taken);

/* Gives back the residency slots that the world's stopped kernels took with them. */
hipError_t rsm_return_residency_slots(struct rsm_device_world *world, hipStream_t stream);

struct rsm_collective_grid {
  enum rsm_collective_kernel kernel;
  unsigned workgroups;
  bool may_start_early; /* It may be placed before its predecessor ends; see rma/kernel_call.h. */
  bool is_light; /* The device has room for it and for its successor, however long it waits. */
};

hipError_t rsm_launch_collective(struct rsm_collective_task task, struct rsm_collective_grid grid,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
