/* The HIP calls that CUDA has only in its driver API. They are looked up on use, so that no program
 * has to link libcuda. */
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

typedef CUfunction hipFunction_t;
typedef CUfunction_attribute hipFunction_attribute;
typedef CUpointer_attribute hipPointer_attribute;
typedef CUmemLocation hipMemLocation;
typedef CUmemAllocationHandleType hipMemAllocationHandleType;
typedef CUmodule hipModule_t;
typedef CUmemGenericAllocationHandle hipMemGenericAllocationHandle_t;
typedef CUmemAllocationProp hipMemAllocationProp;
typedef CUmemAccessDesc hipMemAccessDesc;

#define hipMemAllocationTypePinned CU_MEM_ALLOCATION_TYPE_PINNED
#define hipMemLocationTypeDevice CU_MEM_LOCATION_TYPE_DEVICE
#define hipMemLocationTypeHost CU_MEM_LOCATION_TYPE_HOST
#define hipMemAccessFlagsProtNone CU_MEM_ACCESS_FLAGS_PROT_NONE
#define hipMemAccessFlagsProtRead CU_MEM_ACCESS_FLAGS_PROT_READ
#define hipMemAccessFlagsProtReadWrite CU_MEM_ACCESS_FLAGS_PROT_READWRITE
#define hipMemHandleTypeNone CU_MEM_HANDLE_TYPE_NONE
#define hipMemHandleTypePosixFileDescriptor CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR
#define hipMemAllocationGranularityMinimum CU_MEM_ALLOC_GRANULARITY_MINIMUM
#define hipMemAllocationGranularityRecommended CU_MEM_ALLOC_GRANULARITY_RECOMMENDED
#define HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS CU_POINTER_ATTRIBUTE_SYNC_MEMOPS
#define HIP_POINTER_ATTRIBUTE_MEMORY_TYPE CU_POINTER_ATTRIBUTE_MEMORY_TYPE
#define HIP_POINTER_ATTRIBUTE_DEVICE_POINTER CU_POINTER_ATTRIBUTE_DEVICE_POINTER
#define HIP_POINTER_ATTRIBUTE_HOST_POINTER CU_POINTER_ATTRIBUTE_HOST_POINTER
#define HIP_POINTER_ATTRIBUTE_IS_MANAGED CU_POINTER_ATTRIBUTE_IS_MANAGED
#define HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
#define HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR CU_POINTER_ATTRIBUTE_RANGE_START_ADDR
#define HIP_POINTER_ATTRIBUTE_RANGE_SIZE CU_POINTER_ATTRIBUTE_RANGE_SIZE
#define HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES
#define HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES
#define HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES
#define HIP_FUNC_ATTRIBUTE_NUM_REGS CU_FUNC_ATTRIBUTE_NUM_REGS
#define requestedHandleType requestedHandleTypes

/* Defines DECLARATOR as a call of cuNAME. Setting the device binds its context to this thread,
 * which a driver call needs. The driver and the runtime give each error the same number. */
