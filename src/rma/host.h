/* Point-to-point calls from host code. Each is complete on return. Bad input ends the job. */
#pragma once

#include <rocshmem/detail/rma/wait_abi.h>

#include "diag/stats.h"
#include "rma/kernels.h"
#include "world/regions.h"

/* What kernels write for the host. */
struct rsm_rma_pinned {
  uint64_t result;
  uint32_t counter_is_taken[RSM_SIGNAL_COUNTERS];
};

struct rsm_rma {
  pthread_mutex_t lock; /* one kernel at a time uses `result` */
  struct rsm_rma_pinned *pinned;
  unsigned next_counter;
  unsigned most_workgroups;
};

/* The action, for rsm_device_refuse, of readying the library's kernels. */
#define RSM_LOADING_KERNELS "load the library's kernels, which may have been built for another GPU"

rsm_status rsm_rma_open(const struct rsm_call *call);
void rsm_rma_close(struct rsm_rma *rma);

/* Loads `kernel`, since a first launch can block while another kernel spins, and lowers
 * `most_workgroups` to a third of what this PE can have resident, so that calls on different
 * streams never starve each other. */
hipError_t rsm_load_kernel(const struct rsm_world *world, const void *kernel, unsigned threads,
                           unsigned *most_workgroups);
unsigned rsm_workgroups_for(size_t bytes, unsigned most_workgroups);

struct rsm_moment rsm_read_clocks(const struct rsm_call *call);

/* The world PE that `rank` of the caller's team is. */
int rsm_check_pe(const struct rsm_call *call, int rank);

void rsm_put(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank);
void rsm_get(const struct rsm_call *call, void *dest, const void *source, struct rsm_shape rows,
             int rank);
struct rsm_shape rsm_strided_rows(const struct rsm_call *call, ptrdiff_t dest_stride,
                                  ptrdiff_t source_stride, size_t count, size_t element_bytes);

uint64_t rsm_atomic(const struct rsm_call *call, int op, void *word, size_t bytes, uint64_t value,
                    uint64_t expected, int rank);
void rsm_signal(const struct rsm_call *call, uint64_t *word, uint64_t value, int op, int rank);
uint64_t rsm_watch(const struct rsm_call *call, const struct rsm_wait *wait, bool blocks);

void rsm_set_lock(const struct rsm_call *call, long *word);
bool rsm_try_lock(const struct rsm_call *call, long *word); /* true if it has taken the lock */
void rsm_clear_lock(const struct rsm_call *call, long *word);
