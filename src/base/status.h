/* How host code reports failure.
 *
 * A function that can fail, and has a message for it, returns rsm_status. Its results go through
 * out-parameters. The function that meets a failure words it, with RSM_REFUSE or RSM_UNABLE, and
 * its callers pass the status up. Other types have these uses, and no more:
 *
 * - A public function's own codes (ROCSHMEM_ERROR, -1, WholeMemory's, gpuarray's, a place's) appear
 *   only under api/.
 * - bool answers a question. It, or a file number of -1, also serves a leaf helper that has no
 *   message, such as a parser or a socket call that sets errno.
 * - hipError_t comes from platform/, and from functions that only wrap a chain of HIP calls. The
 *   first function that has context makes it a status, as a rule with a helper of world/device.h.
 * - struct rsm_problem is the data in which kernels and shared checks describe bad input.
 *   rsm_reject makes it a status. */
#pragma once

#include "base/log.h"

typedef enum { RSM_OK, RSM_FAILED } rsm_status;

/* Prints an error now, and gives RSM_FAILED. */
#define RSM_REFUSE(call_name, ...) (rsm_log(RSM_ERROR, call_name, __VA_ARGS__), RSM_FAILED)

/* Prints nothing, and gives RSM_FAILED. It keeps the reason, a clause that can follow "because",
 * for a caller that may try something else or add context. The new reason may quote rsm_reason(). A
 * function that fails in this way "leaves a reason". Modules can fail only in this way. */
#define RSM_UNABLE(...) (rsm_set_reason(__VA_ARGS__), RSM_FAILED)

/* Returns from the calling function if `step` fails. */
#define RSM_TRY(step)     \
  do {                    \
    if ((step) != RSM_OK) \
      return RSM_FAILED;  \
  } while (0)

/* A longer reason is cut, so that those of all transports fit one message. */
enum { RSM_REASON_BYTES = 384 };

/* The reason of this thread's last RSM_UNABLE. Nothing else changes it, so code that cleans up
 * after a failure must not use RSM_UNABLE. */
const char *rsm_reason(void);

RSM_PRINTF(1) void rsm_set_reason(const char *format, ...);
