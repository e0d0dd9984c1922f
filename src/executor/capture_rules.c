/* Refuses the calls that allocate or wait while a graph is being captured, as a GPU's runtime does.
 * They would run at once, and not in each replay. */
#include "executor/queue.h"

static _Thread_local hipStreamCaptureMode thread_mode;

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  if (!mode)
    return rsm_cpu_require(false);
  const hipStreamCaptureMode before = thread_mode;
  thread_mode = *mode;
  *mode = before;
  return hipSuccess;
}

static bool binds_this_thread(const struct rsm_cpu_capture_rules *rules) {
  return pthread_equal(rules->thread, pthread_self())
             ? rules->mode != hipStreamCaptureModeRelaxed
             : rules->mode == hipStreamCaptureModeGlobal &&
                   thread_mode == hipStreamCaptureModeGlobal;
}

hipError_t rsm_cpu_check_captures(void) {
  hipError_t error = hipSuccess;
  if (thread_mode == hipStreamCaptureModeRelaxed)
    return error;
  pthread_mutex_lock(&rsm_cpu_lock);
  for (hipStream_t stream = rsm_cpu_all_streams(); stream; stream = stream->next)
    if (stream->capture && binds_this_thread(rsm_cpu_rules_of(stream)))
      error = rsm_cpu_ruin_capture(stream);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

hipError_t rsm_cpu_ruin_capture(hipStream_t stream) {
  rsm_cpu_rules_of(stream)->is_ruined = true;
  return hipErrorStreamCaptureUnsupported;
}
