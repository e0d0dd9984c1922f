/* The grids that are running. The pool's lock guards all of this but a pulse's counts. */
#pragma once

#include <pthread.h>

#include "executor/executor.h"

/* A thread that runs a grid's workgroups. */
struct rsm_cpu_resident {
  struct rsm_cpu_pulse pulse;
  pthread_t thread;
  uint3 block;
  struct rsm_cpu_resident *next;

  /* Kept by jams.c: when the present turn was first seen, and the thread's time on a core then. */
  uint64_t seen_turns;
  int64_t seen_at_ms, seen_cpu_ms;
};

struct rsm_cpu_grid {
  const struct rsm_cpu_closure *kernel;
  uint3 size, block_size;
  size_t shared_bytes;
  uint64_t blocks, started;
  unsigned threads, threads_allowed;
  struct rsm_cpu_resident *residents;
  pthread_cond_t drained;
  struct rsm_cpu_grid *next;

  /* Kept by jams.c. */
  uint64_t seen_started;
  int64_t stuck_since_ms;
  int reported; /* the gravest rsm_starvation_kind so far */
};

/* The first grid of the list. */
struct rsm_cpu_grid *rsm_cpu_lock_grids(void);
void rsm_cpu_unlock_grids(void);
