/* The types of HIP's host calls that the cpu and nvidia platforms share. Their numbers and layouts
 * are those of AMD's HIP 7, so that a program that opens libamdhip64.so by name can use them. */
#pragma once

#include <hip/hip_version.h>
#include <stddef.h>

/* Marks a HIP call that a header defines. libamdhip64.so exports these too. */
#ifndef RSM_HIP_CALL
#define RSM_HIP_CALL static inline
#endif

#ifdef __cplusplus
#define RSM_HIP_DEFAULT(value) = value
#else
#define RSM_HIP_DEFAULT(value)
#endif

/* The device's attributes that are also properties: X(name, number, field). */
#define RSM_HIP_PROPERTIES(X)                                                  \
  X(EccEnabled, 0, ECCEnabled)                                                 \
  X(AsyncEngineCount, 2, asyncEngineCount)                                     \
  X(CanMapHostMemory, 3, canMapHostMemory)                                     \
  X(CanUseHostPointerForRegisteredMem, 4, canUseHostPointerForRegisteredMem)   \
  X(ClockRate, 5, clockRate)                                                   \
  X(ComputeMode, 6, computeMode)                                               \
  X(ConcurrentKernels, 8, concurrentKernels)                                   \
  X(ConcurrentManagedAccess, 9, concurrentManagedAccess)                       \
  X(CooperativeLaunch, 10, cooperativeLaunch)                                  \
  X(HostNativeAtomicSupported, 15, hostNativeAtomicSupported)                  \
  X(Integrated, 16, integrated)                                                \
  X(IsMultiGpuBoard, 17, isMultiGpuBoard)                                      \
  X(KernelExecTimeout, 18, kernelExecTimeoutEnabled)                           \
  X(L2CacheSize, 19, l2CacheSize)                                              \
  X(ComputeCapabilityMajor, 23, major)                                         \
  X(ManagedMemory, 24, managedMemory)                                          \
  X(MaxBlocksPerMultiProcessor, 25, maxBlocksPerMultiProcessor)                \
  X(MaxBlockDimX, 26, maxThreadsDim[0])                                        \
  X(MaxBlockDimY, 27, maxThreadsDim[1])                                        \
  X(MaxBlockDimZ, 28, maxThreadsDim[2])                                        \
  X(MaxGridDimX, 29, maxGridSize[0])                                           \
  X(MaxGridDimY, 30, maxGridSize[1])                                           \
  X(MaxGridDimZ, 31, maxGridSize[2])                                           \
  X(MaxThreadsPerBlock, 56, maxThreadsPerBlock)                                \
  X(MaxThreadsPerMultiProcessor, 57, maxThreadsPerMultiProcessor)              \
  X(MaxPitch, 58, memPitch)                                                    \
  X(MemoryBusWidth, 59, memoryBusWidth)                                        \
  X(MemoryClockRate, 60, memoryClockRate)                                      \
  X(ComputeCapabilityMinor, 61, minor)                                         \
  X(MultiprocessorCount, 63, multiProcessorCount)                              \
  X(PageableMemoryAccess, 65, pageableMemoryAccess)                            \
  X(PciBusId, 67, pciBusID)                                                    \
  X(PciDeviceId, 68, pciDeviceID)                                              \
  X(PciDomainId, 69, pciDomainID)                                              \
  X(MaxRegistersPerBlock, 71, regsPerBlock)                                    \
  X(MaxRegistersPerMultiprocessor, 72, regsPerMultiprocessor)                  \
  X(MaxSharedMemoryPerBlock, 74, sharedMemPerBlock)                            \
  X(SharedMemPerBlockOptin, 75, sharedMemPerBlockOptin)                        \
  X(SharedMemPerMultiprocessor, 76, sharedMemPerMultiprocessor)                \
  X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                  \
  X(TotalConstantMemory, 83, totalConstMem)                                    \
  X(UnifiedAddressing, 85, unifiedAddressing)                                  \
  X(WarpSize, 87, warpSize)                                                    \
  X(MemoryPoolsSupported, 88, memoryPoolsSupported)                            \
  X(HostRegisterSupported, 90, hostRegisterSupported)                          \
  X(ClockInstructionRate, 10000, clockInstructionRate)                         \
  X(MaxSharedMemoryPerMultiprocessor, 10002, maxSharedMemoryPerMultiProcessor) \
  X(IsLargeBar, 10011, isLargeBar)

