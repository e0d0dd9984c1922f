/* libgpuarray's communicators, and collectives on buffers.
 *
 * Every rank makes the same collective calls in the same order, with equal counts, types,
 * operations and roots. Buffers and offsets may differ. Offsets are bytes, with any alignment, and
 * counts are elements. A call may return before it has run; later calls on the context see its
 * result. Arguments are checked before any communication, so after a refusal the communicator is
 * still usable, and the other ranks are still waiting.
 *
 * Source and destination may be apart or start at the same byte, or the shorter may be the caller's
 * own block of the longer. */
#pragma once

#include <gpuarray/buffer.h>
#include <gpuarray/config.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GA_COMM_ID_BYTES 128

typedef struct _gpucomm gpucomm;

/** Plain bytes, which the program passes to all ranks by any means. */
typedef struct _gpucommCliqueId {
  char internal[GA_COMM_ID_BYTES];
} gpucommCliqueId;

/** Integer sums and products wrap. */
enum gpucomm_reduce_ops { GA_SUM, GA_PROD, GA_MAX, GA_MIN };

/** Local. Makes an id for one communicator. This process must live until the ranks have joined. */
GPUARRAY_PUBLIC int gpucomm_gen_clique_id(gpucontext *ctx, gpucommCliqueId *comm_id);
/** Waits until `ndev` processes have joined, each with its own rank. `*comm` is null on failure. */
GPUARRAY_PUBLIC int gpucomm_new(gpucomm **comm, gpucontext *ctx, gpucommCliqueId comm_id, int ndev,
                                int rank);
/** Finishes this rank's pending work, and does not wait for the others to call it. Takes null. */
GPUARRAY_PUBLIC void gpucomm_free(gpucomm *comm);

/** The same as gpucontext_error. */
GPUARRAY_PUBLIC const char *gpucomm_error(gpucontext *ctx);
/** Adds no reference. */
GPUARRAY_PUBLIC gpucontext *gpucomm_context(gpucomm *comm);
GPUARRAY_PUBLIC int gpucomm_get_count(gpucomm *comm, int *devcount);
GPUARRAY_PUBLIC int gpucomm_get_rank(gpucomm *comm, int *rank);

/** Only the root gets the result. The others' `dest` and `offdest` are ignored. */
GPUARRAY_PUBLIC int gpucomm_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                   size_t count, int typecode, int opcode, int root, gpucomm *comm);
/** Every rank gets the same bits. */
GPUARRAY_PUBLIC int gpucomm_all_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                       size_t count, int typecode, int opcode, gpucomm *comm);
/** `src` has a block of `count` for each rank. Rank r gets the reduction of all blocks r. */
GPUARRAY_PUBLIC int gpucomm_reduce_scatter(gpudata *src, size_t offsrc, gpudata *dest,
                                           size_t offdest, size_t count, int typecode, int opcode,
                                           gpucomm *comm);
/** The root's elements replace all others'. */
GPUARRAY_PUBLIC int gpucomm_broadcast(gpudata *array, size_t offset, size_t count, int typecode,
                                      int root, gpucomm *comm);
/** `dest` has a block of `count` for each rank. Block r gets rank r's elements. */
GPUARRAY_PUBLIC int gpucomm_all_gather(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest,
                                       size_t count, int typecode, gpucomm *comm);

#ifdef __cplusplus
}
#endif
