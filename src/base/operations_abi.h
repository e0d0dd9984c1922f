/* The codes of the interface's operations, and the descriptor of a collective. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>
#include <rocshmem/rocshmem_types.h>

/* Every operation, for statistics, kernels' tasks, signatures and the host's control messages.
 * X(enumerator, its name in messages, the arguments that a host call's members must agree on).
 *
 * The order matters. The first four have a peer, and the data collectives end with the reductions.
 * ROCSHMEM_STATS counts those before RSM_OP_REFUSED, which stands for a collective whose arguments
 * were bad. */
#define RSM_OPERATIONS(X)                                                          \
  X(RSM_OP_PUT, "put", "")                                                         \
  X(RSM_OP_GET, "get", "")                                                         \
  X(RSM_OP_ATOMIC, "atomic", "")                                                   \
  X(RSM_OP_SIGNAL, "signal", "")                                                   \
  X(RSM_OP_FENCE, "fence", "")                                                     \
  X(RSM_OP_QUIET, "quiet", "")                                                     \
  X(RSM_OP_WAIT, "wait", "")                                                       \
  X(RSM_OP_TEST, "test", "")                                                       \
  X(RSM_OP_LOCK, "lock", "")                                                       \
  X(RSM_OP_BARRIER, "barrier", "")                                                 \
  X(RSM_OP_BROADCAST, "broadcast", "count,element size,root")                      \
  X(RSM_OP_ALLGATHER, "fcollect", "")                                              \
  X(RSM_OP_ALLTOALL, "alltoall", "")                                               \
  X(RSM_OP_ALLTOALLV, "alltoallv", "")                                             \
  X(RSM_OP_ALLREDUCE, "reduce", "")                                                \
  X(RSM_OP_REDUCE_SCATTER, "reduce_scatter", "")                                   \
  X(RSM_OP_REDUCE, "rooted_reduce", "")                                            \
  X(RSM_OP_REFUSED, "a refused call", "")                                          \
  X(RSM_OP_GATHER, "gather", "")                                                   \
  X(RSM_OP_SCATTER, "scatter", "")                                                 \
  X(RSM_OP_READ_CLOCK, "reading the clock", "")                                    \
  X(RSM_OP_INIT, "rocshmem_init", "")                                              \
  X(RSM_OP_FINALIZE, "rocshmem_finalize", "")                                      \
  X(RSM_OP_INNER_FINALIZE, "the rocshmem_finalize of a nested init", "depth")      \
  X(RSM_OP_ALLOCATE, "an allocation", "size,alignment")                            \
  X(RSM_OP_FREE, "rocshmem_free", "heap offset")                                   \
  X(RSM_OP_REGISTER, "rocshmem_buffer_register_symmetric", "length")               \
  X(RSM_OP_UNREGISTER, "rocshmem_buffer_unregister_symmetric", "registration")     \
  X(RSM_OP_SPLIT, "a team split", "first world PE,world stride,size")              \
  X(RSM_OP_SPLIT_2D, "rocshmem_team_split_2d", "xrange")                           \
  X(RSM_OP_FLAT_MAPPING, "the mapping or unmapping of a flat range", "")           \
  X(RSM_OP_SPLIT_COMMUNICATOR, "the split of a communicator", "")                  \
  X(RSM_OP_MAKE_HANDLE, "a WholeMemory allocation", "")                            \
  X(RSM_OP_FREE_HANDLE, "a WholeMemory free", "")                                  \
  X(RSM_OP_GATHER_ROWS, "wholememory_gather", "")                                  \
  X(RSM_OP_SCATTER_ROWS, "wholememory_scatter", "")                                \
  X(RSM_OP_PLACE_ALLOCATE, "rocshmem_place_allocate_nd", "")                       \
  X(RSM_OP_PLACE_DEALLOCATE, "rocshmem_place_deallocate", "")                      \
  X(RSM_OP_GPUCOMM, "a large gpucomm call", "operation,block size,reduction,root") \
  X(RSM_OP_LAUNCH, "rocshmem_collective_launch", "")                               \
  X(RSM_OP_VOTE, "a binding's free or new table", "heap offset")

#define RSM_ENUMERATOR(enumerator, name, arguments) enumerator,
enum rsm_operation { RSM_OPERATIONS(RSM_ENUMERATOR) };
#undef RSM_ENUMERATOR

enum { RSM_OPERATIONS_WITH_PEER = RSM_OP_SIGNAL + 1, RSM_COUNTED_OPERATIONS = RSM_OP_REFUSED };

RSM_SHARED bool rsm_reduces(int operation) {
  return operation >= RSM_OP_ALLREDUCE && operation <= RSM_OP_REDUCE;
}

enum rsm_atomic {
  RSM_ATOMIC_FETCH,
  RSM_ATOMIC_SET,
  RSM_ATOMIC_SWAP,
  RSM_ATOMIC_COMPARE_SWAP,
  RSM_ATOMIC_ADD,
  RSM_ATOMIC_AND,
  RSM_ATOMIC_OR,
  RSM_ATOMIC_XOR,
};

/* A reduction's type and ROCSHMEM_OP in one number. */
#define RSM_REDUCTION_CODE(type, op) ((type) * 8 + (op))
#define RSM_REDUCTION_TYPE(code) ((code) / 8)
#define RSM_REDUCTION_OP(code) ((code) % 8)

/* In a signature, the operation RSM_VARIANT stands for a reduction that only communicators have.
 * The bits of the root from RSM_VARIANT_SHIFT on then hold a ROCSHMEM_OP up to the product, or one
 * of the next two, and perhaps RSM_WITH_BIAS. */
enum { RSM_VARIANT = 7, RSM_VARIANT_SHIFT = 12 };
enum { RSM_AVERAGE = 4, RSM_SCALED_SUM, RSM_WITH_BIAS = 8 };

#define RSM_IS_MIN_OR_MAX(op) \
  ((int)(op) == RSM_PUBLIC(ROCSHMEM_MIN) || (int)(op) == RSM_PUBLIC(ROCSHMEM_MAX))

/* Only min and max tell signed integers from unsigned, so the other operations share one code. */
#define RSM_CANONICAL_REDUCTION(type, op) \
  RSM_REDUCTION_CODE(                     \
      (int)(type) > RSM_U64 || RSM_IS_MIN_OR_MAX(op) ? (int)(type) : (int)(type) | 1, (int)(op))

/* Who makes a data collective, or that it moves tiles. With the size, this selects the protocol. A
 * stream call counts as a workgroup's. */
enum rsm_form { RSM_BY_WORKGROUP, RSM_BY_WAVE, RSM_BY_THREAD, RSM_OF_TILES };

/* Says which collective a member is in. With the length of a block it makes the call signature; see
 * coll/signature.hpp. */
struct rsm_collective_descriptor {
  uint8_t operation;
  uint8_t reduction;     /* an RSM_REDUCTION_CODE */
  uint8_t element_bytes; /* 1 also for a call that counts bytes, which matches any element size */
  uint8_t form;
  int32_t root; /* or, in an allreduce with RMSNorm, a row's length in RSM_ROW_UNIT_BYTES */
};

enum { RSM_ROW_UNIT_BYTES = 16 };

/* A descriptor with a valid root fits in these bits of a word, and so does a block's length. */
#define RSM_SIGNATURE_BITS (((uint64_t)1 << 48) - 1)
