/* What the parts of the CPU executor share. */
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include "platform/common/threads.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  RSM_CPU_MAX_THREADS = 1024,
  RSM_CPU_MULTIPROCESSORS = 32,
  RSM_CPU_BLOCKS_PER_MULTIPROCESSOR = 8,
  RSM_CPU_RESIDENT_BLOCKS = RSM_CPU_MULTIPROCESSORS * RSM_CPU_BLOCKS_PER_MULTIPROCESSOR,
};

/* Reads ROCSHMEM_CPU_WAVE_SIZE and ROCSHMEM_CPU_SHUFFLE, once. */
void rsm_cpu_configure(void);

enum rsm_cpu_activity { RSM_CPU_WORKS, RSM_CPU_POLLS, RSM_CPU_WAITS };

/* What a workgroup shows of itself to other threads, in relaxed atomics. */
struct rsm_cpu_pulse {
  uint64_t turns;
  unsigned lane, ready; /* whose turn it is, and how many others could run */
  unsigned activity;    /* as the last turn ended. Any atomic or fence may be a poll. */
};

/* Runs one workgroup on this thread, at the blockIdx, blockDim and gridDim already set. */
void rsm_cpu_run_workgroup(const struct rsm_cpu_closure *kernel, struct rsm_cpu_pulse *pulse);

/* This thread's workgroup is waiting, perhaps for one that has not started. */
void rsm_cpu_admit_workgroup(void);

#ifdef __cplusplus
}
#endif
