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

/** A context, which belongs to a team. A call that is given the context takes `pe` as a rank in
 * that team. The members of this structure are private to the library. */
typedef struct rocshmem_ctx {
  void *ctx_opaque;
  void *team_opaque;
} rocshmem_ctx_t;

/** A team. The same value serves a PE's host code and its kernels. Do not send it to another PE,
 * whose value for the team may differ. */
typedef uint64_t *rocshmem_team_t;

/** The options of a team split. They are ignored, because contexts never run out. */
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

/** Names a job that is about to start. It is plain bytes, which any means can carry to the PEs. */
using rocshmem_uniqueid_t = std::array<uint8_t, ROCSHMEM_UNIQUE_ID_BYTES>;
using rocshmem_half_t = __half;
using rocshmem_bfloat16_t = __hip_bfloat16;
/** The element types of complex reductions: C's complex types, or under nvcc, structures of the
 * same layout. */
using rocshmem_complexf_t = rocshmem_detail::platform::ComplexFloat;
using rocshmem_complexd_t = rocshmem_detail::platform::ComplexDouble;

/** The result of rocshmem_query_backend_type. */
enum class BackendType { GDA_BACKEND, RO_BACKEND, IPC_BACKEND };

/** The rocSHMEM release whose interface this library offers, such as "3.9.0". */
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

/** The argument of rocshmem_init_attr. With ROCSHMEM_INIT_WITH_UNIQUEID, fill it by calling
 * rocshmem_set_attr_uniqueid_args. With ROCSHMEM_INIT_WITH_MPI_COMM, point `mpi_comm` to an
 * MPI_Comm. */
typedef struct rocshmem_init_attr_t {
  int32_t rank;
  int32_t nranks;
  rocshmem_uniqueid_t uid;
  void *mpi_comm;
} rocshmem_init_attr_t;

/** What a failure of the job does; see rocshmem_set_failure_mode. */
typedef enum { ROCSHMEM_FAILURE_ENDS_JOB, ROCSHMEM_FAILURE_IS_RETURNED } rocshmem_failure_mode_t;

typedef enum {
  ROCSHMEM_NO_FAILURE,
  ROCSHMEM_FAILURE_LOST_PE, /**< A PE has died, or has left while another needed it. */
  ROCSHMEM_FAILURE_MISUSE,  /**< PEs disagree on a call, or a kernel has made a bad one. */
  ROCSHMEM_FAILURE_TIMEOUT, /**< A wait has passed ROCSHMEM_TIMEOUT. */
  ROCSHMEM_FAILURE_SYSTEM,  /**< The network or the operating system has failed. */
  ROCSHMEM_FAILURE_DEVICE,  /**< A call of the GPU's runtime has failed. */
  ROCSHMEM_FAILURE_ABORTED  /**< A rank has aborted a communicator. */
} rocshmem_failure_cause_t;

/** The first failure of a job, as one PE saw it. */
typedef struct rocshmem_failure_t {
  rocshmem_failure_cause_t cause;
  int pe; /**< the PE that was lost, or else the one that met the failure */
  char message[1000];
} rocshmem_failure_t;

enum ROCSHMEM_STATUS { ROCSHMEM_SUCCESS, ROCSHMEM_ERROR };

/** The operations of reductions. No call takes one: a reduction has its operation in its name. */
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

/** The 8-bit floats with 4 exponent bits. MI300 GPUs compute in the second, and others in the
 * first. */
typedef enum { ROCSHMEM_FP8_E4M3, ROCSHMEM_FP8_E4M3_FNUZ } rocshmem_fp8_format_t;

/** What rocshmem_TYPENAME_sum_reduce_rmsnorm_on_stream does after its sum. Every pointer leads to
 * device memory, and all but `weight` may be null. The first three have the call's element type. */
typedef struct {
  const void *residual; /**< rows x hidden, to add to the sum */
  void
      *residual_out; /**< rows x hidden, for the result of that; it may be `residual` or `source` */
  const void *weight; /**< hidden */
  float epsilon;
  /** rows x hidden bytes, for dest / scale. Values round to nearest, and saturate. The scale is 1,
   * unless one of the last two fields is given. */
  void *fp8;
  rocshmem_fp8_format_t fp8_format;
  const float *fp8_scale; /**< one scale for all rows */
  float *fp8_row_scales; /**< The call stores a scale for each row here, which just fits the row. */
} rocshmem_rmsnorm_t;

