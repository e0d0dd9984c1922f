/* The HIP calls that wait for earlier kernels. CUDA's versions wait while they hold a lock that the
 * RO proxy needs for its copies. If a kernel is waiting for the proxy, that is a deadlock. So each
 * wrapper here first waits with a call that holds no lock. */
#pragma once

#include <cuda_runtime_api.h>
#include <rocshmem/detail/platform/driver_abi.h>

/* A failure shows again in the call that follows. */
static inline void rsm_await_null_stream(void) { (void)cudaStreamSynchronize(0); }

/* On memory with the SYNC_MEMOPS attribute, such as the heap, even fills and copies within the
 * device wait for earlier kernels. */
static inline int rsm_syncs_memops(const void *memory) {
  unsigned syncs = 0;
  (void)hipPointerGetAttribute(&syncs, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, (void *)memory);
  return syncs != 0;
}

static inline int rsm_copy_waits(const void *dest, const void *source, enum cudaMemcpyKind kind) {
  return kind != cudaMemcpyDeviceToDevice || rsm_syncs_memops(dest) || rsm_syncs_memops(source);
}

/* HIP's copy from the host is complete when it returns. CUDA's is sure to be only on memory with
 * SYNC_MEMOPS, and a virtual-memory mapping cannot be given that attribute. */
static inline cudaError_t rsm_complete_copy(cudaError_t error, int waits) {
  return error == cudaSuccess && waits ? cudaStreamSynchronize(0) : error;
}

RSM_HIP_CALL cudaError_t hipMemset(void *dest, int value, size_t bytes) {
  if (rsm_syncs_memops(dest))
    rsm_await_null_stream();
  return cudaMemset(dest, value, bytes);
}

RSM_HIP_CALL cudaError_t hipMemcpy(void *dest, const void *source, size_t bytes,
                                   enum cudaMemcpyKind kind) {
  const int waits = rsm_copy_waits(dest, source, kind);
  if (waits)
    rsm_await_null_stream();
  return rsm_complete_copy(cudaMemcpy(dest, source, bytes, kind), waits);
}

RSM_HIP_CALL cudaError_t hipMemcpy2D(void *dest, size_t dest_pitch, const void *source,
                                     size_t source_pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind) {
  const int waits = rsm_copy_waits(dest, source, kind);
  if (waits)
    rsm_await_null_stream();
  return rsm_complete_copy(
      cudaMemcpy2D(dest, dest_pitch, source, source_pitch, width, height, kind), waits);
}

static inline int rsm_is_pageable(const void *memory) {
  struct cudaPointerAttributes attributes;
  return cudaPointerGetAttributes(&attributes, memory) == cudaSuccess &&
         attributes.type == cudaMemoryTypeUnregistered;
}

/* An asynchronous copy waits too, if it writes pageable memory or reads over 64 KiB of it. Only a
 * copy on the null stream holds the lock meanwhile. */
static inline void rsm_await_pageable(const void *dest, const void *source, size_t bytes,
                                      cudaStream_t stream) {
  if (!stream && (rsm_is_pageable(dest) || (bytes > 65536 && rsm_is_pageable(source))))
    rsm_await_null_stream();
}

RSM_HIP_CALL cudaError_t hipMemcpyAsync(void *dest, const void *source, size_t bytes,
                                        enum cudaMemcpyKind kind,
                                        cudaStream_t stream RSM_HIP_DEFAULT(nullptr)) {
  rsm_await_pageable(dest, source, bytes, stream);
  return cudaMemcpyAsync(dest, source, bytes, kind, stream);
}

RSM_HIP_CALL cudaError_t hipMemcpy2DAsync(void *dest, size_t dest_pitch, const void *source,
                                          size_t source_pitch, size_t width, size_t height,
                                          enum cudaMemcpyKind kind,
                                          cudaStream_t stream RSM_HIP_DEFAULT(nullptr)) {
  rsm_await_pageable(dest, source, width * height, stream);
  return cudaMemcpy2DAsync(dest, dest_pitch, source, source_pitch, width, height, kind, stream);
}

#define hipMemcpyToSymbol(...) (rsm_await_null_stream(), cudaMemcpyToSymbol(__VA_ARGS__))
#define hipMemcpyFromSymbol(...) (rsm_await_null_stream(), cudaMemcpyFromSymbol(__VA_ARGS__))

/* A call that releases memory waits for the whole device. */
#define RSM_RELEASING_CALL(NAME, CUDA_NAME)     \
  RSM_HIP_CALL cudaError_t NAME(void *memory) { \
    if (memory)                                 \
      (void)cudaDeviceSynchronize();            \
    return CUDA_NAME(memory);                   \
  }
RSM_RELEASING_CALL(hipFree, cudaFree)
RSM_RELEASING_CALL(hipHostFree, cudaFreeHost)
RSM_RELEASING_CALL(hipHostUnregister, cudaHostUnregister)
#undef RSM_RELEASING_CALL
