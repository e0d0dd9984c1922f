/* The list of the interface's functions.
 *
 * A program may link both librocshmem and the real NCCL, so librocshmem defines them under other
 * symbols. The small libraries that are built from linkage/forward.c give them their own. */
#pragma once

#include <rocshmem/nccl.h>

/* The start of NCCL's ncclCommProperties_t. Its later fields say what the device interface has. */
struct rsm_nccl_properties {
  size_t size;
  unsigned magic, version;
  int rank, ranks, device, nvml_device;
};

/* Programs that were compiled with NCCL's or RCCL's own header may also call these. */
#pragma GCC visibility push(default)
ncclResult_t ncclCommQueryProperties(ncclComm_t comm, struct rsm_nccl_properties *properties);
ncclResult_t ncclDevCommCreate(ncclComm_t comm, const void *requirements, void *device_comm);
ncclResult_t ncclDevCommDestroy(ncclComm_t comm, const void *device_comm);
/* RCCL gives these four functions arguments, which a refusal does not need. */
ncclResult_t rcclGetAlgoInfo(void);
ncclResult_t rcclGetAlgoName(void);
ncclResult_t rcclGetProtocolName(void);
ncclResult_t rcclSymKGetInfo(void);
#pragma GCC visibility pop

#define RSM_NCCL_SYMBOL(name) "rocshmem_internal_" #name

