/* The host interface of NCCL and RCCL, for C and C++; link with -lrocshmem_nccl. The names, values
 * and layouts are theirs, so a program that was compiled with their header runs on this library
 * too. docs/nccl.md has the rules and the differences.
 *
 * A call that fails prints the cause, which ncclGetLastError also gives. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <limits.h>
#include <stddef.h>

/* From 2.28 on, programs would expect NCCL's device interface, which this library lacks. */
#define NCCL_MAJOR 2
#define NCCL_MINOR 27
#define NCCL_PATCH 7
#define NCCL_SUFFIX ""
#define NCCL_VERSION_CODE 22707
#define NCCL_VERSION(major, minor, patch) \
  ((major) * ((major) <= 2 && (minor) <= 8 ? 1000 : 10000) + (minor) * 100 + (patch))

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ncclComm *ncclComm_t;
typedef struct ncclWindow *ncclWindow_t;
#define NCCL_COMM_NULL NULL

#define NCCL_UNIQUE_ID_BYTES 128
typedef struct {
  char internal[NCCL_UNIQUE_ID_BYTES];
} ncclUniqueId;

typedef enum {
  ncclSuccess,
  ncclUnhandledCudaError,
  ncclSystemError,
  ncclInternalError,
  ncclInvalidArgument,
  ncclInvalidUsage,
  ncclRemoteError,
  ncclInProgress,
  ncclNumResults
} ncclResult_t;

/** The 8-bit floats are the OCP formats on every device. */
typedef enum {
  ncclInt8,
  ncclUint8,
  ncclInt32,
  ncclUint32,
  ncclInt64,
  ncclUint64,
  ncclFloat16,
  ncclFloat32,
  ncclFloat64,
  ncclBfloat16,
  ncclFloat8e4m3,
  ncclFloat8e5m2,
  ncclNumTypes,
  ncclChar = ncclInt8,
  ncclInt = ncclInt32,
  ncclHalf = ncclFloat16,
  ncclFloat = ncclFloat32,
  ncclDouble = ncclFloat64
} ncclDataType_t;

/** The operators that a program creates have values from ncclNumOps on. */
typedef enum {
  ncclSum,
  ncclProd,
  ncclMax,
  ncclMin,
  ncclAvg,
  ncclNumOps,
  ncclMaxRedOp = INT_MAX
} ncclRedOp_t;

typedef enum { ncclScalarDevice, ncclScalarHostImmediate } ncclScalarResidence_t;

#define NCCL_CONFIG_UNDEF_INT INT_MIN
#define NCCL_CONFIG_UNDEF_PTR NULL
#define NCCL_UNDEF_FLOAT (-1.0F)
#define NCCL_SPLIT_NOCOLOR (-1)
#define NCCL_SHRINK_DEFAULT 0
#define NCCL_SHRINK_ABORT 1
#define NCCL_REVOKE_DEFAULT 0
#define NCCL_WIN_DEFAULT 0
#define NCCL_WIN_COLL_SYMMETRIC 1
#define NCCL_WIN_REQUIRED_ALIGNMENT 4096
#define NCCL_CTA_POLICY_DEFAULT 0
#define NCCL_CTA_POLICY_EFFICIENCY 1

/** Start from NCCL_CONFIG_INITIALIZER. Only `blocking` and `maxCTAs` have an effect: the rest tune
 * parts of NCCL that this library does not have. */
typedef struct {
  size_t size;
  unsigned magic, version;
  int blocking; /**< With 0, a start and a finalize return ncclInProgress instead of waiting. */
  int cgaClusterSize, minCTAs;
  int maxCTAs; /**< the most workgroups of one call */
  const char *netName;
  int splitShare, trafficClass;
  const char *commName;
  int collnetEnable, CTAPolicy, shrinkShare, nvlsCTAs, nChannelsPerNetPeer, nvlinkCentricSched;
} ncclConfig_t;

