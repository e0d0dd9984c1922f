/* Maps HIP's host calls onto CUDA's. This header is valid C11. */
#pragma once

#include <cuda_runtime_api.h>
#ifdef __cplusplus
#include <cuda_runtime.h>
#endif

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__ 1
#endif

typedef struct cudaDeviceProp hipDeviceProp_t;
typedef struct cudaFuncAttributes hipFuncAttributes;
typedef struct cudaPointerAttributes hipPointerAttribute_t;
typedef enum cudaMemoryType hipMemoryType;
typedef enum cudaDeviceAttr hipDeviceAttribute_t;
typedef enum cudaMemcpyKind hipMemcpyKind;
typedef enum cudaStreamCaptureMode hipStreamCaptureMode;
typedef enum cudaStreamCaptureStatus hipStreamCaptureStatus;

#define hipSuccess cudaSuccess
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorInvalidConfiguration cudaErrorInvalidConfiguration
#define hipErrorInvalidSymbol cudaErrorInvalidSymbol
#define hipErrorInvalidDevicePointer cudaErrorInvalidDevicePointer
#define hipErrorNoDevice cudaErrorNoDevice
#define hipErrorInvalidDevice cudaErrorInvalidDevice
#define hipErrorFileNotFound cudaErrorFileNotFound
#define hipErrorIllegalState cudaErrorIllegalState
#define hipErrorNotReady cudaErrorNotReady
#define hipErrorPeerAccessAlreadyEnabled cudaErrorPeerAccessAlreadyEnabled
#define hipErrorLaunchFailure cudaErrorLaunchFailure
#define hipErrorCooperativeLaunchTooLarge cudaErrorCooperativeLaunchTooLarge
#define hipErrorNotSupported cudaErrorNotSupported
#define hipErrorStreamCaptureUnsupported cudaErrorStreamCaptureUnsupported
#define hipErrorStreamCaptureIsolation cudaErrorStreamCaptureIsolation
#define hipErrorUnknown cudaErrorUnknown
#define hipErrorMemoryAllocation cudaErrorMemoryAllocation
#define hipErrorInvalidResourceHandle cudaErrorInvalidResourceHandle

#define hipError_t cudaError_t
#define hipStream_t cudaStream_t
#define hipEvent_t cudaEvent_t
#define hipGraph_t cudaGraph_t
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphNode_t cudaGraphNode_t
#define hipHostFn_t cudaHostFn_t
#define hipStreamCallback_t cudaStreamCallback_t
#define hipIpcMemHandle_t cudaIpcMemHandle_t

#define hipMemcpyHostToHost cudaMemcpyHostToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyDeviceToDevice cudaMemcpyDeviceToDevice
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMemoryTypeUnregistered cudaMemoryTypeUnregistered
#define hipMemoryTypeHost cudaMemoryTypeHost
#define hipMemoryTypeDevice cudaMemoryTypeDevice
#define hipMemoryTypeManaged cudaMemoryTypeManaged
#define hipInvalidDeviceId cudaInvalidDeviceId
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCaptureModeThreadLocal cudaStreamCaptureModeThreadLocal
#define hipStreamCaptureModeRelaxed cudaStreamCaptureModeRelaxed
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamCaptureStatusActive cudaStreamCaptureStatusActive
#define hipStreamCaptureStatusInvalidated cudaStreamCaptureStatusInvalidated
#define hipStreamAddCaptureDependencies cudaStreamAddCaptureDependencies
#define hipStreamSetCaptureDependencies cudaStreamSetCaptureDependencies
#define hipStreamDefault cudaStreamDefault
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamPerThread cudaStreamPerThread
#define hipEventDefault cudaEventDefault
#define hipEventBlockingSync cudaEventBlockingSync
#define hipEventDisableTiming cudaEventDisableTiming
#define hipHostRegisterDefault cudaHostRegisterDefault
#define hipHostRegisterPortable cudaHostRegisterPortable
#define hipHostRegisterMapped cudaHostRegisterMapped
#define hipMemAttachGlobal cudaMemAttachGlobal
#define hipIpcMemLazyEnablePeerAccess cudaIpcMemLazyEnablePeerAccess

#define hipGetErrorName cudaGetErrorName
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipPeekAtLastError cudaPeekAtLastError
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDevice cudaGetDevice
#define hipSetDevice cudaSetDevice
#define hipGetDeviceProperties cudaGetDeviceProperties
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceGetPCIBusId cudaDeviceGetPCIBusId
#define hipDeviceGetStreamPriorityRange cudaDeviceGetStreamPriorityRange
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipDeviceReset cudaDeviceReset
#define hipFuncGetAttributes cudaFuncGetAttributes
#define hipOccupancyMaxActiveBlocksPerMultiprocessor cudaOccupancyMaxActiveBlocksPerMultiprocessor
#define hipLaunchKernel cudaLaunchKernel

