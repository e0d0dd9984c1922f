/* The library's own point-to-point kernel, behind the stream calls and the host's atomics. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/platform/tuning_abi.h>
#include <rocshmem/detail/world/world_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What any of the library's kernels needs to make a device call. */
struct rsm_kernel_call {
  struct rsm_device_world *world;
  const char *name; /* in host memory */
  bool inspected;
  uint64_t *timeline; /* or null; see timelines.h */
};

enum rsm_rma_kind {
  RSM_RMA_PUT,
  RSM_RMA_GET,
  RSM_RMA_PUT_SIGNAL,
  RSM_RMA_QUIET,
  RSM_RMA_WAIT,
  RSM_RMA_ATOMIC,
  RSM_RMA_CLOCK
};

struct rsm_rma_task {
  struct rsm_kernel_call call;
  int kind;
  int pe;
  void *dest;
  const void *source;
  size_t bytes;
  void *word;
  int op; /* a signal operation, a comparison or an rsm_atomic */
  uint64_t value, expected;
  uint64_t *result;
  /* For a put with a signal on several workgroups: they count themselves in the first, and the last
   * to finish clears the second, which is pinned. */
  uint32_t *finished_workgroups, *counter_is_taken;
};

const void *rsm_rma_kernel(void);
hipError_t rsm_launch_rma(struct rsm_rma_task task, unsigned blocks, bool bounded,
                          hipStream_t stream);

#ifdef __cplusplus
}
#endif
