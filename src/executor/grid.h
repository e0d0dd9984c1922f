/* The running grids, which grid.c schedules and starvation.c inspects. The pool's lock guards every
 * field except a resident's `progress`. */
#pragma once

#include <pthread.h>

#include "executor/executor.h"
#include "executor/ranges.h"

/* A thread that runs a grid's workgroups. */
struct rsm_cpu_resident {
  struct rsm_cpu_progress progress;
  uint3 index; /* the blockIdx of its current workgroup */
  struct rsm_cpu_resident *next;
};

struct rsm_cpu_grid {
  const struct rsm_cpu_closure *kernel;
  uint3 size, workgroup_size;
  size_t shared_bytes;
  struct rsm_cpu_range code; /* the segment that holds the kernel */
  bool is_cooperative;
  uint64_t arrivals;            /* at its barrier; only kernels use this, with atomics */
  uint64_t workgroups, started; /* how many there are, and how many have started */
  unsigned threads, threads_allowed;
  struct rsm_cpu_resident *residents;
  pthread_cond_t drained;
  struct rsm_cpu_grid *next;

  /* For starvation.c. */
  uint64_t seen_started;
  int64_t stuck_since_ms;
  int reported; /* the worst rsm_starvation_kind so far */
};

/* Takes the pool's lock, and gives the first grid of the list. */
struct rsm_cpu_grid *rsm_cpu_lock_grids(void);
void rsm_cpu_unlock_grids(void);
