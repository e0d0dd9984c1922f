/* HIP's events: each names a task in a queue, or a node of a graph that is being captured. */
#include <stdlib.h>

#include "executor/queue.h"

void rsm_cpu_set_event(hipEvent_t event, struct rsm_cpu_task *task) {
  rsm_cpu_release_task(event->task);
  *event = (struct ihipEvent_t){event->references, event->timed, .task = task};
  if (task)
    ++task->references;
}

void rsm_cpu_release_event(hipEvent_t event) {
  if (!event || --event->references > 0)
    return;
  rsm_cpu_release_task(event->task);
  free(event);
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
  if (!event)
    return rsm_cpu_require(false);
  *event = rsm_cpu_resize(NULL, sizeof **event);
  **event = (struct ihipEvent_t){.references = 1, .timed = !(flags & hipEventDisableTiming)};
  return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

/* Checks that the event is not null, and runs `action` under the lock. */
static hipError_t with_event(hipEvent_t event, hipStream_t stream,
                             hipError_t (*action)(hipEvent_t, hipStream_t)) {
  if (!event)
    return rsm_cpu_result(hipErrorInvalidHandle);
  pthread_mutex_lock(&rsm_cpu_lock);
  hipError_t error = action(event, rsm_cpu_resolve_stream(stream));
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

static hipError_t destroy(hipEvent_t event, hipStream_t stream) {
  (void)stream;
  rsm_cpu_release_event(event);
  return hipSuccess;
}

static hipError_t record(hipEvent_t event, hipStream_t stream) {
  rsm_cpu_set_event(event, stream->capture ? NULL : rsm_cpu_enqueue(stream, NULL, NULL));
  if (stream->capture) {
    event->capture_id = rsm_cpu_capture_id(stream);
    event->node = rsm_cpu_capture(stream, NULL, 0);
  }
  return hipSuccess;
}

static hipError_t query(hipEvent_t event, hipStream_t stream) {
  (void)stream;
  if (event->node)
    return hipErrorCapturedEvent;
  return !event->task || event->task->done ? hipSuccess : hipErrorNotReady;
}

static hipError_t synchronize(hipEvent_t event, hipStream_t stream) {
  (void)stream;
  rsm_cpu_await(event->task);
  return event->node ? hipErrorCapturedEvent : hipSuccess;
}

static hipError_t make_stream_wait(hipEvent_t event, hipStream_t stream) {
  if (event->node)
    return rsm_cpu_capture_wait(stream, event->capture_id, event->node);
  if (event->task && stream->capture)
    return hipErrorStreamCaptureIsolation;
  if (event->task)
    rsm_cpu_enqueue(stream, NULL, event->task);
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) { return with_event(event, NULL, destroy); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return with_event(event, stream, record);
}

hipError_t hipEventQuery(hipEvent_t event) { return with_event(event, NULL, query); }

hipError_t hipEventSynchronize(hipEvent_t event) {
  const hipError_t error = rsm_cpu_check_captures();
  return error != hipSuccess ? error : with_event(event, NULL, synchronize);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  (void)flags;
  return with_event(event, stream, make_stream_wait);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
  if (!milliseconds || !start || !stop || !start->timed || !stop->timed || !start->task ||
      !stop->task)
    return rsm_cpu_result(hipErrorInvalidHandle);
  if (hipEventQuery(start) != hipSuccess || hipEventQuery(stop) != hipSuccess)
    return hipErrorNotReady;
  struct timespec from = start->task->done_at;
  struct timespec to = stop->task->done_at;
  *milliseconds =
      (float)((double)(to.tv_sec - from.tv_sec) * 1e3 + (double)(to.tv_nsec - from.tv_nsec) * 1e-6);
  return hipSuccess;
}
