/* The HIP calls whose CUDA versions take other arguments. */
#pragma once

RSM_HIP_CALL hipError_t hipInit(unsigned flags) {
  return flags ? hipErrorInvalidValue : cudaFree(NULL);
}

/* All device memory is coherent at system scope, and so is all pinned memory. */
RSM_HIP_CALL hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return cudaMalloc(pointer, bytes);
}

/* AMD's own flags are the top four bits. */
static inline unsigned rsm_cuda_flags(unsigned flags) { return flags & 0x0fffffffU; }

RSM_HIP_CALL hipError_t hipHostMalloc(void **pointer, size_t bytes,
                                      unsigned flags RSM_HIP_DEFAULT(0)) {
  return cudaHostAlloc(pointer, bytes, rsm_cuda_flags(flags));
}

RSM_HIP_CALL hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, rsm_cuda_flags(flags));
}

static inline struct cudaMemLocation rsm_cuda_location(int device) {
  const struct cudaMemLocation location = {
      device == hipCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}

RSM_HIP_CALL hipError_t hipMemPrefetchAsync(const void *memory, size_t bytes, int device,
                                            hipStream_t stream RSM_HIP_DEFAULT(nullptr)) {
  return cudaMemPrefetchAsync(memory, bytes, rsm_cuda_location(device), 0, stream);
}

RSM_HIP_CALL hipError_t hipMemAdvise(const void *memory, size_t bytes, hipMemoryAdvise advice,
                                     int device) {
  return advice >= hipMemAdviseSetCoarseGrain
             ? hipSuccess
             : cudaMemAdvise(memory, bytes, (enum cudaMemoryAdvise)advice,
                             rsm_cuda_location(device));
}

/* CUDA's waits take no mask. */
#define RSM_WAIT_VALUE(BITS)                                                \
  RSM_HIP_CALL hipError_t hipStreamWaitValue##BITS(                         \
      hipStream_t stream, void *word, uint##BITS##_t value, unsigned flags, \
      uint##BITS##_t mask RSM_HIP_DEFAULT(UINT##BITS##_MAX)) {              \
    if (flags == hipStreamWaitValueAnd)                                     \
      value &= mask;                                                        \
    else if (mask != UINT##BITS##_MAX)                                      \
      return hipErrorNotSupported;                                          \
    return rsm_driver_wait_##BITS(stream, word, value, flags);              \
  }
RSM_WAIT_VALUE(32)
RSM_WAIT_VALUE(64)
#undef RSM_WAIT_VALUE

/* `extra` names a buffer and its size, in that order. Only its end differs from CUDA's. */
RSM_HIP_CALL hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned grid_x,
                                              unsigned grid_y, unsigned grid_z, unsigned block_x,
                                              unsigned block_y, unsigned block_z,
                                              unsigned shared_bytes, hipStream_t stream,
                                              void **args, void **extra) {
  void *packed[] = {NULL, NULL, NULL, NULL, CU_LAUNCH_PARAM_END};
  for (int i = 0; extra && i < 4 && (i % 2 != 0 || extra[i] != HIP_LAUNCH_PARAM_END); ++i)
    packed[i] = extra[i];
  return rsm_driver_launch(kernel, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes,
                           stream, args, extra ? packed : NULL);
}

/* Graphs. CUDA's calls also take data for each edge, which HIP does not have. */

RSM_HIP_CALL hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                            hipGraphNode_t *bad_node, char *log, size_t log_bytes) {
  (void)bad_node;
  if (log && log_bytes)
    *log = '\0';
  return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

RSM_HIP_CALL hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                           hipGraphNode_t *bad_node,
                                           hipGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, NULL, NULL};
  const hipError_t error = cudaGraphExecUpdate(executable, graph, &info);
  if (bad_node)
    *bad_node = info.errorNode;
  if (result)
    *result = info.result;
  return error;
}

RSM_HIP_CALL hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream,
                                                           hipGraphNode_t *nodes, size_t count,
                                                           unsigned flags RSM_HIP_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, NULL, count, flags);
}

RSM_HIP_CALL hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                const hipGraphNode_t *to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, NULL, count);
}

RSM_HIP_CALL hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                   const hipGraphNode_t *to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, NULL, count);
}

RSM_HIP_CALL hipError_t hipStreamGetCaptureInfo_v2(
    hipStream_t stream, hipStreamCaptureStatus *status,
    unsigned long long *id RSM_HIP_DEFAULT(nullptr), hipGraph_t *graph RSM_HIP_DEFAULT(nullptr),
    const hipGraphNode_t **nodes RSM_HIP_DEFAULT(nullptr), size_t *count RSM_HIP_DEFAULT(nullptr)) {
  const cudaGraphEdgeData *edges = NULL;
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, nodes ? &edges : NULL, count);
}
