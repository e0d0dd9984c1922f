/* HIP's stream calls. */
#include "executor/queue.h"

hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority) {
  if (!stream || flags > hipStreamNonBlocking)
    return rsm_cpu_require(false);
  pthread_mutex_lock(&rsm_cpu_lock);
  *stream = rsm_cpu_new_stream(rsm_cpu_current_device(), flags == hipStreamDefault, priority);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}

hipError_t hipStreamCreate(hipStream_t *stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  pthread_mutex_lock(&rsm_cpu_lock);
  bool valid = stream && stream != hipStreamLegacy && stream != hipStreamPerThread &&
               stream->in_use && !stream->capture;
  if (valid)
    stream->in_use = false;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(valid ? hipSuccess : hipErrorInvalidHandle);
}

static struct ihipStream_t describe(hipStream_t stream) {
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  const struct ihipStream_t copy = {.blocking = stream->blocking || stream->is_null,
                                    .device = stream->device,
                                    .priority = stream->priority};
  pthread_mutex_unlock(&rsm_cpu_lock);
  return copy;
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned *flags) {
  if (flags)
    *flags = describe(stream).blocking ? hipStreamDefault : hipStreamNonBlocking;
  return rsm_cpu_require(flags);
}

hipError_t hipStreamGetPriority(hipStream_t stream, int *priority) {
  if (priority)
    *priority = describe(stream).priority;
  return rsm_cpu_require(priority);
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t *device) {
  if (device)
    *device = describe(stream).device;
  return rsm_cpu_require(device);
}

/* Gives hipErrorNotReady if the stream has work, unless it `waits` for that. */
static hipError_t look_at(hipStream_t stream, bool waits) {
  hipError_t error = rsm_cpu_check_captures();
  if (error != hipSuccess || rsm_cpu_stream_is_idle(stream))
    return error;
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  error = stream->capture ? rsm_cpu_ruin_capture(stream) : waits ? hipSuccess : hipErrorNotReady;
  if (error == hipSuccess)
    rsm_cpu_await(rsm_cpu_enqueue(stream, NULL, NULL));
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

hipError_t hipStreamQuery(hipStream_t stream) { return look_at(stream, false); }

hipError_t hipStreamSynchronize(hipStream_t stream) { return look_at(stream, true); }

hipError_t hipDeviceSynchronize(void) {
  const hipError_t error = rsm_cpu_check_captures();
  if (error != hipSuccess)
    return error;
  pthread_mutex_lock(&rsm_cpu_lock);
  for (hipStream_t stream = rsm_cpu_all_streams(); stream; stream = stream->next)
    if (stream->device == rsm_cpu_current_device())
      rsm_cpu_await(stream->last);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

struct host_call {
  struct rsm_cpu_work work;
  hipHostFn_t function;
  hipStreamCallback_t callback;
  hipStream_t stream;
  void *data;
};

static void run_host_call(struct rsm_cpu_work *work) {
  const struct host_call *call = (struct host_call *)work;
  if (call->function)
    call->function(call->data);
  else
    call->callback(call->stream, hipSuccess, call->data);
}

static hipError_t submit_host_call(struct host_call call) {
  if (!call.function && !call.callback)
    return rsm_cpu_require(false);
  call.work.run = run_host_call;
  return rsm_cpu_submit(call.stream, &call.work, sizeof call);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) {
  return submit_host_call((struct host_call){.function = function, .stream = stream, .data = data});
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                unsigned flags) {
  (void)flags;
  return submit_host_call((struct host_call){.callback = callback, .stream = stream, .data = data});
}
