/* The point-to-point calls that host code makes (host.c), or puts on a stream (stream.c). Bad input
 * ends the job. `rank` counts in the team of the call's context, and `pe` in the world. */
#pragma once

#include <rocshmem/detail/rma/wait_abi.h>

#include "diag/inspection.h"
#include "rma/kernels.h"
#include "world/network.h"
#include "world/regions.h"

/* Pinned host memory that kernels write and the host reads. */
struct rsm_rma_pinned {
  uint64_t result;
  uint32_t counter_is_taken[RSM_SIGNAL_COUNTERS]; /* see reserve_counter() in stream.c */
};

/* A world's state for these calls. */
struct rsm_rma {
  pthread_mutex_t lock; /* It lets one kernel at a time use `pinned->result`. */
  struct rsm_rma_pinned *pinned;
  unsigned next_counter;
  unsigned most_workgroups;              /* see rsm_load_kernel */
  struct rsm_clock_reading first_clocks; /* as read at init, for ROCSHMEM_STATS */
};

/* The `action` to give rsm_device_refuse if rsm_load_kernel fails. */
#define RSM_LOADING_KERNELS "load the library's kernels, which may have been built for another GPU"

rsm_status rsm_rma_open(const struct rsm_call *call);
void rsm_rma_close(struct rsm_rma *rma);

/* Loads `kernel` now, because a first launch can block while another kernel spins. It also lowers
 * `most_workgroups` to a third of what this PE can have resident, so that calls on different
 * streams never starve each other. */
hipError_t rsm_load_kernel(const struct rsm_world *world, const void *kernel, unsigned threads,
                           unsigned *most_workgroups);

/* Gives the size of the grid that moves `bytes`, from 1 to `most_workgroups`. */
unsigned rsm_workgroups_for(size_t bytes, unsigned most_workgroups);

/* Reads the device's clock, with a kernel, and the host's. */
struct rsm_clock_reading rsm_read_clocks(const struct rsm_call *call);

/* These check a call's arguments as rsm_require does. A transfer of nothing leaves `remote` zeroed.
 */
rsm_status rsm_check_pe(const struct rsm_call *call, int rank);
rsm_status rsm_check_transfer(const struct rsm_call *call, bool is_put, const void *dest,
                              const void *source, const struct rsm_shape *shape, int rank,
                              struct rsm_symmetric *remote);
rsm_status rsm_check_word(const struct rsm_call *call, const void *word, size_t bytes, int rank,
                          struct rsm_symmetric *found);
rsm_status rsm_check_signal_op(const struct rsm_call *call, int op);

/* The calls from here to rsm_clear_lock are complete when they return. */
void rsm_put(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank);
void rsm_get(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank);
uint64_t rsm_atomic(const struct rsm_call *call, int op, void *word, size_t bytes, uint64_t value,
                    uint64_t expected, int rank);
void rsm_signal(const struct rsm_call *call, uint64_t *word, uint64_t value, int op, int rank);
uint64_t rsm_wait_or_test(const struct rsm_call *call, const struct rsm_wait *wait, bool blocking);
void rsm_set_lock(const struct rsm_call *call, long *word);
bool rsm_try_lock(const struct rsm_call *call, long *word); /* true if it has taken the lock */
void rsm_clear_lock(const struct rsm_call *call, long *word);

/* Checks the strides of an iput or iget, which count elements, and gives its shape. */
struct rsm_shape rsm_strided_rows(const struct rsm_call *call, ptrdiff_t dest_stride,
                                  ptrdiff_t source_stride, size_t count, size_t element_bytes);

/* Enqueues `task`, and fills in its `call` and `timeline`. The kernel checks the arguments. So does
 * the host first, if the thread raises its errors. */
void rsm_rma_on_stream(const struct rsm_call *call, struct rsm_rma_task task, hipStream_t stream);

/* The same for a put or get of strided memory. The task's `bytes` is filled in too. */
void rsm_tile_on_stream(const struct rsm_call *call, struct rsm_rma_task task,
                        const struct rsm_shape *shape, hipStream_t stream);

/* The path to a peer, as route.hpp has it for kernels. These check nothing. The remote side is a
 * pointer if the peer is mapped, and an unmapped address otherwise. */

/* A put through the network is complete only after rsm_route_quiet. */
static inline void rsm_route_put(const struct rsm_call *call, char *dest, int pe,
                                 const void *source, struct rsm_shape rows) {
  if (rsm_is_unmapped(dest))
    call->world->network->put(call, (uintptr_t)dest, pe, source, rows);
  else
    rsm_copy_rows(call, dest, source, rows);
}

static inline void rsm_route_get(const struct rsm_call *call, void *dest, const char *source,
                                 int pe, struct rsm_shape rows) {
  if (rsm_is_unmapped(source))
    call->world->network->get(call, dest, (uintptr_t)source, pe, rows);
  else
    rsm_copy_rows(call, dest, source, rows);
}

static inline void rsm_route_quiet(const struct rsm_call *call, bool kernels_too) {
  if (call->world->network)
    call->world->network->quiet(call, kernels_too);
}
