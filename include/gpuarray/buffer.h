/* libgpuarray's contexts and buffers. Every call is local. An int result is a ga_error, from
 * gpuarray/error.h. A call that fails changes nothing but the message of gpucontext_error. */
#pragma once

#include <gpuarray/config.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A device and one stream, on which the context's work runs in the order of the calls. */
typedef struct _gpucontext gpucontext;
typedef struct _gpucontext_props gpucontext_props;
/** A buffer in device memory. */
typedef struct _gpudata gpudata;

#define GA_CTX_SCHED_AUTO 0
#define GA_CTX_SCHED_SINGLE 1
#define GA_CTX_SCHED_MULTI 2

/** Makes the properties for gpucontext_init. By default they select the first usable device. */
GPUARRAY_PUBLIC int gpucontext_props_new(gpucontext_props **res);
GPUARRAY_PUBLIC void gpucontext_props_del(gpucontext_props *p);
GPUARRAY_PUBLIC int gpucontext_props_cuda_dev(gpucontext_props *p, int devno);
GPUARRAY_PUBLIC int gpucontext_props_opencl_dev(gpucontext_props *p, int platno, int devno);
/* The next four calls check their arguments, and have no other effect. */
GPUARRAY_PUBLIC int gpucontext_props_sched(gpucontext_props *p, int sched);
GPUARRAY_PUBLIC int gpucontext_props_set_single_stream(gpucontext_props *p);
GPUARRAY_PUBLIC int gpucontext_props_kernel_cache(gpucontext_props *p, const char *path);
GPUARRAY_PUBLIC int gpucontext_props_alloc_cache(gpucontext_props *p, size_t initial, size_t max);

/** Makes a context. `name` is "cuda" or "hip", both of which mean this build's devices. The call
 * frees `props`, even when it fails. A null `props` selects the defaults. */
GPUARRAY_PUBLIC int gpucontext_init(gpucontext **res, const char *name, gpucontext_props *props);
/** Drops a reference to the context. Buffers and communicators hold their own references, so they
 * and the context may be released in any order. */
GPUARRAY_PUBLIC void gpucontext_deref(gpucontext *ctx);
/** Returns the message of the context's latest failure. For a null `ctx`, returns that of the
 * latest failure that had no context. `err` is ignored. */
GPUARRAY_PUBLIC const char *gpucontext_error(gpucontext *ctx, int err);

/* Flags for gpudata_alloc. Access is not enforced, and host buffers are not supported. */
#define GA_BUFFER_READ_WRITE 0x00
#define GA_BUFFER_DEV 0x00
#define GA_BUFFER_READ_ONLY 0x01
#define GA_BUFFER_WRITE_ONLY 0x02
#define GA_BUFFER_INIT 0x04
#define GA_BUFFER_HOST 0x08
#define GA_BUFFER_MASK 0xffff

/** Allocates `sz` bytes, which with GA_BUFFER_INIT start as a copy of `data`. On failure, returns
 * null, and stores the error in `*ret` unless `ret` is null. */
GPUARRAY_PUBLIC gpudata *gpudata_alloc(gpucontext *ctx, size_t sz, void *data, int flags, int *ret);
/** Adds a reference to the buffer. */
GPUARRAY_PUBLIC void gpudata_retain(gpudata *b);
/** Drops a reference, and frees the buffer with the last one. `b` may be null, or have work
 * pending. */
GPUARRAY_PUBLIC void gpudata_release(gpudata *b);
GPUARRAY_PUBLIC gpucontext *gpudata_context(gpudata *b);

/* These calls copy from and to host memory, and are complete when they return. Here and below,
 * offsets and sizes count bytes. */
GPUARRAY_PUBLIC int gpudata_write(gpudata *dst, size_t dstoff, const void *src, size_t sz);
GPUARRAY_PUBLIC int gpudata_read(void *dst, gpudata *src, size_t srcoff, size_t sz);
/** Copies between buffers of one context. The ranges must not overlap. */
GPUARRAY_PUBLIC int gpudata_move(gpudata *dst, size_t dstoff, gpudata *src, size_t srcoff,
                                 size_t sz);
/** Sets every byte from `dstoff` to the buffer's end to `data`. */
GPUARRAY_PUBLIC int gpudata_memset(gpudata *dst, size_t dstoff, int data);
/** Waits for all earlier work on the buffer. */
GPUARRAY_PUBLIC int gpudata_sync(gpudata *b);

#define GA_BUFFER_PROP_CTX 512    /* a gpucontext * */
#define GA_BUFFER_PROP_REFCNT 513 /* an unsigned int */
#define GA_BUFFER_PROP_SIZE 514   /* a size_t */

/** Stores a property in `*res`, which has the type that is shown beside the property above. */
GPUARRAY_PUBLIC int gpudata_property(gpudata *buf, int prop_id, void *res);

#ifdef __cplusplus
}
#endif
