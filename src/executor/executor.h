/* What the parts of the CPU executor share. */
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include "platform/common/threads.h"

#ifdef __cplusplus
extern "C" {
#endif

/* See rsm_executor_hold_stopped_kernels. */
extern bool rsm_cpu_holds_stopped_kernels;

enum {
  RSM_CPU_STACK_BYTES = 256 << 10,
  RSM_CPU_REGISTERS_PER_THREAD = 32, /* as reported */
  RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR = 8,
  RSM_CPU_MAX_RESIDENT = RSM_CPU_MULTIPROCESSORS * RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR,
};

/* Reads ROCSHMEM_CPU_WAVE_SIZE and ROCSHMEM_CPU_SHUFFLE, once. */
void rsm_cpu_configure(void);

/* Why a lane's turn ended, from the busiest to the idlest. RSM_CPU_WORKS: it reached a barrier, a
 * wave operation or the kernel's end. RSM_CPU_POLLS: it used an atomic or a fence, which may be a
 * poll. RSM_CPU_WAITS: it paused in a wait. */
enum rsm_cpu_activity { RSM_CPU_WORKS, RSM_CPU_POLLS, RSM_CPU_WAITS };

/* What a running workgroup publishes for preemption.c, and with relaxed atomics for starvation.c. A
 * turn is one lane's run between two switches. */
struct rsm_cpu_progress {
  uint64_t turns;
  unsigned ready;    /* how many other lanes could run */
  unsigned activity; /* the rsm_cpu_activity of the last turn */
};

/* Runs one workgroup on this thread, at the blockIdx, blockDim and gridDim already set. */
void rsm_cpu_run_workgroup(const struct rsm_cpu_closure *kernel, struct rsm_cpu_progress *progress);

/* Lets this thread's grid have one more thread. The caller's workgroup is waiting, perhaps for a
 * workgroup that has not started. */
void rsm_cpu_allow_another_thread(void);

#ifdef __cplusplus
}
#endif
