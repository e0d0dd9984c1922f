/* Ends communicators. No call here waits for another rank, except through this rank's kernels. */
#include "api/nccl/objects.h"
#include "world/failure.h"

bool rsm_nccl_is_busy(const struct ncclComm *comm, const char *call_name) {
  return comm->parts_ended != comm->parts_begun || !rsm_comm_is_idle(&comm->base, call_name);
}

/* The calls may be queued behind hours of the program's own work, so this wait never times out. */
static void await_calls(const struct ncclComm *comm, const char *call_name) {
  for (const int64_t since = rsm_now_us();
       rsm_nccl_is_busy(comm, call_name) && !rsm_has_failed(comm->base.world);)
    rsm_back_off(rsm_now_us() - since);
}

ncclResult_t ncclCommFinalize(ncclComm_t comm) {
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  comm->is_finalized = true;
  if (comm->is_blocking)
    await_calls(comm, __func__);
  const bool goes_on = !comm->is_blocking && rsm_nccl_is_busy(comm, __func__);
  const ncclResult_t state = rsm_nccl_state(comm);
  return rsm_nccl_leave(comm, state == ncclSuccess && goes_on ? ncclInProgress : state);
}

/* It reports a failure that no other call has, because that may have left some output unfinished.
 */
ncclResult_t rsm_nccl_destroy(ncclComm_t comm, const char *call_name) {
  RSM_NCCL_TRY(rsm_nccl_enter(comm, call_name));
  if (rsm_nccl_await_start(comm) == ncclSuccess)
    await_calls(comm, call_name);
  const ncclResult_t result = comm->has_reported_failure ? ncclSuccess : rsm_nccl_state(comm);
  const bool frees = rsm_nccl_retire(comm);
  rsm_nccl_leave(comm, ncclSuccess);
  if (frees)
    rsm_nccl_free(comm);
  return result;
}

ncclResult_t ncclCommDestroy(ncclComm_t comm) {
  return comm ? rsm_nccl_submit(&(struct rsm_nccl_step){RSM_NCCL_DESTROY, __func__, .comm = comm})
              : ncclSuccess;
}

/* A rank that has nothing to stop just leaves, so that the others can finish their last calls. In a
 * group, all communicators are stopped before any is freed, since freeing waits for the device. */
ncclResult_t ncclCommAbort(ncclComm_t comm) {
  if (!comm)
    return ncclSuccess;
  RSM_NCCL_TRY(rsm_nccl_enter(comm, __func__));
  if (!rsm_nccl_retire(comm)) /* Another thread has just ended it. */
    return rsm_nccl_leave(comm, ncclSuccess);
  comm->is_aborted = true;
  if (comm->start_result == ncclSuccess) {
    /* This comes first, since another thread may hold the runtime up until the kernels end. */
    rsm_end_kernels_waits(comm->base.world);
    if (comm->launchers > 0 || rsm_nccl_is_busy(comm, __func__))
      rsm_comm_cancel(&comm->base, __func__);
  }
  rsm_nccl_leave(comm, ncclSuccess);
  return rsm_nccl_submit(&(struct rsm_nccl_step){RSM_NCCL_FREE, __func__, .comm = comm});
}

ncclResult_t ncclCommRevoke(ncclComm_t comm, int flags) {
  if (flags != NCCL_REVOKE_DEFAULT)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, __func__, "flags is %d, but must be 0.", flags);
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  rsm_comm_cancel(&comm->base, __func__);
  comm->has_reported_failure = true;
  return rsm_nccl_leave(comm, ncclSuccess);
}
