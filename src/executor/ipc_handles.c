/* HIP's handles for sharing an allocation with another process. The first export moves the
 * allocation's pages into an anonymous file, which the other process opens through /proc. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "executor/address_space.h"
#include "executor/queue.h"
#include "executor/ranges.h"

struct handle {
  pid_t process;
  int file;
  ino_t inode; /* The file's number may have been reused. */
  size_t bytes;
};

/* The caller has waited for the device, because a store during the move would be lost. */
static bool move_to_file(struct rsm_cpu_range *range) {
  const size_t room = rsm_cpu_whole_pages(range->bytes);
  const int file = rsm_cpu_make_memory_file(room);
  void *copy =
      file < 0 ? MAP_FAILED : mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (copy != MAP_FAILED && mremap(memcpy(copy, range->base, range->bytes), room, room,
                                   MREMAP_MAYMOVE | MREMAP_FIXED, range->base) != MAP_FAILED) {
    range->file = file;
    rsm_cpu_add_range(*range);
    return true;
  }
  if (copy != MAP_FAILED)
    munmap(copy, room);
  if (file >= 0)
    close(file);
  return false;
}

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer) {
  struct rsm_cpu_range range = rsm_cpu_find_range(pointer, 1);
  if (!handle || range.kind != RSM_CPU_DEVICE)
    return rsm_cpu_require(false);
  const hipError_t error = range.file < 0 ? hipDeviceSynchronize() : hipSuccess;
  if (error != hipSuccess)
    return error;
  struct stat status;
  if ((range.file < 0 && !move_to_file(&range)) || fstat(range.file, &status) != 0)
    return rsm_cpu_result(hipErrorOutOfMemory);
  const struct handle own = {getpid(), range.file, status.st_ino, range.bytes};
  memcpy(memset(handle, 0, sizeof *handle), &own, sizeof own);
  return hipSuccess;
}

/* It gives the start of the allocation, whichever of its addresses was exported. */
hipError_t hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags) {
  struct handle theirs;
  memcpy(&theirs, &handle, sizeof theirs);
  if (!pointer || flags > hipIpcMemLazyEnablePeerAccess)
    return rsm_cpu_require(false);
  if (theirs.process == getpid())
    return rsm_cpu_result(hipErrorInvalidContext);
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", theirs.process, theirs.file);
  struct stat status;
  const int file = stat(path, &status) == 0 && status.st_ino == theirs.inode
                       ? open(path, O_RDWR | O_CLOEXEC)
                       : -1;
  void *mapped =
      file < 0 ? MAP_FAILED : mmap(NULL, theirs.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (file >= 0)
    close(file);
  if (mapped == MAP_FAILED)
    return rsm_cpu_result(hipErrorInvalidHandle);
  rsm_cpu_add_range((struct rsm_cpu_range){RSM_CPU_IMPORTED, *pointer = mapped, theirs.bytes, -1});
  return hipSuccess;
}

hipError_t hipIpcCloseMemHandle(void *pointer) {
  const size_t bytes = rsm_cpu_find_range(pointer, 1).bytes;
  const hipError_t error = hipDeviceSynchronize();
  return error != hipSuccess ? error
                             : rsm_cpu_require(rsm_cpu_remove_range(pointer, RSM_CPU_IMPORTED) &&
                                               munmap(pointer, bytes) == 0);
}