/** The `sig_op` of a put with a signal. */
enum ROCSHMEM_SIGNAL_OPS { ROCSHMEM_SIGNAL_SET, ROCSHMEM_SIGNAL_ADD };

/** The `cmp` of a wait or a test. The word in memory is on the left of the comparison. */
enum rocshmem_cmps {
  ROCSHMEM_CMP_EQ,
  ROCSHMEM_CMP_NE,
  ROCSHMEM_CMP_GT,
  ROCSHMEM_CMP_GE,
  ROCSHMEM_CMP_LT,
  ROCSHMEM_CMP_LE
};

/** The results of rocshmem_query_thread. */
enum rocshmem_thread_ops {
  ROCSHMEM_THREAD_SINGLE,
  ROCSHMEM_THREAD_FUNNELED,
  ROCSHMEM_THREAD_WG_FUNNELED,
  ROCSHMEM_THREAD_SERIALIZED,
  ROCSHMEM_THREAD_MULTIPLE,
};

/** The `config_mask` of a team split, which is ignored. */
enum rocshmem_team_configs { ROCSHMEM_TEAM_DEFAULT_CONFIGS, ROCSHMEM_TEAM_NUM_CONTEXTS };

/* The `options` of context creation. Any value is accepted, and none has an effect. */
RSM_CONSTANT(int, ROCSHMEM_CTX_ZERO, 0);
RSM_CONSTANT(int, ROCSHMEM_CTX_NOSTORE, 1);
RSM_CONSTANT(int, ROCSHMEM_CTX_SERIALIZED, 2);
RSM_CONSTANT(int, ROCSHMEM_CTX_WG_PRIVATE, 4);
RSM_CONSTANT(int, ROCSHMEM_CTX_SHARED, 8);

/* The `flags` of rocshmem_init_attr. */
RSM_CONSTANT(unsigned, ROCSHMEM_INIT_WITH_MPI_COMM, 0);
RSM_CONSTANT(unsigned, ROCSHMEM_INIT_WITH_UNIQUEID, 1);

/* The lengths and initial value of OpenSHMEM's work arrays, such as `p_sync`. Programs may allocate
 * such arrays, but this library never touches them. */
RSM_CONSTANT(size_t, ROCSHMEM_BARRIER_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_REDUCE_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_BCAST_SYNC_SIZE, 256);
RSM_CONSTANT(size_t, ROCSHMEM_ALLTOALL_SYNC_SIZE, 513);
RSM_CONSTANT(size_t, ROCSHMEM_FCOLLECT_SYNC_SIZE, 513);
RSM_CONSTANT(size_t, ROCSHMEM_REDUCE_MIN_WRKDATA_SIZE, 1024);
RSM_CONSTANT(size_t, ROCSHMEM_SYNC_VALUE, 0);

/* rocSHMEM keeps an element type in the top byte of a tile call's `flags`. Only the bitcode's
 * reductions read that byte. The C++ calls take the type from the tensor. */
enum ROCSHMEM_TILE_ELEMENT_TYPE {
  ROCSHMEM_TILE_ELEMENT_UNKNOWN,
  ROCSHMEM_TILE_ELEMENT_INT8,
  ROCSHMEM_TILE_ELEMENT_INT16,
  ROCSHMEM_TILE_ELEMENT_INT32,
  ROCSHMEM_TILE_ELEMENT_INT64,
  ROCSHMEM_TILE_ELEMENT_UINT8,
  ROCSHMEM_TILE_ELEMENT_UINT16,
  ROCSHMEM_TILE_ELEMENT_UINT32,
  ROCSHMEM_TILE_ELEMENT_UINT64,
  ROCSHMEM_TILE_ELEMENT_FLOAT,
  ROCSHMEM_TILE_ELEMENT_DOUBLE,
  ROCSHMEM_TILE_ELEMENT_SHORT,
  ROCSHMEM_TILE_ELEMENT_INT,
  ROCSHMEM_TILE_ELEMENT_LONG,
  ROCSHMEM_TILE_ELEMENT_LONGLONG,
  ROCSHMEM_TILE_ELEMENT_USHORT,
  ROCSHMEM_TILE_ELEMENT_UINT,
  ROCSHMEM_TILE_ELEMENT_ULONG,
  ROCSHMEM_TILE_ELEMENT_ULONGLONG
};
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
