/* Pinned host memory that other processes can map. */
#include "platform/common/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

static hipError_t pin(void *base, size_t bytes) {
  hipError_t error = hipHostRegister(base, bytes, hipHostRegisterMapped | hipHostRegisterPortable);
  if (error != hipSuccess)
    return error;
  /* The two addresses must be equal: programs pass one heap pointer to host code and kernels. */
  void *on_device = NULL;
  if (hipHostGetDevicePointer(&on_device, base, 0) == hipSuccess && on_device == base)
    return hipSuccess;
  (void)hipHostUnregister(base);
  return hipErrorNotSupported;
}

hipError_t rsm_host_memory_attach(struct rsm_shared_memory *memory) {
  void *base = mmap(NULL, memory->bytes, PROT_READ | PROT_WRITE, MAP_SHARED, memory->file, 0);
  hipError_t error = base == MAP_FAILED ? hipErrorOutOfMemory : pin(base, memory->bytes);
  if (error == hipSuccess) {
    memory->base = base;
    return hipSuccess;
  }
  if (base != MAP_FAILED)
    munmap(base, memory->bytes);
  close(memory->file);
  return error;
}

hipError_t rsm_host_memory_create(struct rsm_shared_memory *memory, size_t bytes) {
  *memory = (struct rsm_shared_memory){.bytes = bytes,
                                       .file = memfd_create("rocshmem-heap", MFD_CLOEXEC)};
  if (memory->file < 0)
    return hipErrorOutOfMemory;
  if (ftruncate(memory->file, (off_t)bytes) != 0) {
    close(memory->file);
    return hipErrorOutOfMemory;
  }
  return rsm_host_memory_attach(memory);
}

void rsm_host_memory_release(struct rsm_shared_memory *memory) {
  (void)hipHostUnregister(memory->base);
  munmap(memory->base, memory->bytes);
  close(memory->file);
}
