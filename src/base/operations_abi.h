/* The operations of the interface, and the word that describes a collective. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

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

/* What decides a data collective's algorithm, besides its size. A stream counts as a workgroup. */
enum rsm_form { RSM_BY_WORKGROUP, RSM_BY_WAVE, RSM_BY_THREAD, RSM_OF_TILES };

/* The operation in the claim of a member that has refused its call. */
enum { RSM_OP_REFUSED = RSM_OPERATION_COUNT };

/* What a member of a collective is doing, besides the length of a block. */
struct rsm_collective_descriptor {
  uint8_t operation;
  uint8_t reduction;
  uint8_t element_bytes; /* 1 also for a call that counts bytes, which fits any */
  uint8_t form;
  int32_t root;
};

/* A claim with a good root fits in these bits of a word. */
#define RSM_SIGNATURE_BITS (((uint64_t)1 << 48) - 1)
