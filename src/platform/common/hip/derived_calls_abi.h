/* The HIP host calls that only rearrange the arguments of others, for the cpu and nvidia platforms.
 * The platform's hip_runtime_api.h has declared those others. */
#pragma once

#include <stdio.h>

RSM_HIP_CALL hipError_t hipRuntimeGetVersion(int *version) {
  if (version)
    *version = HIP_VERSION;
  return version ? hipSuccess : hipErrorInvalidValue;
}

RSM_HIP_CALL hipError_t hipDriverGetVersion(int *version) { return hipRuntimeGetVersion(version); }

/* Devices. */

/* The name under which HIP 6 and later export that call. */
RSM_HIP_CALL hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t *properties, int device) {
  return hipGetDeviceProperties(properties, device);
}

RSM_HIP_CALL hipError_t hipDeviceGet(hipDevice_t *device, int ordinal) {
  int unused = 0;
  const hipError_t error =
      hipDeviceGetAttribute(device ? &unused : NULL, hipDeviceAttributeWarpSize, ordinal);
  if (error == hipSuccess && device)
    *device = ordinal;
  return error;
}

RSM_HIP_CALL hipError_t hipDeviceGetName(char *name, int length, hipDevice_t device) {
  hipDeviceProp_t properties;
  if (!name || length < 1)
    return hipErrorInvalidValue;
  const hipError_t error = hipGetDeviceProperties(&properties, device);
  if (error == hipSuccess)
    snprintf(name, (size_t)length, "%.*s", length - 1, properties.name);
  return error;
}

RSM_HIP_CALL hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
  hipDeviceProp_t properties;
  if (!bytes)
    return hipErrorInvalidValue;
  const hipError_t error = hipGetDeviceProperties(&properties, device);
  if (error == hipSuccess)
    *bytes = properties.totalGlobalMem;
  return error;
}

RSM_HIP_CALL hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device) {
  const hipError_t error =
      hipDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
  return error != hipSuccess
             ? error
             : hipDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device);
}

/* Memory. */

RSM_HIP_CALL hipError_t hipHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  return hipHostMalloc(pointer, bytes, flags);
}

RSM_HIP_CALL hipError_t hipMallocHost(void **pointer, size_t bytes) {
  return hipHostMalloc(pointer, bytes, hipHostMallocDefault);
}

RSM_HIP_CALL hipError_t hipFreeHost(void *pointer) { return hipHostFree(pointer); }

/* Completes a call that has put its work on `stream`. */
static inline hipError_t rsm_hip_finish(hipError_t error, hipStream_t stream) {
  return error == hipSuccess ? hipStreamSynchronize(stream) : error;
}

RSM_HIP_CALL hipError_t hipMemcpyWithStream(void *dest, const void *source, size_t bytes,
                                            hipMemcpyKind kind, hipStream_t stream) {
  return rsm_hip_finish(hipMemcpyAsync(dest, source, bytes, kind, stream), stream);
}

#define RSM_HIP_COPY(NAME, KIND)                                                    \
  RSM_HIP_CALL hipError_t NAME(void *dest, const void *source, size_t bytes) {      \
    return hipMemcpy(dest, source, bytes, KIND);                                    \
  }                                                                                 \
  RSM_HIP_CALL hipError_t NAME##Async(void *dest, const void *source, size_t bytes, \
                                      hipStream_t stream) {                         \
    return hipMemcpyAsync(dest, source, bytes, KIND, stream);                       \
  }
RSM_HIP_COPY(hipMemcpyHtoD, hipMemcpyHostToDevice)
RSM_HIP_COPY(hipMemcpyDtoH, hipMemcpyDeviceToHost)
RSM_HIP_COPY(hipMemcpyDtoD, hipMemcpyDeviceToDevice)
#undef RSM_HIP_COPY

/* An address says which device it is on. */
RSM_HIP_CALL hipError_t hipMemcpyPeerAsync(void *dest, int dest_device, const void *source,
                                           int source_device, size_t bytes,
                                           hipStream_t stream RSM_HIP_DEFAULT(nullptr)) {
  return dest_device < 0 || source_device < 0
             ? hipErrorInvalidDevice
             : hipMemcpyAsync(dest, source, bytes, hipMemcpyDefault, stream);
}

RSM_HIP_CALL hipError_t hipMemcpyPeer(void *dest, int dest_device, const void *source,
                                      int source_device, size_t bytes) {
  return rsm_hip_finish(hipMemcpyPeerAsync(dest, dest_device, source, source_device, bytes, NULL),
                        NULL);
}

RSM_HIP_CALL hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) {
  return rsm_hip_finish(hipMemcpy3DAsync(copy, NULL), NULL);
}