/* X(result, name, parameters, arguments) */
#define RSM_NCCL_CALLS(X)                                                                          \
  X(ncclResult_t, ncclGetVersion, (int *version), (version))                                       \
  X(ncclResult_t, ncclGetUniqueId, (ncclUniqueId * id), (id))                                      \
  X(ncclResult_t, ncclCommInitRank, (ncclComm_t * comm, int nranks, ncclUniqueId id, int rank),    \
    (comm, nranks, id, rank))                                                                      \
  X(ncclResult_t, ncclCommInitRankConfig,                                                          \
    (ncclComm_t * comm, int nranks, ncclUniqueId id, int rank, ncclConfig_t *config),              \
    (comm, nranks, id, rank, config))                                                              \
  X(ncclResult_t, ncclCommInitRankScalable,                                                        \
    (ncclComm_t * comm, int nranks, int rank, int count, ncclUniqueId *ids, ncclConfig_t *config), \
    (comm, nranks, rank, count, ids, config))                                                      \
  X(ncclResult_t, ncclCommInitAll, (ncclComm_t * comms, int count, const int *devices),            \
    (comms, count, devices))                                                                       \
  X(ncclResult_t, ncclCommSplit,                                                                   \
    (ncclComm_t comm, int color, int key, ncclComm_t *part, ncclConfig_t *config),                 \
    (comm, color, key, part, config))                                                              \
  X(ncclResult_t, ncclCommShrink,                                                                  \
    (ncclComm_t comm, int *excluded, int count, ncclComm_t *part, ncclConfig_t *config,            \
     int flags),                                                                                   \
    (comm, excluded, count, part, config, flags))                                                  \
  X(ncclResult_t, ncclCommFinalize, (ncclComm_t comm), (comm))                                     \
  X(ncclResult_t, ncclCommDestroy, (ncclComm_t comm), (comm))                                      \
  X(ncclResult_t, ncclCommAbort, (ncclComm_t comm), (comm))                                        \
  X(ncclResult_t, ncclCommRevoke, (ncclComm_t comm, int flags), (comm, flags))                     \
  X(const char *, ncclGetErrorString, (ncclResult_t result), (result))                             \
  X(const char *, ncclGetLastError, (ncclComm_t comm), (comm))                                     \
  X(ncclResult_t, ncclCommGetAsyncError, (ncclComm_t comm, ncclResult_t * state), (comm, state))   \
  X(ncclResult_t, ncclCommCount, (ncclComm_t comm, int *count), (comm, count))                     \
  X(ncclResult_t, ncclCommUserRank, (ncclComm_t comm, int *rank), (comm, rank))                    \
  X(ncclResult_t, ncclCommCuDevice, (ncclComm_t comm, int *device), (comm, device))                \
  X(ncclResult_t, ncclAllReduce,                                                                   \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclRedOp_t op,            \
     ncclComm_t comm, hipStream_t stream),                                                         \
    (source, dest, count, type, op, comm, stream))                                                 \
  X(ncclResult_t, ncclAllReduceWithBias,                                                           \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclRedOp_t op,            \
     ncclComm_t comm, hipStream_t stream, const void *bias),                                       \
    (source, dest, count, type, op, comm, stream, bias))                                           \
  X(ncclResult_t, ncclReduce,                                                                      \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclRedOp_t op, int root,  \
     ncclComm_t comm, hipStream_t stream),                                                         \
    (source, dest, count, type, op, root, comm, stream))                                           \
  X(ncclResult_t, ncclReduceScatter,                                                               \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclRedOp_t op,            \
     ncclComm_t comm, hipStream_t stream),                                                         \
    (source, dest, count, type, op, comm, stream))                                                 \
  X(ncclResult_t, ncclBroadcast,                                                                   \
    (const void *source, void *dest, size_t count, ncclDataType_t type, int root, ncclComm_t comm, \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, root, comm, stream))                                               \
  X(ncclResult_t, ncclBcast,                                                                       \
    (void *buffer, size_t count, ncclDataType_t type, int root, ncclComm_t comm,                   \
     hipStream_t stream),                                                                          \
    (buffer, count, type, root, comm, stream))                                                     \
  X(ncclResult_t, ncclAllGather,                                                                   \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclComm_t comm,           \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, comm, stream))                                                     \
  X(ncclResult_t, ncclGather,                                                                      \
    (const void *source, void *dest, size_t count, ncclDataType_t type, int root, ncclComm_t comm, \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, root, comm, stream))                                               \
  X(ncclResult_t, ncclScatter,                                                                     \
    (const void *source, void *dest, size_t count, ncclDataType_t type, int root, ncclComm_t comm, \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, root, comm, stream))                                               \
  X(ncclResult_t, ncclAlltoAll,                                                                    \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclComm_t comm,           \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, comm, stream))                                                     \
  X(ncclResult_t, ncclAlltoAllv,                                                                   \
    (const void *source, const size_t *source_counts, const size_t *source_displacements,          \
     void *dest, const size_t *dest_counts, const size_t *dest_displacements, ncclDataType_t type, \
     ncclComm_t comm, hipStream_t stream),                                                         \
    (source, source_counts, source_displacements, dest, dest_counts, dest_displacements, type,     \
     comm, stream))                                                                                \
  X(ncclResult_t, ncclAllToAll,                                                                    \
    (const void *source, void *dest, size_t count, ncclDataType_t type, ncclComm_t comm,           \
     hipStream_t stream),                                                                          \
    (source, dest, count, type, comm, stream))                                                     \
  X(ncclResult_t, ncclAllToAllv,                                                                   \
    (const void *source, const size_t *source_counts, const size_t *source_displacements,          \
     void *dest, const size_t *dest_counts, const size_t *dest_displacements, ncclDataType_t type, \
     ncclComm_t comm, hipStream_t stream),                                                         \
    (source, source_counts, source_displacements, dest, dest_counts, dest_displacements, type,     \
     comm, stream))                                                                                \
  X(ncclResult_t, ncclSend,                                                                        \
    (const void *source, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,             \
     hipStream_t stream),                                                                          \
    (source, count, type, peer, comm, stream))                                                     \
  X(ncclResult_t, ncclRecv,                                                                        \
    (void *dest, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,                     \
     hipStream_t stream),                                                                          \
    (dest, count, type, peer, comm, stream))                                                       \
  X(ncclResult_t, ncclGroupStart, (void), ())                                                      \
  X(ncclResult_t, ncclGroupEnd, (void), ())                                                        \
  X(ncclResult_t, ncclGroupSimulateEnd, (ncclSimInfo_t * estimate), (estimate))                    \
  X(ncclResult_t, ncclRedOpCreatePreMulSum,                                                        \
    (ncclRedOp_t * op, void *scalar, ncclDataType_t type, ncclScalarResidence_t residence,         \
     ncclComm_t comm),                                                                             \
    (op, scalar, type, residence, comm))                                                           \
  X(ncclResult_t, ncclRedOpDestroy, (ncclRedOp_t op, ncclComm_t comm), (op, comm))                 \
  X(ncclResult_t, ncclMemAlloc, (void **pointer, size_t bytes), (pointer, bytes))                  \
  X(ncclResult_t, ncclMemFree, (void *pointer), (pointer))                                         \
  X(ncclResult_t, ncclCommRegister, (ncclComm_t comm, void *buffer, size_t bytes, void **handle),  \
    (comm, buffer, bytes, handle))                                                                 \
  X(ncclResult_t, ncclCommDeregister, (ncclComm_t comm, void *handle), (comm, handle))             \
  X(ncclResult_t, ncclCommWindowRegister,                                                          \
    (ncclComm_t comm, void *buffer, size_t bytes, ncclWindow_t *window, int flags),                \
    (comm, buffer, bytes, window, flags))                                                          \
  X(ncclResult_t, ncclCommWindowDeregister, (ncclComm_t comm, ncclWindow_t window),                \
    (comm, window))                                                                                \
  X(ncclResult_t, ncclCommQueryProperties,                                                         \
    (ncclComm_t comm, struct rsm_nccl_properties * properties), (comm, properties))                \
  X(ncclResult_t, ncclDevCommCreate,                                                               \
    (ncclComm_t comm, const void *requirements, void *device_comm),                                \
    (comm, requirements, device_comm))                                                             \
  X(ncclResult_t, ncclDevCommDestroy, (ncclComm_t comm, const void *device_comm),                  \
    (comm, device_comm))                                                                           \
  X(ncclResult_t, rcclGetAlgoInfo, (void), ())                                                     \
  X(ncclResult_t, rcclGetAlgoName, (void), ())                                                     \
  X(ncclResult_t, rcclGetProtocolName, (void), ())                                                 \
  X(ncclResult_t, rcclSymKGetInfo, (void), ())
