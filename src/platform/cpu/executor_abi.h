/* How compiled kernels call into the CPU executor. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/common/shape_abi.h>
#include <stdbool.h>

enum { RSM_CPU_SHARED_BYTES = 64 << 10, RSM_CPU_MAX_THREADS = 1024, RSM_CPU_MULTIPROCESSORS = 32 };

struct rsm_cpu_launch_config {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
  bool is_cooperative;
};

/* What rocshmem-cc has found out about a kernel. hipFunction_t points to one of these. */
struct ihipModuleSymbol_t {
  const void *address;
  unsigned most_threads;
  size_t shared_bytes; /* of the variables in its own body */
  /* Takes a pointer to each argument, or if `args` is null, all of them in `packed`. */
  hipError_t (*launch)(const void *address, const struct rsm_cpu_launch_config *config, void **args,
                       char *packed, size_t packed_bytes);
};

/* A kernel with its arguments. `run` is called once for each lane. */
struct rsm_cpu_closure {
  void (*run)(void *data);
  void (*destroy)(void *data);
  void *data;
  const void *identity; /* the kernel's address, if that is known, and else `run` */
};

struct rsm_cpu_vote_result {
  uint64_t value;  /* the value of lane `from_lane` */
  uint64_t ballot; /* the lanes that gave a non-zero value */
  uint64_t active; /* the lanes that took part */
};

enum rsm_cpu_transfer_kind { RSM_CPU_PUT, RSM_CPU_PUT_NBI, RSM_CPU_GET_NBI };

struct rsm_cpu_transfer {
  int kind, pe;
  char *to;
  const char *from;
  struct rsm_shape shape;
};

struct rsm_cpu_argument {
  uint64_t bits;
  bool is_address;
};

/* One lane's view of a call that its whole wave or workgroup must make. */
struct rsm_cpu_group_call {
  const char *name;
  const char *argument_names; /* as in the source: "(call, dest, source)" */
  const struct rsm_cpu_argument *arguments;
  size_t count;
  bool whole_workgroup;
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* These cannot be macros, because programs name their own variables blockDim and gridDim. */
extern __thread uint3 threadIdx __asm__("rocshmem_cpu_thread_index");
extern __thread uint3 blockIdx __asm__("rocshmem_cpu_block_index");
extern __thread uint3 blockDim __asm__("rocshmem_cpu_block_size");
extern __thread uint3 gridDim __asm__("rocshmem_cpu_grid_size");

/* Ends the process if the wave size has been set to another. `file` names the caller. */
bool rocshmem_cpu_fix_wave_size(int size, const char *file);
#if defined(ROCSHMEM_CPU_WAVE_SIZE) && defined(__cplusplus)
constexpr int warpSize = ROCSHMEM_CPU_WAVE_SIZE;
static const bool rsm_cpu_has_fixed_waves = rocshmem_cpu_fix_wave_size(warpSize, __BASE_FILE__);
#else
extern int warpSize __asm__("rocshmem_cpu_wave_size");
#endif

/* This thread's workgroup, or null outside a kernel. */
extern __thread void *rocshmem_cpu_workgroup;

/* Keeps a copy, which replaces any earlier one for that address. */
bool rocshmem_cpu_describe_kernel(const struct ihipModuleSymbol_t *kernel);
hipError_t rocshmem_cpu_launch(struct rsm_cpu_closure kernel,
                               const struct rsm_cpu_launch_config *config);
void *rocshmem_cpu_dynamic_shared(void);

/* The counter of the running grid's barrier, or null unless its launch is cooperative. */
uint64_t *rocshmem_cpu_grid_arrivals(void);

/* Waits for the workgroup's live lanes; returns how many gave a non-zero `vote`. */
int rocshmem_cpu_barrier(int vote);

/* The one operation behind all shuffles, votes and wave barriers. It waits for the live lanes of
 * `mask`. If the mask lacks the caller, it waits instead until no lane of the wave can run, and
 * then takes the lanes that called from the same source `line`. */
struct rsm_cpu_vote_result rocshmem_cpu_vote(uint64_t value, unsigned from_lane, uint64_t mask,
                                             int line);

/* Yields once, and returns the lanes of the wave that are then at the same `call_site`. */
uint64_t rocshmem_cpu_active_lanes(int call_site);

/* Both let other lanes run. A lane that pauses is in a wait, and has polled `tries` times. */
void rocshmem_cpu_yield(void);
void rocshmem_cpu_pause(unsigned tries);

/* Waits for the rest of the call's group, and ends the process unless all its lanes make the same
 * call with equal arguments. Call it only if rocshmem_cpu_checks is set. */
extern bool rocshmem_cpu_checks;
void rocshmem_cpu_check_call(const struct rsm_cpu_group_call *call);

/* ROCSHMEM_CPU_SHUFFLE. Call the next four functions only if it is not 0. */
extern uint64_t rocshmem_cpu_shuffle_seed;
/* Takes a transfer over. Every lane of the group calls this, and all but one pass null. */
void rocshmem_cpu_delay(const struct rsm_cpu_transfer *transfer, unsigned group_size);
/* For each PE, the puts delayed so far will be delivered before any later put. */
void rocshmem_cpu_fence_delayed(void);
/* Delivers every delayed transfer. */
void rocshmem_cpu_deliver_all(void);
/* Delivers the puts to `pe` that are this wave's, or that came before a fence. */
void rocshmem_cpu_deliver_before_atomic(int pe);

/* Ends every lane of the workgroup, wherever it is. */
__attribute__((noreturn)) void rocshmem_cpu_stop(void);

/* Prints an error, and ends the process. */
__attribute__((noreturn)) void rocshmem_cpu_fail(const char *where, const char *problem);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
