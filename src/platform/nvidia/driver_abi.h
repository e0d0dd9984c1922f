/* The HIP calls that CUDA has only in its driver API. They are looked up on use, so that no program
 * has to link libcuda. */
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

typedef void *hipDeviceptr_t;
typedef CUmodule hipModule_t;
typedef CUmemGenericAllocationHandle hipMemGenericAllocationHandle_t;
typedef CUmemAllocationProp hipMemAllocationProp;
typedef CUmemAccessDesc hipMemAccessDesc;

#define hipMemAllocationTypePinned CU_MEM_ALLOCATION_TYPE_PINNED
#define hipMemLocationTypeDevice CU_MEM_LOCATION_TYPE_DEVICE
#define hipMemAccessFlagsProtReadWrite CU_MEM_ACCESS_FLAGS_PROT_READWRITE
#define hipMemHandleTypeNone CU_MEM_HANDLE_TYPE_NONE
#define hipMemHandleTypePosixFileDescriptor CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR
#define hipMemAllocationGranularityMinimum CU_MEM_ALLOC_GRANULARITY_MINIMUM
#define hipMemAllocationGranularityRecommended CU_MEM_ALLOC_GRANULARITY_RECOMMENDED
#define HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS CU_POINTER_ATTRIBUTE_SYNC_MEMOPS
#define requestedHandleType requestedHandleTypes

/* Defines hipNAME as a call of cuNAME. Setting the device binds its context to this thread, which
 * a driver call needs. The driver and the runtime give each error the same number. */
#define RSM_DRIVER_CALL(NAME, PARAMS, ARGS)                                                        \
  static inline cudaError_t hip##NAME PARAMS {                                                     \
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
#undef RSM_DRIVER_CALL
