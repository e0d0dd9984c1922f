/* Translates types and operators, and keeps the operators that a program creates. */
#include <stdlib.h>
#include <string.h>

#include "api/nccl/objects.h"

ncclResult_t rsm_nccl_find_type(ncclDataType_t given, int *type, const char *call_name) {
  static const int types[ncclNumTypes] = {
      [ncclInt8] = RSM_I8,       [ncclUint8] = RSM_U8,           [ncclInt32] = RSM_I32,
      [ncclUint32] = RSM_U32,    [ncclInt64] = RSM_I64,          [ncclUint64] = RSM_U64,
      [ncclFloat16] = RSM_F16,   [ncclFloat32] = RSM_F32,        [ncclFloat64] = RSM_F64,
      [ncclBfloat16] = RSM_BF16, [ncclFloat8e4m3] = RSM_F8_E4M3, [ncclFloat8e5m2] = RSM_F8_E5M2};
  if ((unsigned)given >= ncclNumTypes)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, call_name,
                           "the type is %d, but an ncclDataType_t is from 0 to %d.", (int)given,
                           ncclNumTypes - 1);
  *type = types[given];
  return ncclSuccess;
}

/* Copies a created operator, and if asked, destroys it. */
static ncclResult_t find_created(ncclComm_t comm, ncclRedOp_t op, bool destroys,
                                 struct rsm_nccl_operator *copy, const char *call_name) {
  pthread_mutex_lock(&comm->operators_lock);
  struct rsm_nccl_operator *found = LIST_FIRST(&comm->operators);
  while (found && found->handle != op)
    found = LIST_NEXT(found, link);
  const bool exists = found;
  if (exists)
    *copy = *found;
  if (exists && destroys) {
    LIST_REMOVE(found, link);
    free(found);
  }
  pthread_mutex_unlock(&comm->operators_lock);
  return exists ? ncclSuccess
                : RSM_NCCL_REFUSE(ncclInvalidArgument, call_name,
                                  "the operator %d was not created on this communicator, or has "
                                  "been destroyed.",
                                  (int)op);
}

ncclResult_t rsm_nccl_find_operator(ncclComm_t comm, ncclRedOp_t op, ncclDataType_t type,
                                    struct rsm_comm_collective *collective, const char *call_name) {
  static const int ops[ncclNumOps] = {[ncclSum] = ROCSHMEM_SUM,
                                      [ncclProd] = ROCSHMEM_PROD,
                                      [ncclMax] = ROCSHMEM_MAX,
                                      [ncclMin] = ROCSHMEM_MIN,
                                      [ncclAvg] = ROCSHMEM_SUM};
  if ((unsigned)op < ncclNumOps) {
    collective->op = ops[op];
    collective->scale.kind = op == ncclAvg ? RSM_AVERAGED : RSM_UNSCALED;
    return ncclSuccess;
  }
  struct rsm_nccl_operator created;
  RSM_NCCL_TRY(find_created(comm, op, false, &created, call_name));
  if (created.type != type)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, call_name,
                           "the operator was created for type %d, but the call has type %d.",
                           (int)created.type, (int)type);
  collective->op = ROCSHMEM_SUM;
  collective->scale = created.scale;
  return ncclSuccess;
}

ncclResult_t ncclRedOpCreatePreMulSum(ncclRedOp_t *op, void *scalar, ncclDataType_t type,
                                      ncclScalarResidence_t residence, ncclComm_t comm) {
  /* One count serves all communicators, so that none takes another's operator for its own. */
  static atomic_uint created;
  RSM_NCCL_REQUIRE(op);
  RSM_NCCL_REQUIRE(scalar);
  int own_type = 0;
  RSM_NCCL_TRY(rsm_nccl_find_type(type, &own_type, __func__));
  struct rsm_scale scale = {RSM_SCALED_BY_POINTER, 0, scalar};
  if (residence == ncclScalarHostImmediate) {
    scale = (struct rsm_scale){.kind = RSM_SCALED_BY_VALUE};
    memcpy(&scale.value, scalar, rsm_type_bytes(own_type));
  } else if (residence != ncclScalarDevice) {
    return RSM_NCCL_REFUSE(ncclInvalidArgument, __func__,
                           "the residence is %d. Use ncclScalarDevice or ncclScalarHostImmediate.",
                           (int)residence);
  }
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  *op = (ncclRedOp_t)(ncclNumOps + created++ % (ncclMaxRedOp - ncclNumOps));
  struct rsm_nccl_operator *added = rsm_allocate(1, sizeof *added);
  *added = (struct rsm_nccl_operator){*op, type, .scale = scale};
  pthread_mutex_lock(&comm->operators_lock);
  LIST_INSERT_HEAD(&comm->operators, added, link);
  pthread_mutex_unlock(&comm->operators_lock);
  return rsm_nccl_leave(comm, ncclSuccess);
}

ncclResult_t ncclRedOpDestroy(ncclRedOp_t op, ncclComm_t comm) {
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  struct rsm_nccl_operator destroyed;
  return rsm_nccl_leave(comm, find_created(comm, op, true, &destroyed, __func__));
}
