/* The types and constants that C and C++ share. In C++ they are in namespace rocshmem. */
#pragma once

#include <rocshmem/detail/base/pes_abi.h>
#include <rocshmem/rocshmem_config.h>

#define ROCSHMEM_UNIQUE_ID_BYTES 128

#ifdef __cplusplus
#include <array>

#define RSM_CONSTANT(T, NAME, VALUE) constexpr T NAME = VALUE
namespace rocshmem {
#else
#define RSM_CONSTANT(T, NAME, VALUE) enum { NAME = (VALUE) }
#endif

/** A domain of ordering and completion, bound to a team. Its PE numbers are that team's ranks. */
typedef struct rocshmem_ctx {
  void *ctx_opaque;
  void *team_opaque;
} rocshmem_ctx_t;

/** A team. One value serves this PE's host code and kernels; another PE's may differ. */
typedef uint64_t *rocshmem_team_t;

/** Accepted and not read: contexts never run out. */
typedef struct {
  int num_contexts;
} rocshmem_team_config_t;

#ifdef __cplusplus
RSM_SHARED bool operator==(const rocshmem_ctx &left, const rocshmem_ctx &right) {
  return left.ctx_opaque == right.ctx_opaque && left.team_opaque == right.team_opaque;
}

RSM_SHARED bool operator!=(const rocshmem_ctx &left, const rocshmem_ctx &right) {
  return !(left == right);
}

using rocshmem_uniqueid_t = std::array<uint8_t, ROCSHMEM_UNIQUE_ID_BYTES>;
using rocshmem_half_t = __half;
using rocshmem_bfloat16_t = __hip_bfloat16;
/** C's complex types, or under nvcc, structures of the same layout. */
using rocshmem_complexf_t = rocshmem_detail::platform::ComplexFloat;
using rocshmem_complexd_t = rocshmem_detail::platform::ComplexDouble;

enum class BackendType { GDA_BACKEND, RO_BACKEND, IPC_BACKEND };

constexpr char VERSION[] = ROCSHMEM_VERSION;
#else
typedef struct {
  uint8_t bytes[ROCSHMEM_UNIQUE_ID_BYTES];
} rocshmem_uniqueid_t;

typedef struct {
  uint16_t bits;
} rocshmem_half_t;

typedef struct {
  uint16_t bits;
} rocshmem_bfloat16_t;

typedef float _Complex rocshmem_complexf_t;
typedef double _Complex rocshmem_complexd_t;

typedef enum BackendType { GDA_BACKEND, RO_BACKEND, IPC_BACKEND } BackendType;

#define ROCSHMEM_TEAM_WORLD RSM_TEAM_HANDLE(RSM_WORLD_SLOT)
#define ROCSHMEM_TEAM_SHARED rocshmem_internal_shared_team
#define ROCSHMEM_TEAM_INVALID ((rocshmem_team_t)NULL)
#define ROCSHMEM_CTX_INVALID ((rocshmem_ctx_t){NULL, NULL})
#endif

/** For rocshmem_init_attr. `mpi_comm` points to an MPI_Comm. */
typedef struct rocshmem_init_attr_t {
  int32_t rank;
  int32_t nranks;
  rocshmem_uniqueid_t uid;
  void *mpi_comm;
} rocshmem_init_attr_t;

enum ROCSHMEM_STATUS { ROCSHMEM_SUCCESS, ROCSHMEM_ERROR };

enum ROCSHMEM_OP {
  ROCSHMEM_SUM,
  ROCSHMEM_MAX,
  ROCSHMEM_MIN,
  ROCSHMEM_PROD,
  ROCSHMEM_AND,
  ROCSHMEM_OR,
  ROCSHMEM_XOR,
  ROCSHMEM_REPLACE
};

enum ROCSHMEM_SIGNAL_OPS { ROCSHMEM_SIGNAL_SET, ROCSHMEM_SIGNAL_ADD };

enum rocshmem_cmps {
  ROCSHMEM_CMP_EQ,
  ROCSHMEM_CMP_NE,
  ROCSHMEM_CMP_GT,
  ROCSHMEM_CMP_GE,
  ROCSHMEM_CMP_LT,
  ROCSHMEM_CMP_LE
};

enum rocshmem_thread_ops {
  ROCSHMEM_THREAD_SINGLE,
  ROCSHMEM_THREAD_FUNNELED,
  ROCSHMEM_THREAD_WG_FUNNELED,
  ROCSHMEM_THREAD_SERIALIZED,
  ROCSHMEM_THREAD_MULTIPLE,
};

enum rocshmem_team_configs { ROCSHMEM_TEAM_DEFAULT_CONFIGS, ROCSHMEM_TEAM_NUM_CONTEXTS };

/* Context options. Any value is accepted, and none changes anything. */
RSM_CONSTANT(int, ROCSHMEM_CTX_ZERO, 0);
RSM_CONSTANT(int, ROCSHMEM_CTX_NOSTORE, 1);
RSM_CONSTANT(int, ROCSHMEM_CTX_SERIALIZED, 2);
RSM_CONSTANT(int, ROCSHMEM_CTX_WG_PRIVATE, 4);
RSM_CONSTANT(int, ROCSHMEM_CTX_SHARED, 8);

RSM_CONSTANT(unsigned, ROCSHMEM_INIT_WITH_MPI_COMM, 0);
RSM_CONSTANT(unsigned, ROCSHMEM_INIT_WITH_UNIQUEID, 1);

/* Lengths of the work arrays that older programs allocate. The library uses none of them. */
RSM_CONSTANT(size_t, ROCSHMEM_BARRIER_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_REDUCE_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_BCAST_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_ALLTOALL_SYNC_SIZE, 513);
RSM_CONSTANT(size_t, ROCSHMEM_FCOLLECT_SYNC_SIZE, 513);
RSM_CONSTANT(size_t, ROCSHMEM_REDUCE_MIN_WRKDATA_SIZE, 1024);
RSM_CONSTANT(size_t, ROCSHMEM_SYNC_VALUE, 0);

/* An element type in the top byte of a tile call's `flags` is ignored: tensors carry their own. */
enum ROCSHMEM_TILE_ELEMENT_TYPE { ROCSHMEM_TILE_ELEMENT_TYPE_UNKNOWN };
RSM_CONSTANT(int, ROCSHMEM_TILE_ELEMENT_TYPE_SHIFT, 56);
#ifdef __cplusplus
constexpr uint64_t ROCSHMEM_TILE_ELEMENT_TYPE_MASK = uint64_t{0xff}
                                                     << ROCSHMEM_TILE_ELEMENT_TYPE_SHIFT;
#else
#define ROCSHMEM_TILE_ELEMENT_TYPE_MASK (UINT64_C(0xff) << ROCSHMEM_TILE_ELEMENT_TYPE_SHIFT)
#endif

#undef RSM_CONSTANT
#ifdef __cplusplus
} // namespace rocshmem
#endif
