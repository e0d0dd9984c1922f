/* libgpuarray's communicators, and collectives on buffers.
 *
 * Every rank makes the same collective calls in the same order, with equal counts, types,
 * operations and roots. Buffers and offsets may differ. Offsets count bytes, with any alignment.
 * `count` is a number of elements, `typecode` is from gpuarray/types.h, and `opcode` is a
 * gpucomm_reduce_ops. A call may return before it has run; later calls on the context see its
 * result.
 *
 * A call with bad arguments returns a ga_error. If every rank refuses the call, the communicator
 * stays usable. If only some do, or if the ranks' calls differ, the job ends with a message.
 *
 * The source and destination ranges must not overlap, with two exceptions: they may start at the
 * same byte, or the shorter may be the caller's own block of the longer. */
#pragma once

#include <gpuarray/buffer.h>
#include <gpuarray/config.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GA_COMM_ID_BYTES 128

typedef struct _gpucomm gpucomm;

/** Names a communicator that is about to form. The program sends it to all ranks by any means. */
typedef struct _gpucommCliqueId {
  char internal[GA_COMM_ID_BYTES];
} gpucommCliqueId;

/** The operations of reductions. Integer sums and products wrap. */
enum gpucomm_reduce_ops { GA_SUM, GA_PROD, GA_MAX, GA_MIN };

/** Local. Makes an id for one communicator. This process must live until the ranks have joined. */
GPUARRAY_PUBLIC int gpucomm_gen_clique_id(gpucontext *ctx, gpucommCliqueId *comm_id);
/** Joins communicator `comm_id` as `rank`, and waits until all `ndev` processes have joined. On
 * failure, `*comm` is null. */
GPUARRAY_PUBLIC int gpucomm_new(gpucomm **comm, gpucontext *ctx, gpucommCliqueId comm_id, int ndev,
                                int rank);
/** Finishes this rank's pending work and frees the communicator, without waiting for the other
 * ranks to do so. `comm` may be null. */
GPUARRAY_PUBLIC void gpucomm_free(gpucomm *comm);

/** Returns the message of the context's latest failure, as gpucontext_error does. */
GPUARRAY_PUBLIC const char *gpucomm_error(gpucontext *ctx);
/** Returns the communicator's context, without adding a reference to it. */
GPUARRAY_PUBLIC gpucontext *gpucomm_context(gpucomm *comm);
GPUARRAY_PUBLIC int gpucomm_get_count(gpucomm *comm, int *devcount);
GPUARRAY_PUBLIC int gpucomm_get_rank(gpucomm *comm, int *rank);

/** Reduces all ranks' elements into the root's `dest`. The other ranks' `dest` and `offdest` are
 * ignored. */
GPUARRAY_PUBLIC int gpucomm_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                   size_t count, int typecode, int opcode, int root, gpucomm *comm);
/** Reduces all ranks' elements into every rank's `dest`. All get the same bits. */
GPUARRAY_PUBLIC int gpucomm_all_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                       size_t count, int typecode, int opcode, gpucomm *comm);
/** `src` has a block of `count` elements for each rank. Rank r's `dest` gets the reduction of all
 * ranks' block r. */
GPUARRAY_PUBLIC int gpucomm_reduce_scatter(gpudata *src, size_t offsrc, gpudata *dest,
                                           size_t offdest, size_t count, int typecode, int opcode,
                                           gpucomm *comm);
/** Copies the root's elements to `array` on every other rank. */
GPUARRAY_PUBLIC int gpucomm_broadcast(gpudata *array, size_t offset, size_t count, int typecode,
                                      int root, gpucomm *comm);
/** `dest` has a block of `count` elements for each rank. Block r gets rank r's `src`. */
GPUARRAY_PUBLIC int gpucomm_all_gather(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                       size_t count, int typecode, gpucomm *comm);

#ifdef __cplusplus
}
#endif
