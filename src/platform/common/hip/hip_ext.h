/* AMD's launch that records an event on either side of its kernel. */
#pragma once

#include <hip/hip_runtime.h>

/* Its flags would only let the kernel start out of order. */
#define hipExtLaunchKernelGGL(name, grid, block, shared_bytes, stream, start, stop, flags, ...)    \
  do {                                                                                             \
    const hipStream_t rsm_stream = (stream);                                                       \
    if (const hipEvent_t rsm_event = (start))                                                      \
      (void)hipEventRecord(rsm_event, rsm_stream);                                                 \
    hipLaunchKernelGGL(HIP_KERNEL_NAME(name), grid, block, shared_bytes, rsm_stream, __VA_ARGS__); \
    if (const hipEvent_t rsm_event = (stop))                                                       \
      (void)hipEventRecord(rsm_event, rsm_stream);                                                 \
  } while (0)
