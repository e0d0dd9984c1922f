/* The HIP host calls of the CPU executor. This header is valid C11. docs/cpu.md lists what differs
 * from a GPU. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "error_list.h"

#ifndef __HIP_PLATFORM_CPU__
#define __HIP_PLATFORM_CPU__ 1
#endif

#ifdef __cplusplus
#define RSM_CPU_DEFAULT(value) = value
#else
#define RSM_CPU_DEFAULT(value)
#endif

#define RSM_CPU_ENUMERATOR(name, code, text) name = (code),
typedef enum hipError_t {
  RSM_CPU_ERRORS(RSM_CPU_ENUMERATOR) hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;
#undef RSM_CPU_ENUMERATOR

typedef struct uint3 {
  unsigned x, y, z;
} uint3;

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) : x(nx), y(ny), z(nz) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
#endif
} dim3;

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;
typedef void *hipDeviceptr_t;
typedef void (*hipHostFn_t)(void *data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *data);

typedef enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
} hipMemcpyKind;

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated
} hipStreamCaptureStatus;

typedef enum hipStreamUpdateCaptureDependenciesFlags {
  hipStreamAddCaptureDependencies,
  hipStreamSetCaptureDependencies
} hipStreamUpdateCaptureDependenciesFlags;

typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeWarpSize,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeClockRate,
  hipDeviceAttributeWallClockRate,
  hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributePageableMemoryAccess
} hipDeviceAttribute_t;

typedef struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock;
  int warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int multiProcessorCount, maxThreadsPerMultiProcessor;
  int clockRate, major, minor, pciDomainID, pciBusID, pciDeviceID;
  int concurrentKernels, cooperativeLaunch, canMapHostMemory, managedMemory, integrated;
  int pageableMemoryAccess;
} hipDeviceProp_t;

typedef struct hipFuncAttributes {
  int maxThreadsPerBlock, maxDynamicSharedSizeBytes;
} hipFuncAttributes;

typedef enum hipMemoryType {
  hipMemoryTypeUnregistered,
  hipMemoryTypeHost,
  hipMemoryTypeDevice,
  hipMemoryTypeManaged
} hipMemoryType;

typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
} hipPointerAttribute_t;

typedef enum hipMemAllocationType { hipMemAllocationTypePinned = 1 } hipMemAllocationType;
typedef enum hipMemLocationType { hipMemLocationTypeDevice = 1 } hipMemLocationType;
typedef enum hipMemAccessFlags { hipMemAccessFlagsProtReadWrite = 3 } hipMemAccessFlags;

typedef enum hipMemAllocationHandleType {
  hipMemHandleTypeNone,
  hipMemHandleTypePosixFileDescriptor
} hipMemAllocationHandleType;

typedef enum hipMemAllocationGranularity_flags {
  hipMemAllocationGranularityMinimum,
  hipMemAllocationGranularityRecommended
} hipMemAllocationGranularity_flags;

typedef struct hipMemLocation {
  hipMemLocationType type;
  int id;
} hipMemLocation;

typedef struct hipMemAllocationProp {
  hipMemAllocationType type;
  union {
    hipMemAllocationHandleType requestedHandleType, requestedHandleTypes;
  };
  hipMemLocation location;
} hipMemAllocationProp;

typedef struct hipMemAccessDesc {
  hipMemLocation location;
  hipMemAccessFlags flags;
} hipMemAccessDesc;

#define hipInvalidDeviceId (-2)
#define hipStreamDefault 0U
#define hipStreamNonBlocking 1U
#define hipStreamPerThread ((hipStream_t)2)
#define hipEventDefault 0U
#define hipEventBlockingSync 1U
#define hipEventDisableTiming 2U
#define hipHostMallocDefault 0U
#define hipHostMallocPortable 1U
#define hipHostMallocMapped 2U
#define hipHostMallocCoherent 0x40000000U
#define hipHostRegisterDefault 0U
#define hipHostRegisterPortable 1U
#define hipHostRegisterMapped 2U
#define hipMemAttachGlobal 1U
#define hipDeviceMallocDefault 0U
#define hipDeviceMallocFinegrained 1U
#define hipDeviceMallocUncached 3U
#define HIP_SYMBOL(symbol) (symbol)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

const char *hipGetErrorName(hipError_t error);
const char *hipGetErrorString(hipError_t error);
hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);

hipError_t hipInit(unsigned flags);
hipError_t hipGetDeviceCount(int *count);
hipError_t hipGetDevice(int *device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceGetPCIBusId(char *id, int length, int device);
hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                        int threads, size_t shared_bytes);

hipError_t hipMalloc(void **pointer, size_t bytes);
hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags);
hipError_t hipMallocManaged(void **pointer, size_t bytes,
                            unsigned flags RSM_CPU_DEFAULT(hipMemAttachGlobal));
hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags RSM_CPU_DEFAULT(0));
hipError_t hipFree(void *pointer);
hipError_t hipHostFree(void *pointer);
hipError_t hipHostRegister(void *pointer, size_t bytes, unsigned flags);
hipError_t hipHostUnregister(void *pointer);
hipError_t hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer);
hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes);

hipError_t hipMemcpy(void *dest, const void *source, size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void *dest, const void *source, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream RSM_CPU_DEFAULT(nullptr));
hipError_t hipMemcpy2D(void *dest, size_t dest_pitch, const void *source, size_t source_pitch,
                       size_t width, size_t height, hipMemcpyKind kind);
hipError_t hipMemcpy2DAsync(void *dest, size_t dest_pitch, const void *source, size_t source_pitch,
                            size_t width, size_t height, hipMemcpyKind kind,
                            hipStream_t stream RSM_CPU_DEFAULT(nullptr));
hipError_t hipMemset(void *dest, int value, size_t bytes);
hipError_t hipMemsetAsync(void *dest, int value, size_t bytes,
                          hipStream_t stream RSM_CPU_DEFAULT(nullptr));

hipError_t hipMemGetAllocationGranularity(size_t *granularity,
                                          const hipMemAllocationProp *properties,
                                          hipMemAllocationGranularity_flags option);
hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t bytes,
                        const hipMemAllocationProp *properties, unsigned long long flags);
hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle);
hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *address);
hipError_t hipMemExportToShareableHandle(void *file, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type, unsigned long long flags);
hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *file,
                                           hipMemAllocationHandleType type);
hipError_t hipMemAddressReserve(void **address, size_t bytes, size_t alignment, void *hint,
                                unsigned long long flags);
hipError_t hipMemAddressFree(void *address, size_t bytes);
hipError_t hipMemMap(void *address, size_t bytes, size_t offset,
                     hipMemGenericAllocationHandle_t handle, unsigned long long flags);
hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes, hipDeviceptr_t address);
hipError_t hipMemUnmap(void *address, size_t bytes);
hipError_t hipMemSetAccess(void *address, size_t bytes, const hipMemAccessDesc *access,
                           size_t count);

hipError_t hipStreamCreate(hipStream_t *stream);
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags);
hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                              unsigned flags RSM_CPU_DEFAULT(0));
hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                unsigned flags);
hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data);

hipError_t hipEventCreate(hipEvent_t *event);
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream RSM_CPU_DEFAULT(nullptr));
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop);

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status);
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **nodes, size_t *count);
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *nodes,
                                              size_t count, unsigned flags);
hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *node, hipGraph_t graph,
                                    const hipGraphNode_t *after, size_t count, hipEvent_t event);
hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *node, hipGraph_t graph,
                                      const hipGraphNode_t *after, size_t count, hipEvent_t event);
hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                   const hipGraphNode_t *to, size_t count);
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                      const hipGraphNode_t *to, size_t count);
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode);
hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                               hipGraphNode_t *bad_node, char *log, size_t log_bytes);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags);
hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

/* A module is a shared library. */
hipError_t hipModuleLoad(hipModule_t *module, const char *path);
hipError_t hipModuleUnload(hipModule_t module);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *address, size_t *bytes, hipModule_t module,
                              const char *name);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#ifdef __cplusplus