#define RSM_HIP_ENUMERATOR(name, number, field) hipDeviceAttribute##name = (number),
typedef enum hipDeviceAttribute_t {
  RSM_HIP_PROPERTIES(RSM_HIP_ENUMERATOR) hipDeviceAttributePciDomainID = 69,
  hipDeviceAttributeVirtualMemoryManagementSupported = 89,
  hipDeviceAttributeHdpMemFlushCntl = 10005, /* These two give a pointer, not an int. */
  hipDeviceAttributeHdpRegFlushCntl = 10006,
  hipDeviceAttributeCanUseStreamWaitValue = 10013,
  hipDeviceAttributePhysicalMultiProcessorCount = 10015,
  hipDeviceAttributeFineGrainSupport = 10016,
  hipDeviceAttributeWallClockRate = 10017,
  hipDeviceAttributeNumberOfXccs = 10018
} hipDeviceAttribute_t;
#undef RSM_HIP_ENUMERATOR

typedef struct hipUUID_t {
  char bytes[16];
} hipUUID;

/* The fields named `unused` stand for those of AMD's that no platform here fills. */
typedef struct hipDeviceProp_t {
  char name[256];
  hipUUID uuid;
  int unused1[3];
  size_t totalGlobalMem, sharedMemPerBlock;
  int regsPerBlock, warpSize;
  size_t memPitch;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], clockRate;
  size_t totalConstMem;
  int major, minor, unused2[5];
  int multiProcessorCount, kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode;
  int unused3[42];
  int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, unused4;
  int asyncEngineCount, unifiedAddressing, memoryClockRate, memoryBusWidth, l2CacheSize, unused5;
  int maxThreadsPerMultiProcessor, streamPrioritiesSupported, unused6[2];
  size_t sharedMemPerMultiprocessor;
  int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, unused7;
  int hostNativeAtomicSupported, unused8, pageableMemoryAccess, concurrentManagedAccess, unused9;
  int canUseHostPointerForRegisteredMem, cooperativeLaunch, cooperativeMultiDeviceLaunch;
  size_t sharedMemPerBlockOptin;
  int unused10[2], maxBlocksPerMultiProcessor, unused11[3];
  int hostRegisterSupported, unused12[3], memoryPoolsSupported, unused13[103];
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate, unused14[9], isLargeBar, asicRevision;
} hipDeviceProp_t;

typedef struct hipFuncAttributes {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;

/* The platform has defined hipMemoryType. */
typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
} hipPointerAttribute_t;

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly,
  hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation,
  hipMemAdviseSetAccessedBy,
  hipMemAdviseUnsetAccessedBy,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain
} hipMemoryAdvise;

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;

#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)
#define hipDeviceScheduleAuto 0U
#define hipDeviceScheduleSpin 1U
#define hipDeviceScheduleYield 2U
#define hipDeviceScheduleBlockingSync 4U
#define hipDeviceMapHost 8U
#define hipStreamDefault 0U
#define hipStreamNonBlocking 1U
#define hipStreamWaitValueGte 0U
#define hipStreamWaitValueEq 1U
#define hipStreamWaitValueAnd 2U
#define hipStreamWaitValueNor 3U
#define hipEventDefault 0U
#define hipEventBlockingSync 1U
#define hipEventDisableTiming 2U
#define hipEventDisableSystemFence 0x20000000U
#define hipEventReleaseToDevice 0x40000000U
#define hipEventReleaseToSystem 0x80000000U
#define hipHostMallocDefault 0U
#define hipHostMallocPortable 1U
#define hipHostMallocMapped 2U
#define hipHostMallocWriteCombined 4U
#define hipHostMallocUncached 0x10000000U
#define hipHostMallocNumaUser 0x20000000U
#define hipHostMallocCoherent 0x40000000U
#define hipHostMallocNonCoherent 0x80000000U
#define hipHostAllocDefault hipHostMallocDefault
#define hipHostAllocPortable hipHostMallocPortable
#define hipHostAllocMapped hipHostMallocMapped
#define hipHostAllocWriteCombined hipHostMallocWriteCombined
#define hipHostRegisterDefault 0U
#define hipHostRegisterPortable 1U
#define hipHostRegisterMapped 2U
#define hipMemAttachGlobal 1U
#define hipMemAttachHost 2U
#define hipDeviceMallocDefault 0U
#define hipDeviceMallocFinegrained 1U
#define hipMallocSignalMemory 2U
#define hipDeviceMallocUncached 3U
#define hipIpcMemLazyEnablePeerAccess 1U
#define hipOccupancyDefault 0U
#define HIP_IPC_HANDLE_SIZE 64
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)
#define HIP_SYMBOL(symbol) (symbol)