RSM_HIP_CALL hipError_t hipMemset2D(void *dest, size_t pitch, int value, size_t width,
                                    size_t height) {
  return rsm_hip_finish(hipMemset2DAsync(dest, pitch, value, width, height, NULL), NULL);
}

RSM_HIP_CALL hipError_t hipMemsetD8Async(void *dest, unsigned char value, size_t count,
                                         hipStream_t stream RSM_HIP_DEFAULT(nullptr)) {
  return hipMemsetAsync(dest, value, count, stream);
}

#define RSM_HIP_FILL(NAME, T)                                           \
  RSM_HIP_CALL hipError_t NAME(void *dest, T value, size_t count) {     \
    return rsm_hip_finish(NAME##Async(dest, value, count, NULL), NULL); \
  }
RSM_HIP_FILL(hipMemsetD8, unsigned char)
RSM_HIP_FILL(hipMemsetD16, unsigned short)
RSM_HIP_FILL(hipMemsetD32, int)
#undef RSM_HIP_FILL

RSM_HIP_CALL hipError_t hipMalloc3D(hipPitchedPtr *pointer, hipExtent extent) {
  if (!pointer || (extent.depth != 0 && extent.height > (size_t)-1 / extent.depth))
    return hipErrorInvalidValue;
  pointer->xsize = extent.width;
  pointer->ysize = extent.height;
  return hipMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, extent.height * extent.depth);
}

static inline hipPitchedPtr make_hipPitchedPtr(void *start, size_t pitch, size_t width,
                                               size_t height) {
  const hipPitchedPtr pointer = {start, pitch, width, height};
  return pointer;
}

static inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) {
  const hipExtent extent = {width, height, depth};
  return extent;
}

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
  const hipPos position = {x, y, z};
  return position;
}

/* Streams and kernels. */

RSM_HIP_CALL hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                                                unsigned long long *id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, NULL, NULL, NULL);
}

RSM_HIP_CALL hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int threads, size_t shared_bytes, unsigned flags) {
  return flags != hipOccupancyDefault
             ? hipErrorInvalidValue
             : hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}

/* Finds the largest workgroup that keeps the most threads resident, and the grid that does so. */
RSM_HIP_CALL hipError_t hipOccupancyMaxPotentialBlockSize(int *grid, int *block, const void *kernel,
                                                          size_t shared_bytes RSM_HIP_DEFAULT(0),
                                                          int most_threads RSM_HIP_DEFAULT(0)) {
  hipFuncAttributes about;
  int device = 0;
  int units = 0;
  int wave = 0;
  hipError_t error = grid && block ? hipFuncGetAttributes(&about, kernel) : hipErrorInvalidValue;
  if (error != hipSuccess || (error = hipGetDevice(&device)) != hipSuccess)
    return error;
  (void)hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device);
  (void)hipDeviceGetAttribute(&wave, hipDeviceAttributeWarpSize, device);
  int threads = most_threads > 0 && most_threads < about.maxThreadsPerBlock
                    ? most_threads
                    : about.maxThreadsPerBlock;
  for (*grid = *block = 0; threads > 0 && error == hipSuccess;
       threads = (threads - 1) / wave * wave) {
    int blocks = 0;
    error = hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
    if (blocks * units * threads > *grid * *block) {
      *grid = blocks * units;
      *block = threads;
    }
  }
  return error;
}

#ifdef __cplusplus
/* The forms that take a pointer of any type, or a kernel of any type. */

template <class T> hipError_t hipHostMalloc(T **pointer, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void **)pointer, bytes, flags);
}

template <class T> hipError_t hipHostAlloc(T **pointer, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void **)pointer, bytes, flags);
}

template <class T> hipError_t hipMallocHost(T **pointer, size_t bytes) {
  return hipHostMalloc((void **)pointer, bytes, hipHostMallocDefault);
}

template <class T> hipError_t hipExtMallocWithFlags(T **pointer, size_t bytes, unsigned flags) {
  return hipExtMallocWithFlags((void **)pointer, bytes, flags);
}

template <class... Params>
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, void (*kernel)(Params...)) {
  return hipFuncGetAttributes(attributes, reinterpret_cast<const void *>(kernel));
}

template <class... Params>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks,
                                                                 void (*kernel)(Params...),
                                                                 int threads, size_t shared_bytes,
                                                                 unsigned flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, reinterpret_cast<const void *>(kernel), threads, shared_bytes, flags);
}

template <class... Params>
hipError_t hipOccupancyMaxPotentialBlockSize(int *grid, int *block, void (*kernel)(Params...),
                                             size_t shared_bytes = 0, int most_threads = 0) {
  return hipOccupancyMaxPotentialBlockSize(grid, block, reinterpret_cast<const void *>(kernel),
                                           shared_bytes, most_threads);
}
#endif
