/* The kernels behind the stream collectives. Each makes the device call with its whole grid. */
#pragma once

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In the order of rsm_operation. */
enum rsm_collective_kind {
  RSM_BARRIER,
  RSM_BROADCAST,
  RSM_FCOLLECT,
  RSM_ALLTOALL,
  RSM_ALLTOALLV,
  /* These three are no calls, but kernels. */
  RSM_MULTINODE, /* for data collectives whose team spans hosts */
  RSM_TURN,      /* which only compares the members' tasks */
  RSM_GATE,      /* which waits until the call's timeline reaches the task's count */
  RSM_REDUCE,
  RSM_REDUCE_SCATTER,
  RSM_ROOTED_REDUCE,
  RSM_REFUSED
};

RSM_SHARED bool rsm_reduces(int kind) { return kind >= RSM_REDUCE && kind < RSM_REFUSED; }

RSM_SHARED int rsm_operation_of(int kind) {
  return kind < RSM_MULTINODE ? RSM_OP_BARRIER + kind : RSM_OP_REDUCE + kind - RSM_REDUCE;
}

/* See residency.h. */
struct rsm_seats {
  uint32_t *taken;
  unsigned count;
};

struct rsm_collective_task {
  struct rsm_kernel_call call;
  int kind;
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
  return rsm_reduces(task->kind) ? rsm_type_bytes(RSM_REDUCTION_TYPE(task->reduction)) : 1;
}

enum { RSM_REDUCTION_CODES = RSM_REDUCTION_CODE(RSM_TYPE_COUNT, 0) };

/* Null for a reduction that this device cannot do. Other kinds ignore `reduction`. */
const void *rsm_collective_kernel(int kind, int reduction);
unsigned rsm_collective_threads(int kind);

/* The count of the seats that this process has taken on the current device. */
hipError_t rsm_find_seats(uint32_t **taken);

struct rsm_collective_grid {
  int kernel;
  unsigned blocks;
  bool may_start_early; /* false if it is too large for that, or follows no kernel */
};

hipError_t rsm_launch_collective(struct rsm_collective_task task, struct rsm_collective_grid grid,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
