/* Allocates, copies and frees the buffers of a context. Nothing here involves another rank. */
#include <stdlib.h>

#include "api/gpucomm/objects.h"

/* A GPU shares memory in granules of this size, so a smaller allocation would expose its
 * neighbours. */
enum { GRANULE_BYTES = 2 << 20 };

static int refuse_null(const char *name, const char *call_name) {
  return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, call_name, "%s is null.", name);
}

int rsm_ga_check_range(struct rsm_ga_range range, size_t bytes, const char *name,
                       const char *call_name) {
  if (range.offset <= range.buffer->bytes && bytes <= range.buffer->bytes - range.offset)
    return 0;
  return RSM_GA_REFUSE(range.buffer->context, GA_VALUE_ERROR, call_name,
                       "%zu bytes at offset %zu do not fit %s, which has %zu. Offsets count bytes.",
                       bytes, range.offset, name, range.buffer->bytes);
}

/* A buffer larger than the scratch is made shareable if possible, to serve in a window. */
static hipError_t allocate_memory(gpudata *buffer) {
  const gpucontext *context = buffer->context;
  if (buffer->bytes > context->staging_bytes && context->shared_kind != RSM_MEMORY_HOST) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    hipError_t error = hipMemGetInfo(&free_bytes, &total_bytes);
    /* A memory file gets its pages on first use, so creating too large a file would succeed. */
    if (error != hipSuccess || buffer->bytes > total_bytes)
      return error != hipSuccess ? error : hipErrorOutOfMemory;
    size_t bytes = (buffer->bytes + GRANULE_BYTES - 1) / GRANULE_BYTES * GRANULE_BYTES;
    buffer->shareable = rsm_shared_create(&buffer->memory, context->shared_kind, bytes,
                                          context->stream) == hipSuccess;
    if (buffer->shareable)
      return hipSuccess;
    (void)hipGetLastError();
  }
  return hipMalloc(&buffer->memory.base, buffer->bytes > 0 ? buffer->bytes : 1);
}

static int check_flags(gpucontext *context, const void *data, int flags, const char *call_name) {
  if ((flags & GA_BUFFER_INIT) && !data)
    return RSM_GA_REFUSE(context, GA_VALUE_ERROR, call_name,
                         "GA_BUFFER_INIT needs data, which is null.");
  if ((flags & GA_BUFFER_READ_ONLY) && (flags & GA_BUFFER_WRITE_ONLY))
    return RSM_GA_REFUSE(context, GA_VALUE_ERROR, call_name,
                         "GA_BUFFER_READ_ONLY and GA_BUFFER_WRITE_ONLY exclude each other.");
  if (flags & GA_BUFFER_HOST)
    return RSM_GA_REFUSE(context, GA_DEVSUP_ERROR, call_name,
                         "buffers are in device memory. Leave GA_BUFFER_HOST out.");
  return 0;
}

static int create(gpudata **result, gpucontext *context, size_t bytes, const char *call_name) {
  gpudata *buffer = rsm_allocate(1, sizeof *buffer);
  buffer->context = context;
  buffer->bytes = bytes;
  int previous = rsm_ga_enter(context);
  int status = rsm_ga_leave(context, previous, allocate_memory(buffer), call_name);
  if (status == GA_MEMORY_ERROR)
    rsm_ga_set_message(context, call_name,
                       "device %d has no room for %zu bytes. Release other buffers.",
                       context->device, bytes);
  if (status != 0) {
    free(buffer);
    return status;
  }
  rsm_ga_retain(context);
  buffer->references = buffer->holds = 1;
  *result = buffer;
  return 0;
}

gpudata *gpudata_alloc(gpucontext *ctx, size_t sz, void *data, int flags, int *ret) {
  gpudata *buffer = NULL;
  int status = ctx ? check_flags(ctx, data, flags, __func__) : refuse_null("ctx", __func__);
  if (status == 0)
    status = create(&buffer, ctx, sz, __func__);
  if (status == 0 && (flags & GA_BUFFER_INIT))
    status = gpudata_write(buffer, 0, data, sz);
  if (status == 0)
    return buffer;
  gpudata_release(buffer);
  if (ret)
    *ret = status;
  return NULL;
}

void gpudata_retain(gpudata *b) {
  if (b)
    ++b->references;
}

void gpudata_release(gpudata *b) {
  if (b && --b->references == 0)
    rsm_ga_drop_hold(b);
}

