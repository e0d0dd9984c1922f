#include "heap/capacity.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "world/device.h"

bool rsm_could_hold(const struct rsm_world *world, bool on_host, size_t bytes) {
  if (on_host)
    return bytes / (size_t)getpagesize() <= (size_t)sysconf(_SC_PHYS_PAGES);
  size_t free_bytes = 0;
  size_t total_bytes = SIZE_MAX;
  struct rsm_device_scope scope = rsm_device_enter(world);
  (void)hipMemGetInfo(&free_bytes, &total_bytes);
  rsm_device_leave(world, scope);
  return bytes <= total_bytes;
}

rsm_status rsm_check_free_files(int members, const char *call_name) {
  enum { FOR_OWN_MEMORY = 4 };
  const int wanted = members + FOR_OWN_MEMORY;
  int *files = rsm_allocate((size_t)wanted, sizeof *files);
  int opened = 0;
  while (opened < wanted && (files[opened] = eventfd(0, EFD_CLOEXEC)) >= 0)
    ++opened;
  for (int i = 0; i < opened; ++i)
    close(files[i]);
  free(files);
  if (opened < wanted)
    return RSM_REFUSE(
        call_name,
        "sharing memory takes %d files, but only %d more can be opened. Raise `ulimit -n`.", wanted,
        opened);
  return RSM_OK;
}
