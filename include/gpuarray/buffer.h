/* libgpuarray's contexts and buffers. Every call here is local. An int result is a ga_error
 * (gpuarray/error.h); a call that fails changes nothing but the message. */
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

/** The default device is the first usable one. */
GPUARRAY_PUBLIC int gpucontext_props_new(gpucontext_props **res);
GPUARRAY_PUBLIC void gpucontext_props_del(gpucontext_props *p);
GPUARRAY_PUBLIC int gpucontext_props_cuda_dev(gpucontext_props *p, int devno);
GPUARRAY_PUBLIC int gpucontext_props_opencl_dev(gpucontext_props *p, int platno, int devno);
/* These four check their arguments, and have no effect. */
GPUARRAY_PUBLIC int gpucontext_props_sched(gpucontext_props *p, int sched);
GPUARRAY_PUBLIC int gpucontext_props_set_single_stream(gpucontext_props *p);
GPUARRAY_PUBLIC int gpucontext_props_kernel_cache(gpucontext_props *p, const char *path);
GPUARRAY_PUBLIC int gpucontext_props_alloc_cache(gpucontext_props *p, size_t initial, size_t max);

/** "cuda" and "hip" both name this build's devices. Always consumes `props`; null for defaults. */
GPUARRAY_PUBLIC int gpucontext_init(gpucontext **res, const char *name, gpucontext_props *props);
/** Drops a reference. Buffers and communicators hold their own, so any order of release works. */
GPUARRAY_PUBLIC void gpucontext_deref(gpucontext *ctx);
/** The message of the context's latest failure, or for null, of the latest that had no context.
 * `err` is ignored. */
GPUARRAY_PUBLIC const char *gpucontext_error(gpucontext *ctx, int err);

/* Flags for gpudata_alloc. Access is not enforced, and host buffers are not supported. */
#define GA_BUFFER_READ_WRITE 0x00
#define GA_BUFFER_DEV 0x00
#define GA_BUFFER_READ_ONLY 0x01
#define GA_BUFFER_WRITE_ONLY 0x02
#define GA_BUFFER_INIT 0x04
#define GA_BUFFER_HOST 0x08
#define GA_BUFFER_MASK 0xffff

/** With GA_BUFFER_INIT, starts as a copy of `data`. On failure it gives null, and sets `*ret`
 * unless that is null. */
GPUARRAY_PUBLIC gpudata *gpudata_alloc(gpucontext *ctx, size_t sz, void *data, int flags, int *ret);
GPUARRAY_PUBLIC void gpudata_retain(gpudata *b);
/** Takes null, and a buffer with work pending. */
GPUARRAY_PUBLIC void gpudata_release(gpudata *b);
GPUARRAY_PUBLIC gpucontext *gpudata_context(gpudata *b);

/* Offsets and sizes are bytes. A write or a read is complete when it returns. */
GPUARRAY_PUBLIC int gpudata_write(gpudata *dst, size_t dstoff, const void *src, size_t sz);
GPUARRAY_PUBLIC int gpudata_read(void *dst, gpudata *src, size_t srcoff, size_t sz);
/** Within one context. The ranges must not overlap. */
GPUARRAY_PUBLIC int gpudata_move(gpudata *dst, size_t dstoff, gpudata *src, size_t srcoff,
                                 size_t sz);
/** Fills from `dstoff` to the buffer's end. */
GPUARRAY_PUBLIC int gpudata_memset(gpudata *dst, size_t dstoff, int data);
/** Waits for all earlier work on the buffer. */
GPUARRAY_PUBLIC int gpudata_sync(gpudata *b);

#define GA_BUFFER_PROP_CTX 512    /* a gpucontext * */
#define GA_BUFFER_PROP_REFCNT 513 /* an unsigned int */
#define GA_BUFFER_PROP_SIZE 514   /* a size_t */

GPUARRAY_PUBLIC int gpudata_property(gpudata *buf, int prop_id, void *res);

#ifdef __cplusplus
}
#endif