#define RSM_DRIVER_CALL_AS(DECLARATOR, NAME, ARGS)                                                 \
  DECLARATOR {                                                                                     \
    int device = 0;                                                                                \
    __typeof__(cu##NAME) *entry = NULL;                                                            \
    cudaError_t error = cudaGetDevice(&device);                                                    \
    if (error == cudaSuccess)                                                                      \
      error = cudaSetDevice(device);                                                               \
    if (error == cudaSuccess)                                                                      \
      error = cudaGetDriverEntryPointByVersion("cu" #NAME, (void **)&entry, 12000,                 \
                                               cudaEnableDefault, NULL);                           \
    return error != cudaSuccess ? error : entry ? (cudaError_t)entry ARGS : cudaErrorNotSupported; \
  }
#define RSM_DRIVER_CALL(NAME, PARAMS, ARGS) \
  RSM_DRIVER_CALL_AS(RSM_HIP_CALL cudaError_t hip##NAME PARAMS, NAME, ARGS)

RSM_DRIVER_CALL(DevicePrimaryCtxRetain, (CUcontext * context, CUdevice owner), (context, owner))
RSM_DRIVER_CALL(ModuleLoad, (CUmodule * module, const char *path), (module, path))
RSM_DRIVER_CALL(ModuleUnload, (CUmodule module), (module))
RSM_DRIVER_CALL(ModuleGetGlobal, (void **address, size_t *bytes, CUmodule module, const char *name),
                ((CUdeviceptr *)address, bytes, module, name))
RSM_DRIVER_CALL(MemGetAllocationGranularity,
                (size_t *bytes, const CUmemAllocationProp *properties,
                 CUmemAllocationGranularity_flags option),
                (bytes, properties, option))
RSM_DRIVER_CALL(MemCreate,
                (CUmemGenericAllocationHandle * handle, size_t bytes,
                 const CUmemAllocationProp *properties, unsigned long long flags),
                (handle, bytes, properties, flags))
RSM_DRIVER_CALL(MemRelease, (CUmemGenericAllocationHandle handle), (handle))
RSM_DRIVER_CALL(MemRetainAllocationHandle, (CUmemGenericAllocationHandle * handle, void *address),
                (handle, address))
RSM_DRIVER_CALL(MemExportToShareableHandle,
                (void *file, CUmemGenericAllocationHandle handle, CUmemAllocationHandleType type,
                 unsigned long long flags),
                (file, handle, type, flags))
RSM_DRIVER_CALL(MemImportFromShareableHandle,
                (CUmemGenericAllocationHandle * handle, void *file, CUmemAllocationHandleType type),
                (handle, file, type))
RSM_DRIVER_CALL(MemAddressReserve,
                (void **address, size_t bytes, size_t alignment, void *hint,
                 unsigned long long flags),
                ((CUdeviceptr *)address, bytes, alignment, (CUdeviceptr)hint, flags))
RSM_DRIVER_CALL(MemAddressFree, (void *address, size_t bytes), ((CUdeviceptr)address, bytes))
RSM_DRIVER_CALL(MemMap,
                (void *address, size_t bytes, size_t offset, CUmemGenericAllocationHandle handle,
                 unsigned long long flags),
                ((CUdeviceptr)address, bytes, offset, handle, flags))
RSM_DRIVER_CALL(MemUnmap, (void *address, size_t bytes), ((CUdeviceptr)address, bytes))
RSM_DRIVER_CALL(MemSetAccess,
                (void *address, size_t bytes, const CUmemAccessDesc *access, size_t count),
                ((CUdeviceptr)address, bytes, access, count))
RSM_DRIVER_CALL(MemGetHandleForAddressRange,
                (void *file, void *address, size_t bytes, CUmemRangeHandleType type,
                 unsigned long long flags),
                (file, (CUdeviceptr)address, bytes, type, flags))
RSM_DRIVER_CALL(MemGetAddressRange, (void **base, size_t *bytes, void *address),
                ((CUdeviceptr *)base, bytes, (CUdeviceptr)address))
RSM_DRIVER_CALL(PointerSetAttribute,
                (const void *value, CUpointer_attribute attribute, void *address),
                (value, attribute, (CUdeviceptr)address))
RSM_DRIVER_CALL(PointerGetAttribute, (void *value, CUpointer_attribute attribute, void *address),
                (value, attribute, (CUdeviceptr)address))
RSM_DRIVER_CALL(ModuleLoadData, (CUmodule * module, const void *image), (module, image))
RSM_DRIVER_CALL(ModuleGetFunction, (CUfunction * kernel, CUmodule module, const char *name),
                (kernel, module, name))
RSM_DRIVER_CALL(FuncGetAttribute, (int *value, CUfunction_attribute attribute, CUfunction kernel),
                (value, attribute, kernel))
RSM_DRIVER_CALL(MemsetD16Async,
                (void *dest, unsigned short value, size_t count,
                 CUstream stream RSM_HIP_DEFAULT(nullptr)),
                ((CUdeviceptr)dest, value, count, stream))
RSM_DRIVER_CALL(MemsetD32Async,
                (void *dest, int value, size_t count, CUstream stream RSM_HIP_DEFAULT(nullptr)),
                ((CUdeviceptr)dest, (unsigned)value, count, stream))
RSM_DRIVER_CALL(StreamWriteValue32, (CUstream stream, void *word, uint32_t value, unsigned flags),
                (stream, (CUdeviceptr)word, value, flags))
RSM_DRIVER_CALL(StreamWriteValue64, (CUstream stream, void *word, uint64_t value, unsigned flags),
                (stream, (CUdeviceptr)word, value, flags))

#define RSM_LAUNCH_PARAMS                                                                 \
  CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x, \
      unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream, void **args
#define RSM_LAUNCH_ARGS \
  kernel, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream, args
RSM_DRIVER_CALL_AS(static inline cudaError_t rsm_driver_launch(RSM_LAUNCH_PARAMS, void **extra),
                   LaunchKernel, (RSM_LAUNCH_ARGS, extra))
RSM_DRIVER_CALL_AS(RSM_HIP_CALL cudaError_t hipModuleLaunchCooperativeKernel(RSM_LAUNCH_PARAMS),
                   LaunchCooperativeKernel, (RSM_LAUNCH_ARGS))
RSM_DRIVER_CALL_AS(RSM_HIP_CALL cudaError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
                       int *blocks, CUfunction kernel, int threads, size_t shared_bytes),
                   OccupancyMaxActiveBlocksPerMultiprocessor,
                   (blocks, kernel, threads, shared_bytes))
RSM_DRIVER_CALL_AS(static inline cudaError_t rsm_driver_attribute(int *value,
                                                                  CUdevice_attribute attribute,
                                                                  CUdevice owner),
                   DeviceGetAttribute, (value, attribute, owner))
RSM_DRIVER_CALL_AS(static inline cudaError_t rsm_driver_wait_32(CUstream stream, void *word,
                                                                uint32_t value, unsigned flags),
                   StreamWaitValue32, (stream, (CUdeviceptr)word, value, flags))
RSM_DRIVER_CALL_AS(static inline cudaError_t rsm_driver_wait_64(CUstream stream, void *word,
                                                                uint64_t value, unsigned flags),
                   StreamWaitValue64, (stream, (CUdeviceptr)word, value, flags))
#undef RSM_LAUNCH_ARGS
#undef RSM_LAUNCH_PARAMS
#undef RSM_DRIVER_CALL
#undef RSM_DRIVER_CALL_AS
