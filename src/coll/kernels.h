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
  RSM_ACROSS_HOSTS, /* no call, but the kernel for data collectives whose team spans hosts */
  RSM_REDUCE,
  RSM_REDUCE_SCATTER
};

RSM_SHARED int rsm_operation_of(int kind) {
  return kind < RSM_ACROSS_HOSTS ? RSM_OP_BARRIER + kind : RSM_OP_REDUCE + kind - RSM_REDUCE;
}

struct rsm_collective_task {
  struct rsm_kernel_call call;
  int kind;
  int root;
  int reduction;
  unsigned patient_blocks; /* that wait for the other members however long they take */
  uint64_t *team;
  void *dest;
  const void *source;
  int64_t count; /* bytes, or a reduction's elements */
  const size_t *dest_bytes, *dest_displacements, *source_bytes, *source_displacements;
};

enum { RSM_REDUCTION_CODES = RSM_REDUCTION_CODE(RSM_TYPE_COUNT, 0) };

/* Null for a reduction that this device cannot do. Other kinds ignore `reduction`. */
const void *rsm_collective_kernel(int kind, int reduction);
unsigned rsm_collective_threads(int kind);
hipError_t rsm_launch_collective(int kernel, struct rsm_collective_task task, unsigned blocks,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