#define NCCL_API_MAGIC 0xcafebeef
#define NCCL_CONFIG_INITIALIZER \
  {sizeof(ncclConfig_t),        \
   NCCL_API_MAGIC,              \
   NCCL_VERSION_CODE,           \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN,                     \
   NULL,                        \
   INT_MIN,                     \
   INT_MIN,                     \
   NULL,                        \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN,                     \
   INT_MIN}

typedef struct {
  size_t size;
  unsigned magic, version;
  float estimatedTime;
} ncclSimInfo_t;

#define NCCL_SIM_INFO_INITIALIZER \
  {sizeof(ncclSimInfo_t), 0x74685283, NCCL_VERSION_CODE, NCCL_UNDEF_FLOAT}

/* Starting a communicator. A rank uses the device that is current when it calls. A thread that
 * starts several ranks must do so in a group, or with `blocking` = 0. A config may be null. */

ncclResult_t ncclGetVersion(int *version);
/** Makes the id of one new communicator, which the program sends to all its ranks by any means. */
ncclResult_t ncclGetUniqueId(ncclUniqueId *id);
ncclResult_t ncclCommInitRank(ncclComm_t *comm, int nranks, ncclUniqueId id, int rank);
ncclResult_t ncclCommInitRankConfig(ncclComm_t *comm, int nranks, ncclUniqueId id, int rank,
                                    ncclConfig_t *config);
/** The same with several ids, which all ranks give in the same order. */
ncclResult_t ncclCommInitRankScalable(ncclComm_t *comm, int nranks, int rank, int count,
                                      ncclUniqueId *ids, ncclConfig_t *config);
/** Starts all ranks in this process, on `devices`, or if that is null on devices 0 to `count` - 1.
 */
ncclResult_t ncclCommInitAll(ncclComm_t *comms, int count, const int *devices);
/** Every rank calls. Those with one color get a communicator, in the order of their keys.
 * NCCL_SPLIT_NOCOLOR gives a null one. A null config stands for the parent's. */
ncclResult_t ncclCommSplit(ncclComm_t comm, int color, int key, ncclComm_t *part,
                           ncclConfig_t *config);
/** The ranks that remain call, and keep their order. The parent may have failed, and any of its
 * ranks may be dead. NCCL_SHRINK_ABORT first stops the parent's calls. */
ncclResult_t ncclCommShrink(ncclComm_t comm, int *excluded, int count, ncclComm_t *part,
                            ncclConfig_t *config, int flags);

/* Ending one. These calls are local. */

/** Waits for its queued calls. It takes no further ones. */
ncclResult_t ncclCommFinalize(ncclComm_t comm);
/** Waits for its queued calls, and frees it. */
ncclResult_t ncclCommDestroy(ncclComm_t comm);
/** Stops its calls or its start, and frees it. Any thread may call. */
ncclResult_t ncclCommAbort(ncclComm_t comm);
/** Stops its calls on every rank, but keeps it for a shrink. */
ncclResult_t ncclCommRevoke(ncclComm_t comm, int flags);

/* Errors and queries. */

const char *ncclGetErrorString(ncclResult_t result);
/** Gives why `comm` has failed, or else the process's last error. `comm` may be null. The text
 * lasts until this thread's next call of this function. */
const char *ncclGetLastError(ncclComm_t comm);
/** Gives the communicator's state. A stream also ends when a failure has stopped its calls, so
 * their results are valid only if the state is ncclSuccess afterwards. */
ncclResult_t ncclCommGetAsyncError(ncclComm_t comm, ncclResult_t *state);
ncclResult_t ncclCommCount(ncclComm_t comm, int *count);
ncclResult_t ncclCommUserRank(ncclComm_t comm, int *rank);
ncclResult_t ncclCommCuDevice(ncclComm_t comm, int *device);

/* Collectives. They return once they are on the stream, and may be captured. The buffers may be any
 * memory that the device reaches. A call is in place if the shorter buffer is the rank's own block
 * of the longer. `count` is the number of elements in one block. */