#define hipMalloc cudaMalloc
#define hipMallocAsync cudaMallocAsync
#define hipFreeAsync cudaFreeAsync
#define hipMallocManaged cudaMallocManaged
#define hipHostRegister cudaHostRegister
#define hipHostGetDevicePointer cudaHostGetDevicePointer
#define hipPointerGetAttributes cudaPointerGetAttributes
#define hipMemGetInfo cudaMemGetInfo
#define hipMemsetAsync cudaMemsetAsync
#define hipGetSymbolAddress cudaGetSymbolAddress
#define hipMemcpyToSymbolAsync cudaMemcpyToSymbolAsync
#define hipMemcpyFromSymbolAsync cudaMemcpyFromSymbolAsync
#define hipIpcGetMemHandle cudaIpcGetMemHandle
#define hipIpcOpenMemHandle cudaIpcOpenMemHandle
#define hipIpcCloseMemHandle cudaIpcCloseMemHandle

#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamCreateWithPriority cudaStreamCreateWithPriority
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamQuery cudaStreamQuery
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent
#define hipStreamAddCallback cudaStreamAddCallback
#define hipLaunchHostFunc cudaLaunchHostFunc
#define hipEventCreate cudaEventCreate
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDestroy cudaEventDestroy
#define hipEventRecord cudaEventRecord
#define hipEventQuery cudaEventQuery
#define hipEventSynchronize cudaEventSynchronize
#define hipEventElapsedTime cudaEventElapsedTime

#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStreamIsCapturing cudaStreamIsCapturing
#define hipThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode
#define hipGraphInstantiateWithFlags cudaGraphInstantiateWithFlags
#define hipGraphAddEventWaitNode cudaGraphAddEventWaitNode
#define hipGraphAddEventRecordNode cudaGraphAddEventRecordNode
#define hipGraphLaunch cudaGraphLaunch
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy

#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorNotInitialized cudaErrorInitializationError
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle
#define hipErrorNotFound cudaErrorSymbolNotFound
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxThreadsPerMultiProcessor cudaDevAttrMaxThreadsPerMultiProcessor
#define hipDeviceAttributeMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlock
#define hipDeviceAttributeClockRate cudaDevAttrClockRate
#define hipDeviceAttributeCooperativeLaunch cudaDevAttrCooperativeLaunch
#define hipDeviceAttributePageableMemoryAccess cudaDevAttrPageableMemoryAccess
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocCoherent cudaHostAllocDefault
#define hipDeviceMallocDefault 0U
#define hipDeviceMallocFinegrained 1U
#define hipDeviceMallocUncached 3U

#define HIP_SYMBOL(symbol) (symbol)
#define hipInit(flags) cudaFree(NULL)
#define hipExtMallocWithFlags(pointer, bytes, flags) cudaMalloc(pointer, bytes)
#define hipGraphInstantiate(executable, graph, bad_node, log, log_bytes) \
  cudaGraphInstantiateWithFlags(executable, graph, 0)

/* In CUDA 13 these calls take an argument for the data of each edge, which HIP does not have. */
#if CUDART_VERSION >= 13000
#define RSM_EDGE_DATA(data) data,
#else
#define RSM_EDGE_DATA(data)
#endif
#define hipStreamUpdateCaptureDependencies(stream, nodes, count, flags) \
  cudaStreamUpdateCaptureDependencies(stream, nodes, RSM_EDGE_DATA(NULL) count, flags)
#define hipGraphAddDependencies(graph, from, to, count) \
  cudaGraphAddDependencies(graph, from, to, RSM_EDGE_DATA(NULL) count)
#define hipGraphRemoveDependencies(graph, from, to, count) \
  cudaGraphRemoveDependencies(graph, from, to, RSM_EDGE_DATA(NULL) count)

static inline hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream,
                                                    hipStreamCaptureStatus *status,
                                                    unsigned long long *id, hipGraph_t *graph,
                                                    const hipGraphNode_t **nodes, size_t *count) {
#if CUDART_VERSION >= 13000
  const cudaGraphEdgeData *edges = NULL;
#endif
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes,
                                  RSM_EDGE_DATA(nodes ? &edges : NULL) count);
}

#ifdef __cplusplus
template <class T> hipError_t hipHostMalloc(T **pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc((void **)pointer, bytes, flags);
}
#else
#define hipHostMalloc cudaHostAlloc
#endif

#include <rocshmem/detail/platform/driver_abi.h>
#include <rocshmem/detail/platform/waiting_calls_abi.h>