void rsm_ga_drop_hold(gpudata *buffer) {
  if (--buffer->holds > 0)
    return;
  gpucontext *context = buffer->context;
  int previous = rsm_ga_enter(context);
  hipError_t error = hipStreamSynchronize(context->stream);
  if (buffer->shareable)
    rsm_shared_release(&buffer->memory);
  else
    (void)hipFree(buffer->memory.base);
  rsm_ga_leave(context, previous, error, "gpudata_release");
  gpucontext_deref(context);
  free(buffer);
}

gpucontext *gpudata_context(gpudata *b) { return b ? b->context : NULL; }

/* Copies between `range` and `host`, and waits, so that the program may reuse its memory. */
static int copy_with_host(struct rsm_ga_range range, void *host, size_t bytes, bool reads,
                          const char *call_name) {
  if (!range.buffer)
    return refuse_null("the buffer", call_name);
  if (bytes == 0)
    return 0;
  int status = rsm_ga_check_range(range, bytes, reads ? "src" : "dst", call_name);
  if (status != 0)
    return status;
  gpucontext *context = range.buffer->context;
  if (!host)
    return RSM_GA_REFUSE(context, GA_VALUE_ERROR, call_name, "%s is null.", reads ? "dst" : "src");
  void *on_device = rsm_ga_address(range);
  int previous = rsm_ga_enter(context);
  hipError_t error = hipStreamSynchronize(context->stream);
  if (error == hipSuccess)
    error = rsm_blocking_copy(context->copier, reads ? host : on_device, 0,
                              reads ? on_device : host, 0, bytes, 1);
  return rsm_ga_leave(context, previous, error, call_name);
}

int gpudata_write(gpudata *dst, size_t dstoff, const void *src, size_t sz) {
  return copy_with_host((struct rsm_ga_range){dst, dstoff}, (void *)src, sz, false, __func__);
}

int gpudata_read(void *dst, gpudata *src, size_t srcoff, size_t sz) {
  return copy_with_host((struct rsm_ga_range){src, srcoff}, dst, sz, true, __func__);
}

int gpudata_move(gpudata *dst, size_t dstoff, gpudata *src, size_t srcoff, size_t sz) {
  const struct rsm_ga_range to = {dst, dstoff};
  const struct rsm_ga_range from = {src, srcoff};
  if (!dst || !src)
    return refuse_null(dst ? "src" : "dst", __func__);
  if (dst->context != src->context)
    return RSM_GA_REFUSE(dst->context, GA_VALUE_ERROR, __func__,
                         "dst and src belong to different contexts. Read one and write the other.");
  if (rsm_ga_check_range(to, sz, "dst", __func__) || rsm_ga_check_range(from, sz, "src", __func__))
    return GA_VALUE_ERROR;
  int previous = rsm_ga_enter(dst->context);
  hipError_t error = hipMemcpyAsync(rsm_ga_address(to), rsm_ga_address(from), sz, hipMemcpyDefault,
                                    dst->context->stream);
  return rsm_ga_leave(dst->context, previous, error, __func__);
}

int gpudata_memset(gpudata *dst, size_t dstoff, int data) {
  const struct rsm_ga_range rest = {dst, dstoff};
  if (!dst)
    return refuse_null("dst", __func__);
  if (rsm_ga_check_range(rest, 0, "dst", __func__) != 0)
    return GA_VALUE_ERROR;
  int previous = rsm_ga_enter(dst->context);
  hipError_t error =
      hipMemsetAsync(rsm_ga_address(rest), data, dst->bytes - dstoff, dst->context->stream);
  return rsm_ga_leave(dst->context, previous, error, __func__);
}

int gpudata_sync(gpudata *b) {
  return b ? rsm_ga_synchronize(b->context, __func__) : refuse_null("the buffer", __func__);
}

int gpudata_property(gpudata *buf, int prop_id, void *res) {
  if (!buf || !res)
    return RSM_GA_REFUSE(gpudata_context(buf), GA_VALUE_ERROR, __func__, "buf or res is null.");
  switch (prop_id) {
  case GA_BUFFER_PROP_CTX: *(gpucontext **)res = buf->context; return 0;
  case GA_BUFFER_PROP_REFCNT: *(unsigned *)res = buf->references; return 0;
  case GA_BUFFER_PROP_SIZE: *(size_t *)res = buf->bytes; return 0;
  default:
    return RSM_GA_REFUSE(buf->context, GA_INVALID_ERROR, __func__,
                         "prop_id is %d, but must be GA_BUFFER_PROP_CTX, _REFCNT or _SIZE.",
                         prop_id);
  }
}
