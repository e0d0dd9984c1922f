/* The parts of platform.h that the amd and nvidia platforms share. Device memory is shared between
 * processes through HIP's IPC handles. */
#include "platform/common/gpu.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/uio.h>
#include <unistd.h>

#include "platform/common/host_memory.h"

static_assert(sizeof(hipIpcMemHandle_t) <= RSM_MEMORY_HANDLE_BYTES, "an IPC handle must fit");

const bool rsm_device_is_host = false;

static bool reaches_pageable_memory(void) {
  int device = 0;
  int reaches = 0;
  return hipGetDevice(&device) == hipSuccess &&
         hipDeviceGetAttribute(&reaches, hipDeviceAttributePageableMemoryAccess, device) ==
             hipSuccess &&
         reaches;
}

/* A sandbox may forbid the system call, so only a fault counts against the address. */
static bool host_can_read(uintptr_t address) {
  char byte;
  const struct iovec to = {&byte, 1};
  const struct iovec from = {(void *)address, 1};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1 || errno != EFAULT;
}

bool rsm_device_reaches(const void *address, size_t bytes) {
  if (bytes == 0)
    return true;
  const uintptr_t first = (uintptr_t)address;
  const uintptr_t last = first + (bytes - 1);
  if (!address || last < first)
    return false;
  /* The runtime knows freed device memory no more than pageable memory, but the host can read only
   * the latter. */
  return rsm_gpu_has_mapped(first, last) ||
         (reaches_pageable_memory() && host_can_read(first) && host_can_read(last));
}

bool rsm_may_be_graph_allocation(const void *address, hipStream_t stream) {
  const uintptr_t byte = (uintptr_t)address;
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  (void)hipStreamIsCapturing(stream, &capture);
  return capture == hipStreamCaptureStatusActive && !rsm_gpu_has_mapped(byte, byte) &&
         !host_can_read(byte);
}

hipError_t rsm_shared_create(struct rsm_shared_memory *memory, enum rsm_memory_kind kind,
                             size_t bytes, hipStream_t stream) {
  if (kind == RSM_MEMORY_HOST)
    return rsm_host_memory_create(memory, bytes);

  void *base = NULL;
  hipError_t error = rsm_gpu_allocate(&base, bytes, kind);
  if (error != hipSuccess)
    return error;
  if ((error = hipMemsetAsync(base, 0, bytes, stream)) != hipSuccess ||
      (error = hipStreamSynchronize(stream)) != hipSuccess) {
    (void)hipFree(base);
    return error;
  }
  *memory = (struct rsm_shared_memory){.base = base, .bytes = bytes, .file = -1};
  return hipSuccess;
}

/* A process cannot open its own IPC handle. So PEs that share a process use each other's memory at
 * its own address, and the last of them frees it. */
struct exported {
  struct rsm_shared_memory memory;
  int device;
  unsigned users;
  LIST_ENTRY(exported) link;
};

static LIST_HEAD(, exported) exports = LIST_HEAD_INITIALIZER(exports);
static pthread_mutex_t exports_lock = PTHREAD_MUTEX_INITIALIZER;

/* The caller holds the lock. */
static struct exported *find_export(const void *base) {
  struct exported *found = LIST_FIRST(&exports);
  while (found && found->memory.base != base)
    found = LIST_NEXT(found, link);
  return found;
}

static hipError_t add_export(const struct rsm_shared_memory *memory, struct exported **added) {
  hipIpcMemHandle_t handle;
  int device = 0;
  hipError_t error = hipIpcGetMemHandle(&handle, memory->base);
  if (error == hipSuccess)
    error = hipGetDevice(&device);
  if (error != hipSuccess)
    return error;
  struct exported *entry = *added = malloc(sizeof *entry);
  if (!entry)
    return hipErrorOutOfMemory;
  *entry = (struct exported){*memory, device, .users = 1};
  memcpy(entry->memory.handle, &handle, sizeof handle);
  LIST_INSERT_HEAD(&exports, entry, link);
  return hipSuccess;
}

hipError_t rsm_shared_export(struct rsm_shared_memory *memory) {
  if (memory->file >= 0)
    return hipSuccess;
  pthread_mutex_lock(&exports_lock);
  struct exported *entry = find_export(memory->base);
  const hipError_t error = entry ? hipSuccess : add_export(memory, &entry);
  if (error == hipSuccess)
    memcpy(memory->handle, entry->memory.handle, sizeof memory->handle);
  pthread_mutex_unlock(&exports_lock);
  return error;
}

static hipError_t reach_device(int peer) {
  int device = 0;
  hipError_t error = hipGetDevice(&device);
  if (error == hipSuccess && device != peer)
    error = hipDeviceEnablePeerAccess(peer, 0);
  if (error != hipErrorPeerAccessAlreadyEnabled)
    return error;
  (void)hipGetLastError();
  return hipSuccess;
}

/* Gives hipErrorNotFound if the memory is another process's. */
static hipError_t attach_own(struct rsm_shared_memory *memory) {
  pthread_mutex_lock(&exports_lock);
  struct exported *entry = LIST_FIRST(&exports);
  while (entry && memcmp(entry->memory.handle, memory->handle, sizeof memory->handle) != 0)
    entry = LIST_NEXT(entry, link);
  const hipError_t error = entry ? reach_device(entry->device) : hipErrorNotFound;
  if (error == hipSuccess) {
    ++entry->users;
    memory->base = entry->memory.base;
    memory->attached = false;
  }
  pthread_mutex_unlock(&exports_lock);
  return error;
}

static bool is_last_user(const void *base) {
  pthread_mutex_lock(&exports_lock);
  struct exported *entry = find_export(base);
  const bool is_last = !entry || --entry->users == 0;
  if (entry && is_last) {
    LIST_REMOVE(entry, link);
    free(entry);
  }
  pthread_mutex_unlock(&exports_lock);
  return is_last;
}

hipError_t rsm_shared_attach(struct rsm_shared_memory *memory) {
  if (memory->file >= 0)
    return rsm_host_memory_attach(memory);
  const hipError_t error = attach_own(memory);
  if (error != hipErrorNotFound)
    return error;
  hipIpcMemHandle_t handle;
  memcpy(&handle, memory->handle, sizeof handle);
  memory->attached = true;
  return hipIpcOpenMemHandle(&memory->base, handle, hipIpcMemLazyEnablePeerAccess);
}

void rsm_shared_release(struct rsm_shared_memory *memory) {
  if (memory->file >= 0)
    rsm_host_memory_release(memory);
  else if (memory->attached)
    (void)hipIpcCloseMemHandle(memory->base);
  else if (is_last_user(memory->base))
    (void)hipFree(memory->base);
}

/* A GPU has no executor to configure or to query. */
void rsm_executor_set_pe(int pe, int n_pes, bool checks) {
  (void)pe;
  (void)n_pes;
  (void)checks;
}

void rsm_executor_reach_pageable_memory(void) {}

void rsm_executor_hold_stopped_kernels(void) {}

struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms) {
  (void)now_ms;
  (void)patience_ms;
  return (struct rsm_starvation){RSM_NO_STARVATION, ""};
}
