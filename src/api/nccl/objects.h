/* What the files of the NCCL interface share. A handle is a communicator (comm/communicator.h)
 * whose failures are values.
 *
 *   handles.c     the list of live handles, and who uses each
 *   errors.c      results and their texts
 *   start.c       init, split and shrink, which may run on a thread of their own
 *   end.c         finalize, destroy, abort and revoke
 *   data.c        collectives, sends and receives, up to their place in a group
 *   groups.c      each thread's group, and the launch of its calls
 *   operators.c   types and operators
 *   queries.c     queries, memory, and the calls that this library cannot honour
 *
 * A function here that returns ncclResult_t has logged the error, and kept it for ncclGetLastError.
 */
#pragma once

#include <sys/queue.h>

#include "api/nccl/calls.h"
#include "comm/collectives.h"

#define RSM_RENAME(result, name, parameters, arguments) \
  __typeof__(name)(name) __asm__(RSM_NCCL_SYMBOL(name));
RSM_NCCL_CALLS(RSM_RENAME) /* NOLINT(readability-redundant-declaration) */
#undef RSM_RENAME

struct rsm_nccl_operator {
  ncclRedOp_t handle;
  ncclDataType_t type;
  struct rsm_scale scale;
  LIST_ENTRY(rsm_nccl_operator) link;
};

struct ncclComm {
  struct rsm_comm base;
  bool is_blocking;

  /* ncclInProgress at first. Whoever sees another value may read `base` or `start_error`. */
  _Atomic ncclResult_t start_result;
  struct rsm_text start_error;

  atomic_bool is_aborted, is_finalized;
  atomic_bool has_reported_failure;
  atomic_uint launchers; /* threads that are about to launch, or may be blocked in a launch */
  /* Its splits and shrinks take turns, in the order of the calls. */
  atomic_uint parts_begun, parts_ended;
  atomic_uint polled_parts; /* those that have not ended, and do not block their caller */

  pthread_mutex_t operators_lock;
  LIST_HEAD(, rsm_nccl_operator) operators;

  /* Only handles.c uses these. */
  unsigned users;
  LIST_ENTRY(ncclComm) link;
};

#define RSM_NCCL_TRY(step)                   \
  do {                                       \
    const ncclResult_t step_result = (step); \
    if (step_result != ncclSuccess)          \
      return step_result;                    \
  } while (0)

/* errors.c */

/* Keeps the errors that this thread has logged as the last error, and gives `result`. */
ncclResult_t rsm_nccl_keep_error(ncclResult_t result);

/* RSM_REFUSE for this layer. */
#define RSM_NCCL_REFUSE(result, ...) \
  (rsm_forget_errors(), rsm_log(RSM_ERROR, __VA_ARGS__), (void)rsm_nccl_keep_error(result), result)

#define RSM_NCCL_REQUIRE(pointer)                                                  \
  do {                                                                             \
    if (!(pointer))                                                                \
      return RSM_NCCL_REFUSE(ncclInvalidArgument, __func__, #pointer " is null."); \
  } while (0)

/* Gives the result of its start, or of its failure, and keeps the text. It prints nothing. */
ncclResult_t rsm_nccl_state(ncclComm_t comm);

/* For a step on a started communicator. A failure is `refusal`, unless the communicator has failed.
 */
ncclResult_t rsm_nccl_result(ncclComm_t comm, rsm_status status, ncclResult_t refusal);

/* handles.c. A thread uses a handle between an enter and a leave, and it is not freed meanwhile. */

/* Gives a live handle, which the caller has entered. */
ncclComm_t rsm_nccl_new_handle(void);

/* Gives false, and no message, if the handle is not live. */
bool rsm_nccl_try_enter(ncclComm_t comm);

/* The second also refuses a communicator that has not started, but not one that has failed since.
 */
ncclResult_t rsm_nccl_enter(ncclComm_t comm, const char *call_name);
ncclResult_t rsm_nccl_enter_started(ncclComm_t comm, const char *call_name);

/* Gives `result`. */
ncclResult_t rsm_nccl_leave(ncclComm_t comm, ncclResult_t result);

/* Ends the life of a handle that the caller has entered, so that no thread can enter it again. Only
 * one caller gets true, and must then leave the handle and free it. */
bool rsm_nccl_retire(ncclComm_t comm);

/* Waits for the handle's users to leave. Its communicator must then be idle, or have failed. */
void rsm_nccl_free(ncclComm_t comm);

/* Waits until the start is over, and gives its result. The caller has entered the handle. */
ncclResult_t rsm_nccl_await_start(ncclComm_t comm);

/* start.c */

/* Waits for a blocking start, and leaves the handle. After a failure it frees that, and clears
 * `*handle`. */
ncclResult_t rsm_nccl_finish_start(ncclComm_t comm, ncclComm_t *handle);

/* end.c */

/* Whether it has unfinished calls, splits or shrinks, or has failed. */
bool rsm_nccl_is_busy(const struct ncclComm *comm, const char *call_name);

ncclResult_t rsm_nccl_destroy(ncclComm_t comm, const char *call_name);

/* groups.c. A data call that is made outside a group is a group of its own. */

enum rsm_nccl_step_kind {
  RSM_NCCL_COLLECTIVE,
  RSM_NCCL_REFUSAL, /* It takes the turn of a collective that this layer has refused. */
  RSM_NCCL_MESSAGE,
  RSM_NCCL_BAD_MESSAGE, /* It keeps back all the group's messages on its communicator. */
  RSM_NCCL_START,       /* for rsm_nccl_finish_start */
  RSM_NCCL_DESTROY,     /* for rsm_nccl_destroy */
  RSM_NCCL_FREE,        /* for rsm_nccl_free */
};

struct rsm_nccl_step {
  enum rsm_nccl_step_kind kind;
  const char *call_name;
  ncclComm_t comm;
  hipStream_t stream;
  union {
    struct rsm_comm_collective collective;
    struct rsm_message message;
    ncclComm_t *handle;
  };
};

bool rsm_nccl_is_in_group(void);

/* Runs the step now, or at the end of the thread's group. */
ncclResult_t rsm_nccl_submit(const struct rsm_nccl_step *step);

/* Makes the thread's group, if there is one, end with this result unless it is ncclSuccess. Gives
 * the result. */
ncclResult_t rsm_nccl_note_in_group(ncclResult_t result);

/* operators.c */

ncclResult_t rsm_nccl_find_type(ncclDataType_t given, int *type, const char *call_name);

/* Fills the collective's `op` and `scale`. */
ncclResult_t rsm_nccl_find_operator(ncclComm_t comm, ncclRedOp_t op, ncclDataType_t type,
                                    struct rsm_comm_collective *collective, const char *call_name);
