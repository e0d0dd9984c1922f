/* Turns failures into NCCL's results, and keeps their texts. */
#include <ctype.h>

#include "api/nccl/objects.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_text last_error;

static void set_last_error(const char *text) {
  pthread_mutex_lock(&lock);
  last_error = rsm_format("%s", text);
  pthread_mutex_unlock(&lock);
}

ncclResult_t rsm_nccl_keep_error(ncclResult_t result) {
  set_last_error(rsm_take_errors().text);
  return result;
}

/* Gives null while the communicator is starting, or has had no failure. */
static const char *failure_text(const struct ncclComm *comm) {
  const ncclResult_t started = comm->start_result;
  if (started != ncclSuccess)
    return started == ncclInProgress ? NULL : comm->start_error.text;
  return rsm_has_failed(comm->base.world) ? comm->base.world->failure.message : NULL;
}

static ncclResult_t result_of(rocshmem_failure_cause_t cause) {
  switch (cause) {
  case ROCSHMEM_FAILURE_MISUSE: return ncclInvalidUsage;
  case ROCSHMEM_FAILURE_SYSTEM: return ncclSystemError;
  case ROCSHMEM_FAILURE_DEVICE: return ncclUnhandledCudaError;
  default: return ncclRemoteError;
  }
}

ncclResult_t rsm_nccl_state(ncclComm_t comm) {
  const ncclResult_t started = comm->start_result;
  const char *text = started == ncclInProgress ? NULL : failure_text(comm);
  if (!text)
    return started;
  set_last_error(text);
  comm->has_reported_failure = true;
  return started != ncclSuccess ? started : result_of(comm->base.world->failure.cause);
}

ncclResult_t rsm_nccl_result(ncclComm_t comm, rsm_status status, ncclResult_t refusal) {
  if (status == RSM_OK)
    return ncclSuccess;
  RSM_NCCL_TRY(rsm_nccl_state(comm));
  return rsm_nccl_keep_error(refusal);
}

/* The library's messages say PE for what NCCL's users call a rank. */
static struct rsm_text with_ranks(const char *text) {
  struct rsm_text result = {""};
  for (const char *at = text; *at; ++at) {
    const bool is_pe = (at == text || at[-1] == ' ') && at[0] == 'P' && at[1] == 'E' &&
                       !isupper((unsigned char)at[2]);
    if (is_pe)
      rsm_append(&result, "rank");
    else
      rsm_append(&result, "%c", *at);
    at += is_pe;
  }
  return result;
}

const char *ncclGetLastError(ncclComm_t comm) {
  static _Thread_local struct rsm_text answer;
  const bool is_live = rsm_nccl_try_enter(comm);
  const char *failure = is_live ? failure_text(comm) : NULL;
  pthread_mutex_lock(&lock);
  answer = with_ranks(failure ? failure : last_error.text);
  pthread_mutex_unlock(&lock);
  if (is_live)
    rsm_nccl_leave(comm, ncclSuccess);
  return answer.text;
}

const char *ncclGetErrorString(ncclResult_t result) {
  static const char *const texts[ncclNumResults] = {
      [ncclSuccess] = "no error",
      [ncclUnhandledCudaError] = "a call of the GPU's runtime has failed (see ncclGetLastError)",
      [ncclSystemError] = "the network or the system has failed (see ncclGetLastError)",
      [ncclInternalError] = "internal error (see ncclGetLastError)",
      [ncclInvalidArgument] = "invalid argument (see ncclGetLastError)",
      [ncclInvalidUsage] = "invalid usage (see ncclGetLastError)",
      [ncclRemoteError] = "a rank was lost, was late or has aborted (see ncclGetLastError)",
      [ncclInProgress] = "the operation is in progress"};
  return (unsigned)result < ncclNumResults ? texts[result] : "unknown result";
}

ncclResult_t ncclCommGetAsyncError(ncclComm_t comm, ncclResult_t *state) {
  RSM_NCCL_REQUIRE(state);
  RSM_NCCL_TRY(rsm_nccl_enter(comm, __func__));
  /* Progress is read first: a failure is what may have ended it. */
  const bool is_busy = comm->start_result == ncclSuccess &&
                       (comm->polled_parts > 0 || (!comm->is_blocking && comm->is_finalized &&
                                                   !rsm_comm_is_idle(&comm->base, __func__)));
  *state = rsm_nccl_state(comm);
  if (*state == ncclSuccess && is_busy)
    *state = ncclInProgress;
  return rsm_nccl_leave(comm, ncclSuccess);
}
