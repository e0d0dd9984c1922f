/* Anonymous files and reserved address ranges, for HIP's virtual-memory calls. */
#include "executor/address_space.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

int rsm_cpu_make_memory_file(size_t bytes) {
  int file = memfd_create("hip-allocation", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, (off_t)bytes) == 0)
    return file;
  close(file);
  return -1;
}

/* A range may have thousands of mappings, which each keep a descriptor. Those go above the numbers
 * that select() takes, and get all the room that the system allows. */
int rsm_cpu_keep_file(int file) {
  int kept = fcntl(file, F_DUPFD_CLOEXEC, FD_SETSIZE);
  struct rlimit limit;
  if (kept < 0 && getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    kept = fcntl(file, F_DUPFD_CLOEXEC, limit.rlim_cur > FD_SETSIZE ? FD_SETSIZE : 0);
  }
  return kept;
}

static void *reserve(void *address, size_t bytes, int flags) {
  return mmap(address, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1,
              0);
}

void *rsm_cpu_reserve_addresses(void *hint, size_t bytes, size_t alignment) {
  size_t slack = alignment >= (size_t)getpagesize() ? alignment : 0;
  char *range = reserve(hint, bytes + slack, 0);
  if (range == MAP_FAILED)
    return NULL;
  size_t head = slack ? -(uintptr_t)range % slack : 0;
  if (head)
    munmap(range, head);
  if (slack)
    munmap(range + head + bytes, slack - head);
  return range + head;
}

bool rsm_cpu_vacate_addresses(void *base, size_t bytes) {
  return reserve(base, bytes, MAP_FIXED) != MAP_FAILED;
}
