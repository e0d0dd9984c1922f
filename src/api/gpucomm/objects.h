/* The objects of libgpuarray's buffer collectives, and what the files of this layer share. The
 * prefix rsm_ga stands for gpuarray.
 *
 *   gpudata ---> gpucontext <--- gpucomm ---> world
 *
 * - A gpucontext is a device, a stream, and the message of the latest failure. It has no world.
 * - A gpudata is a buffer in a context's device memory. Each rank allocates its own, so buffers are
 *   not symmetric.
 * - A gpucomm owns a private world, in which a rank is a PE. Its collectives are the world's stream
 *   collectives, on the context's stream. A very large call first makes its buffers symmetric
 *   (windows.c), so that its data need not pass through the world's scratch.
 *
 * The public functions are in these files:
 *
 *   context.c       gpucontext_*, and gpuarray_error_str
 *   buffer.c        gpudata_*
 *   communicator.c  creating, querying and freeing a gpucomm
 *   collectives.c   gpucomm_all_reduce and the four other collectives
 *
 * A function here that returns int returns 0, or sets a message and returns a GA_ status. */
#pragma once

#include <gpuarray/buffer_collectives.h>
#include <gpuarray/error.h>

#include "comm/communicator.h"

enum { RSM_GA_MESSAGE_BYTES = 384, RSM_GA_WINDOWS = 16 };

/* The collective kernels use their widest accesses on data that is aligned to this many bytes. */
enum { RSM_GA_ALIGNMENT = 16 };

struct _gpucontext {
  atomic_uint references; /* the program's, and one for each buffer and communicator */
  int device;
  hipStream_t stream;
  struct rsm_blocking_copier *copier;
  size_t staging_bytes;             /* the size of its communicators' scratch */
  enum rsm_memory_kind shared_kind; /* of the buffers that other ranks can map */
  char message[RSM_GA_MESSAGE_BYTES];
};

struct _gpudata {
  gpucontext *context;
  size_t bytes;           /* as the program asked for them, before any rounding */
  atomic_uint references; /* the program's */
  /* What keeps the memory alive: one hold for all of the references, and one for each window. */
  atomic_uint holds;
  bool shareable;                  /* whether other ranks can map it */
  struct rsm_shared_memory memory; /* only `base` is set, unless the buffer is shareable */
};

struct _gpucomm {
  gpucontext *context;
  struct rsm_comm base;
  bool has_no_windows;              /* some rank is unmapped, or mapping a buffer has failed */
  gpudata *windows[RSM_GA_WINDOWS]; /* this rank's buffer in each region slot, or null */
};

/* The bytes of a buffer from `offset` on. */
struct rsm_ga_range {
  gpudata *buffer;
  size_t offset;
};

/* A collective call on its way from the checks to the world. */
struct rsm_ga_collective {
  gpucomm *comm;
  struct rsm_call call;
  const struct rsm_team *team; /* of all ranks */
  struct rsm_collective_task task;
  struct rsm_ga_range source, dest;  /* dest has no buffer on a rank that gets no result */
  size_t source_blocks, dest_blocks; /* 1, or one for each rank */
  size_t block_bytes;
};

/* Sets the context's message, or the process's if `context` is null. */
RSM_PRINTF(3)
void rsm_ga_set_message(gpucontext *context, const char *call_name, const char *format, ...);

/* RSM_REFUSE (base/status.h) for this layer: evaluates to `status`, and keeps the message for
 * gpucontext_error instead of printing it, as libgpuarray does. */
#define RSM_GA_REFUSE(context, status, ...) (rsm_ga_set_message(context, __VA_ARGS__), status)

static inline gpucontext *rsm_ga_retain(gpucontext *context) {
  ++context->references;
  return context;
}

/* Makes the context's device current, and gives the device that was current before. */
int rsm_ga_enter(const gpucontext *context);

/* Makes `previous_device` current again, and turns `error` into a status. */
int rsm_ga_leave(gpucontext *context, int previous_device, hipError_t error, const char *call_name);

/* Waits for the context's stream. */
int rsm_ga_synchronize(gpucontext *context, const char *call_name);

static inline char *rsm_ga_address(struct rsm_ga_range range) {
  return (char *)range.buffer->memory.base + range.offset;
}

/* Checks that the range has `bytes` bytes. `name` names the buffer in the message. */
int rsm_ga_check_range(struct rsm_ga_range range, size_t bytes, const char *name,
                       const char *call_name);

/* Frees the buffer if this was its last hold. */
void rsm_ga_drop_hold(gpudata *buffer);

/* Collective. Makes windows of the call's buffers, if they suit on every rank. */
void rsm_ga_map_buffers(const struct rsm_ga_collective *collective);

/* Local. Drops the windows' holds on their buffers, after this rank has left the world. */
void rsm_ga_drop_windows(gpucomm *comm);
