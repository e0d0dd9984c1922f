/* A gpuarray buffer: device memory of one context. */
#pragma once

#include "api/gpucomm/context.h"

struct _gpudata {
  gpucontext *context;
  size_t bytes;           /* as the program asked for them */
  atomic_uint references; /* the program's */
  /* One for all of those, and one for each communicator whose ranks have mapped the buffer. */
  atomic_uint holds;
  bool shareable;
  struct rsm_shared_memory memory; /* of which only `base` is set, unless shareable */
};

/* The bytes from `offset` on. */
struct rsm_ga_range {
  gpudata *buffer;
  size_t offset;
};

static inline char *rsm_ga_address(struct rsm_ga_range range) {
  return (char *)range.buffer->memory.base + range.offset;
}

/* GA_VALUE_ERROR, with a message that calls the buffer `name`, unless it has that range. */
int rsm_ga_check_range(struct rsm_ga_range range, size_t bytes, const char *name,
                       const char *call_name);

/* Drops a hold. The last frees the buffer. */
void rsm_ga_let_go(gpudata *buffer);