template <class T> hipError_t hipMalloc(T **pointer, size_t bytes) {
  return hipMalloc((void **)pointer, bytes);
}

template <class T> hipError_t hipHostMalloc(T **pointer, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void **)pointer, bytes, flags);
}

template <class T>
hipError_t hipMallocManaged(T **pointer, size_t bytes, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged((void **)pointer, bytes, flags);
}

template <class... Params>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void (*kernel)(Params...),
                                                        int threads, size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void *>(kernel), threads, shared_bytes);
}

template <class T> hipError_t hipGetSymbolAddress(void **address, T &symbol) {
  *address = (void *)&symbol;
  return hipSuccess;
}

template <class T> bool rsm_cpu_overruns(T & /*symbol*/, size_t offset, size_t bytes) {
  constexpr size_t size = sizeof(T); // NOLINT(bugprone-sizeof-expression): it may be a pointer.
  return offset > size || bytes > size - offset;
}

template <class T>
hipError_t hipMemcpyToSymbolAsync(T &symbol, const void *source, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream = nullptr) {
  return rsm_cpu_overruns(symbol, offset, bytes)
             ? hipErrorInvalidValue
             : hipMemcpyAsync((char *)&symbol + offset, source, bytes, kind, stream);
}

template <class T>
hipError_t hipMemcpyFromSymbolAsync(void *dest, T &symbol, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream = nullptr) {
  return rsm_cpu_overruns(symbol, offset, bytes)
             ? hipErrorInvalidValue
             : hipMemcpyAsync(dest, (const char *)&symbol + offset, bytes, kind, stream);
}

template <class T>
hipError_t hipMemcpyToSymbol(T &symbol, const void *source, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  const hipError_t error = hipMemcpyToSymbolAsync(symbol, source, bytes, offset, kind);
  return error == hipSuccess ? hipStreamSynchronize(nullptr) : error;
}

template <class T>
hipError_t hipMemcpyFromSymbol(void *dest, T &symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  const hipError_t error = hipMemcpyFromSymbolAsync(dest, symbol, bytes, offset, kind);
  return error == hipSuccess ? hipStreamSynchronize(nullptr) : error;
}
#endif
