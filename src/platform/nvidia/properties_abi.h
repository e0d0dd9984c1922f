/* HIP's calls that describe a device, a kernel or a pointer, whose structures are not CUDA's. */
#pragma once

#include <stdio.h>
#include <string.h>

/* Gives 0 if CUDA's runtime has no such attribute. */
static inline int rsm_cuda_attribute(hipDeviceAttribute_t attribute) {
#define RSM_AS(NAME, CUDA_NAME) \
  case hipDeviceAttribute##NAME: return cudaDevAttr##CUDA_NAME;
#define RSM_SAME(NAME) RSM_AS(NAME, NAME)
  switch (attribute) {
    RSM_SAME(EccEnabled)
    RSM_SAME(AsyncEngineCount)
    RSM_SAME(CanMapHostMemory)
    RSM_SAME(CanUseHostPointerForRegisteredMem)
    RSM_SAME(ClockRate)
    RSM_SAME(ComputeMode)
    RSM_SAME(ConcurrentKernels)
    RSM_SAME(ConcurrentManagedAccess)
    RSM_SAME(CooperativeLaunch)
    RSM_SAME(HostNativeAtomicSupported)
    RSM_SAME(Integrated)
    RSM_SAME(IsMultiGpuBoard)
    RSM_SAME(KernelExecTimeout)
    RSM_SAME(L2CacheSize)
    RSM_SAME(ComputeCapabilityMajor)
    RSM_SAME(ComputeCapabilityMinor)
    RSM_SAME(ManagedMemory)
    RSM_SAME(MaxBlockDimX)
    RSM_SAME(MaxBlockDimY)
    RSM_SAME(MaxBlockDimZ)
    RSM_SAME(MaxGridDimX)
    RSM_SAME(MaxGridDimY)
    RSM_SAME(MaxGridDimZ)
    RSM_SAME(MaxThreadsPerBlock)
    RSM_SAME(MaxThreadsPerMultiProcessor)
    RSM_SAME(MaxPitch)
    RSM_SAME(MemoryClockRate)
    RSM_SAME(PageableMemoryAccess)
    RSM_SAME(PciBusId)
    RSM_SAME(PciDeviceId)
    RSM_SAME(PciDomainId)
    RSM_SAME(MaxRegistersPerBlock)
    RSM_SAME(MaxRegistersPerMultiprocessor)
    RSM_SAME(MaxSharedMemoryPerBlock)
    RSM_SAME(MaxSharedMemoryPerMultiprocessor)
    RSM_SAME(StreamPrioritiesSupported)
    RSM_SAME(TotalConstantMemory)
    RSM_SAME(UnifiedAddressing)
    RSM_SAME(WarpSize)
    RSM_SAME(MemoryPoolsSupported)
    RSM_SAME(HostRegisterSupported)
    RSM_AS(MaxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor)
    RSM_AS(MemoryBusWidth, GlobalMemoryBusWidth)
    RSM_AS(MultiprocessorCount, MultiProcessorCount)
    RSM_AS(PhysicalMultiProcessorCount, MultiProcessorCount)
    RSM_AS(SharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin)
    RSM_AS(SharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor)
    RSM_AS(ClockInstructionRate, ClockRate)
  default: return 0;
  }
#undef RSM_SAME
#undef RSM_AS
}

/* Kernels on AMD write to a register to flush the host data path. This word takes such writes. */
static inline hipError_t rsm_find_flush_word(int *pointer) {
  static void *word;
  void *found = __atomic_load_n(&word, __ATOMIC_ACQUIRE); /* Pairs with the store below. */
  const hipError_t error =
      found ? hipSuccess : cudaHostAlloc(&found, sizeof(int), cudaHostAllocPortable);
  __atomic_store_n(&word, found, __ATOMIC_RELEASE);
  void **volatile result = (void **)pointer; /* The compiler sees only an int there. */
  *result = found;
  return error;
}

RSM_HIP_CALL hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                              int device) {
  const int own = rsm_cuda_attribute(attribute);
  const hipError_t error =
      cudaDeviceGetAttribute(value, own ? (enum cudaDeviceAttr)own : cudaDevAttrWarpSize, device);
  if (own || error != hipSuccess)
    return error;
  switch (attribute) {
  case hipDeviceAttributeVirtualMemoryManagementSupported:
    return rsm_driver_attribute(value, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
                                device);
  case hipDeviceAttributeHdpMemFlushCntl:
  case hipDeviceAttributeHdpRegFlushCntl: return rsm_find_flush_word(value);
  case hipDeviceAttributeWallClockRate: *value = 1000000; return hipSuccess; /* in kHz */
  case hipDeviceAttributeIsLargeBar: *value = 0; return hipSuccess;
  case hipDeviceAttributeCanUseStreamWaitValue:
  case hipDeviceAttributeFineGrainSupport:
  case hipDeviceAttributeNumberOfXccs: *value = 1; return hipSuccess;
  default: return hipErrorInvalidValue;
  }
}

RSM_HIP_CALL hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  struct cudaDeviceProp cuda;
  hipError_t error = cudaGetDeviceProperties(properties ? &cuda : NULL, device);
  if (error != hipSuccess || !properties)
    return error;
  memset(properties, 0, sizeof *properties);
  memcpy(properties->name, cuda.name, sizeof properties->name);
  memcpy(&properties->uuid, &cuda.uuid, sizeof properties->uuid);
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", cuda.major,
           cuda.minor);
  properties->totalGlobalMem = cuda.totalGlobalMem;
  int value = 0;
#define RSM_FILL(name, number, field)                                        \
  if (error == hipSuccess)                                                   \
    error = hipDeviceGetAttribute(&value, hipDeviceAttribute##name, device); \
  properties->field = value;
  RSM_HIP_PROPERTIES(RSM_FILL)
#undef RSM_FILL
  return error;
}

RSM_HIP_CALL hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  struct cudaFuncAttributes cuda;
  const hipError_t error = cudaFuncGetAttributes(attributes ? &cuda : NULL, kernel);
  if (error == hipSuccess && attributes) {
    const hipFuncAttributes found = {cuda.binaryVersion,
                                     cuda.cacheModeCA,
                                     cuda.constSizeBytes,
                                     cuda.localSizeBytes,
                                     cuda.maxDynamicSharedSizeBytes,
                                     cuda.maxThreadsPerBlock,
                                     cuda.numRegs,
                                     cuda.preferredShmemCarveout,
                                     cuda.ptxVersion,
                                     cuda.sharedSizeBytes};
    *attributes = found;
  }
  return error;
}

RSM_HIP_CALL hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes,
                                                const void *pointer) {
  struct cudaPointerAttributes cuda;
  const hipError_t error = cudaPointerGetAttributes(attributes ? &cuda : NULL, pointer);
  if (error == hipSuccess && attributes) {
    const hipPointerAttribute_t found = {cuda.type,
                                         cuda.device,
                                         cuda.devicePointer,
                                         cuda.hostPointer,
                                         cuda.type == cudaMemoryTypeManaged,
                                         0};
    *attributes = found;
  }
  return error;
}
