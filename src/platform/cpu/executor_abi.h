/* How compiled kernels call into the CPU executor. */
#pragma once

#include <hip/hip_runtime_api.h>

enum { RSM_CPU_SHARED_BYTES = 64 << 10 };

/* A kernel with its arguments. `run` is called once for each lane. */
struct rsm_cpu_closure {
  void (*run)(void *data);
  void (*destroy)(void *data);
  void *data;
};

struct rsm_cpu_tally {
  uint64_t value;  /* of the lane that was asked for */
  uint64_t ballot; /* the lanes that gave a non-zero value */
  uint64_t active; /* the lanes that took part */
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Real variables, not macros: programs name their own variables blockDim and gridDim. */
extern __thread uint3 threadIdx __asm__("rocshmem_cpu_thread_index");
extern __thread uint3 blockIdx __asm__("rocshmem_cpu_block_index");
extern __thread uint3 blockDim __asm__("rocshmem_cpu_block_size");
extern __thread uint3 gridDim __asm__("rocshmem_cpu_grid_size");
extern int warpSize __asm__("rocshmem_cpu_wave_size");

/* Null outside a kernel. */
extern __thread void *rocshmem_cpu_workgroup;

hipError_t rocshmem_cpu_launch(struct rsm_cpu_closure kernel, dim3 grid, dim3 block,
                               size_t shared_bytes, hipStream_t stream);
void *rocshmem_cpu_dynamic_shared(void);

/* Waits for the workgroup's live lanes; returns how many gave a non-zero `vote`. */
int rocshmem_cpu_barrier(int vote);

/* Waits for the live lanes of `mask`. With a mask that lacks the caller, it waits instead until no
   lane of the wave can run, and then joins those that called from the same `line`. */
struct rsm_cpu_tally rocshmem_cpu_vote(uint64_t value, unsigned from_lane, uint64_t mask, int line);

/* Gives other lanes one turn, and returns those of the wave that came to the same `place`. */
uint64_t rocshmem_cpu_gather(int place);

/* Gives other lanes a turn. `pause` also says that this lane has waited in vain `tries` times. */
void rocshmem_cpu_yield(void);
void rocshmem_cpu_pause(unsigned tries);

__attribute__((noreturn)) void rocshmem_cpu_fail(const char *where, const char *problem);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
