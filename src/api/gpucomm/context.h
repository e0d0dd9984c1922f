/* A gpuarray context: a device, a stream, and the latest failure's message. */
#pragma once

#include <gpuarray/buffer.h>
#include <gpuarray/error.h>
#include <hip/hip_runtime_api.h>
#include <stdatomic.h>

#include "base/log.h"
#include "platform/platform.h"

enum { RSM_GA_MESSAGE_BYTES = 384 };

struct _gpucontext {
  atomic_uint references;
  int device;
  hipStream_t stream;
  struct rsm_blocking_copier *copier;
  size_t staging_bytes;             /* of each of its communicators */
  enum rsm_memory_kind shared_kind; /* of memory that other ranks map */
  char message[RSM_GA_MESSAGE_BYTES];
};

static inline gpucontext *rsm_ga_retain(gpucontext *context) {
  ++context->references;
  return context;
}

/* Sets the context's message or, for null, the process's. */
RSM_PRINTF(3)
void rsm_ga_explain(gpucontext *context, const char *call_name, const char *format, ...);

/* Sets the message, and is `status`. */
#define RSM_GA_FAIL(context, status, call, ...) (rsm_ga_explain(context, call, __VA_ARGS__), status)

/* Makes the context's device current, and gives the one that was. */
int rsm_ga_enter(const gpucontext *context);

/* Goes back to that device, and turns `error` into a status with a message. */
int rsm_ga_leave(gpucontext *context, int previous_device, hipError_t error, const char *call_name);

/* Waits for all of the context's work. */
int rsm_ga_finish(gpucontext *context, const char *call_name);
