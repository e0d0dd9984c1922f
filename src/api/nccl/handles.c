/* Keeps the live handles, so that a bad one is refused, and so that one thread can abort a
 * communicator while others are in its calls. */
#include <stdlib.h>

#include "api/nccl/objects.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t user_has_left = PTHREAD_COND_INITIALIZER;
static LIST_HEAD(, ncclComm) live = LIST_HEAD_INITIALIZER(live);

/* The caller holds the lock. */
static bool is_live(const struct ncclComm *comm) {
  const struct ncclComm *each = LIST_FIRST(&live);
  while (each && each != comm)
    each = LIST_NEXT(each, link);
  return each;
}

ncclComm_t rsm_nccl_new_handle(void) {
  ncclComm_t comm = rsm_allocate(1, sizeof *comm);
  comm->start_result = ncclInProgress;
  comm->users = 1;
  pthread_mutex_init(&comm->operators_lock, NULL);
  pthread_mutex_lock(&lock);
  LIST_INSERT_HEAD(&live, comm, link);
  pthread_mutex_unlock(&lock);
  return comm;
}

bool rsm_nccl_try_enter(ncclComm_t comm) {
  pthread_mutex_lock(&lock);
  const bool enters = is_live(comm);
  if (enters)
    ++comm->users;
  pthread_mutex_unlock(&lock);
  return enters;
}

ncclResult_t rsm_nccl_enter(ncclComm_t comm, const char *call_name) {
  rsm_forget_errors();
  if (!rsm_nccl_try_enter(comm))
    return RSM_NCCL_REFUSE(ncclInvalidArgument, call_name,
                           "%p is not a live communicator. Look for a failed init, or for an "
                           "earlier destroy or abort.",
                           (void *)comm);
  if (comm->start_result == ncclSuccess && comm->base.world->is_inherited)
    return rsm_nccl_leave(comm, RSM_NCCL_REFUSE(ncclInvalidUsage, call_name, RSM_IN_FORKED_CHILD));
  return ncclSuccess;
}

ncclResult_t rsm_nccl_enter_started(ncclComm_t comm, const char *call_name) {
  RSM_NCCL_TRY(rsm_nccl_enter(comm, call_name));
  const ncclResult_t started = comm->start_result;
  if (started == ncclSuccess)
    return ncclSuccess;
  return rsm_nccl_leave(
      comm, started != ncclInProgress
                ? rsm_nccl_state(comm)
                : RSM_NCCL_REFUSE(ncclInvalidUsage, call_name,
                                  "the communicator is still starting. End the group of its init, "
                                  "or poll ncclCommGetAsyncError until that gives ncclSuccess."));
}

ncclResult_t rsm_nccl_leave(ncclComm_t comm, ncclResult_t result) {
  pthread_mutex_lock(&lock);
  --comm->users;
  pthread_cond_broadcast(&user_has_left);
  pthread_mutex_unlock(&lock);
  return result;
}

/* A start leaves the handle once it has set its result. */
ncclResult_t rsm_nccl_await_start(ncclComm_t comm) {
  pthread_mutex_lock(&lock);
  while (comm->start_result == ncclInProgress)
    pthread_cond_wait(&user_has_left, &lock);
  pthread_mutex_unlock(&lock);
  return comm->start_result;
}

bool rsm_nccl_retire(ncclComm_t comm) {
  pthread_mutex_lock(&lock);
  const bool retires = is_live(comm);
  if (retires)
    LIST_REMOVE(comm, link);
  pthread_mutex_unlock(&lock);
  return retires;
}

void rsm_nccl_free(ncclComm_t comm) {
  pthread_mutex_lock(&lock);
  while (comm->users > 0)
    pthread_cond_wait(&user_has_left, &lock);
  pthread_mutex_unlock(&lock);
  if (comm->base.world)
    rsm_comm_leave(&comm->base);
  for (struct rsm_nccl_operator *each = LIST_FIRST(&comm->operators), *next; each; each = next) {
    next = LIST_NEXT(each, link);
    free(each);
  }
  free(comm);
}
