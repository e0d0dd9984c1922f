#include "platform/nic_access.h"

#include <hip/hip_runtime_api.h>
#include <unistd.h>

const char rsm_doorbell_advice[] =
    "load the nvidia module with NVreg_RegistryDwords=\"PeerMappingOverride=1;\"";

void *rsm_map_doorbells(void *page, size_t bytes) {
  /* Which kind of page the driver takes this for depends on how the NIC's driver mapped it. */
  const unsigned flags = cudaHostRegisterMapped | cudaHostRegisterPortable;
  void *on_device = NULL;
  if ((cudaHostRegister(page, bytes, flags | cudaHostRegisterIoMemory) == cudaSuccess ||
       cudaHostRegister(page, bytes, flags) == cudaSuccess) &&
      cudaHostGetDevicePointer(&on_device, page, 0) != cudaSuccess)
    rsm_unmap_doorbells(page);
  (void)cudaGetLastError();
  return on_device;
}

void rsm_unmap_doorbells(void *page) { (void)cudaHostUnregister(page); }

int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  *offset = (uintptr_t)base % page;
  int file = -1;
  return hipMemGetHandleForAddressRange(&file, (char *)base - *offset,
                                        (*offset + bytes + page - 1) / page * page,
                                        CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD, 0) == cudaSuccess
             ? file
             : -1;
}