ncclResult_t ncclAllReduce(const void *source, void *dest, size_t count, ncclDataType_t type,
                           ncclRedOp_t op, ncclComm_t comm, hipStream_t stream);
/** RCCL's. It also adds `bias`, which may be `dest`, to this rank's results. */
ncclResult_t ncclAllReduceWithBias(const void *source, void *dest, size_t count,
                                   ncclDataType_t type, ncclRedOp_t op, ncclComm_t comm,
                                   hipStream_t stream, const void *bias);
ncclResult_t ncclReduce(const void *source, void *dest, size_t count, ncclDataType_t type,
                        ncclRedOp_t op, int root, ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclReduceScatter(const void *source, void *dest, size_t count, ncclDataType_t type,
                               ncclRedOp_t op, ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclBroadcast(const void *source, void *dest, size_t count, ncclDataType_t type,
                           int root, ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclBcast(void *buffer, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                       hipStream_t stream);
ncclResult_t ncclAllGather(const void *source, void *dest, size_t count, ncclDataType_t type,
                           ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclGather(const void *source, void *dest, size_t count, ncclDataType_t type, int root,
                        ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclScatter(const void *source, void *dest, size_t count, ncclDataType_t type,
                         int root, ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclAlltoAll(const void *source, void *dest, size_t count, ncclDataType_t type,
                          ncclComm_t comm, hipStream_t stream);
/** RCCL's. The arrays are in host memory, and count elements. It is a send and a receive for each
 * rank, so its buffers must not overlap. */
ncclResult_t ncclAlltoAllv(const void *source, const size_t *source_counts,
                           const size_t *source_displacements, void *dest,
                           const size_t *dest_counts, const size_t *dest_displacements,
                           ncclDataType_t type, ncclComm_t comm, hipStream_t stream);
/** RCCL's older spellings of the last two. */
ncclResult_t ncclAllToAll(const void *source, void *dest, size_t count, ncclDataType_t type,
                          ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclAllToAllv(const void *source, const size_t *source_counts,
                           const size_t *source_displacements, void *dest,
                           const size_t *dest_counts, const size_t *dest_displacements,
                           ncclDataType_t type, ncclComm_t comm, hipStream_t stream);

/* A pair's sends and receives match in order, and must have equal sizes. Each holds its stream
 * until the data has arrived. Those of one group progress independently. */

ncclResult_t ncclSend(const void *source, size_t count, ncclDataType_t type, int peer,
                      ncclComm_t comm, hipStream_t stream);
ncclResult_t ncclRecv(void *dest, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,
                      hipStream_t stream);

/* Groups belong to a thread, and nest. The outermost ncclGroupEnd enqueues the group's calls. */

ncclResult_t ncclGroupStart(void);
ncclResult_t ncclGroupEnd(void);
/** Ends the group without running its calls, and fails: this library estimates no times. */
ncclResult_t ncclGroupSimulateEnd(ncclSimInfo_t *estimate);

/** Makes a sum in which each rank first multiplies its elements by its own scalar. A host's scalar
 * is read now, and a device's when a call runs. The operator serves only this type and
 * communicator. */
ncclResult_t ncclRedOpCreatePreMulSum(ncclRedOp_t *op, void *scalar, ncclDataType_t type,
                                      ncclScalarResidence_t residence, ncclComm_t comm);
ncclResult_t ncclRedOpDestroy(ncclRedOp_t op, ncclComm_t comm);

/* Memory. All device memory is equally fast here, so a registration only checks its range. */

ncclResult_t ncclMemAlloc(void **pointer, size_t bytes);
ncclResult_t ncclMemFree(void *pointer);
ncclResult_t ncclCommRegister(ncclComm_t comm, void *buffer, size_t bytes, void **handle);
ncclResult_t ncclCommDeregister(ncclComm_t comm, void *handle);
ncclResult_t ncclCommWindowRegister(ncclComm_t comm, void *buffer, size_t bytes,
                                    ncclWindow_t *window, int flags);
ncclResult_t ncclCommWindowDeregister(ncclComm_t comm, ncclWindow_t window);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
