/* The library's own point-to-point kernels, behind the stream calls and the host's atomics. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/common/shape_abi.h>
#include <rocshmem/detail/platform/tuning_abi.h>
#include <rocshmem/detail/world/call_abi.h>
#include <rocshmem/detail/world/world_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The arguments of one launch. */
struct rsm_rma_task {
  struct rsm_device_call call;
  const uint8_t *has_stopped; /* see rsm_stop_mark */
  uint64_t *timeline;         /* or null; see rma/timelines.h */
  int operation; /* RSM_OP_SIGNAL means a put, which may be empty, and then a signal. */
  int pe;
  void *dest;
  const void *source;
  size_t bytes;
  void *word;
  int op; /* a signal operation, a comparison or an rsm_atomic */
  uint64_t value, expected;
  uint64_t *result;
  /* For a put with a signal on several workgroups. Each adds one to `finished_workgroups`. The last
   * sends the signal, and then clears `counter_is_taken`, which is in pinned host memory. */
  uint32_t *finished_workgroups, *counter_is_taken;
};

const void *rsm_rma_kernel(void);

/* A `bounded` grid takes no more than one stream call's share of the device. */
hipError_t rsm_launch_rma(struct rsm_rma_task task, unsigned workgroups, bool bounded,
                          hipStream_t stream);

/* A put or get of strided memory has a kernel of its own, so that its registers do not count
 * against the plain calls. */
const void *rsm_tile_kernel(void);
hipError_t rsm_launch_tile(struct rsm_rma_task task, struct rsm_shape shape, unsigned workgroups,
                           bool bounded, hipStream_t stream);

#ifdef __cplusplus
}
#endif
