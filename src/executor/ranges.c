/* The table of the memory that HIP knows, and the questions that it answers. */
#include "executor/ranges.h"

#include <link.h>
#include <search.h>
#include <stdlib.h>
#include <unistd.h>

#include "executor/queue.h"
#include "platform/platform.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *ranges;

static bool is_below(const struct rsm_cpu_range *low, const struct rsm_cpu_range *high) {
  const uintptr_t start = (uintptr_t)low->base;
  return start < (uintptr_t)high->base && low->bytes <= (uintptr_t)high->base - start;
}

/* Ranges that overlap compare as equal. */
static int by_address(const void *left, const void *right) {
  return (int)is_below(right, left) - (int)is_below(left, right);
}

/* This function and the next need the lock. */
static struct rsm_cpu_range *overlapping(const void *address, size_t bytes) {
  const struct rsm_cpu_range key = {.base = (char *)address, .bytes = bytes};
  struct rsm_cpu_range **found = (struct rsm_cpu_range **)tfind(&key, &ranges, by_address);
  return found ? *found : NULL;
}

static void forget(struct rsm_cpu_range *range) {
  tdelete(range, &ranges, by_address);
  if (range->kind == RSM_CPU_MAPPED)
    close(range->file);
  free(range);
}

void rsm_cpu_add_range(struct rsm_cpu_range range) {
  struct rsm_cpu_range *kept = rsm_cpu_resize(NULL, sizeof *kept);
  *kept = range;
  pthread_mutex_lock(&lock);
  for (struct rsm_cpu_range *stale; (stale = overlapping(range.base, range.bytes));)
    forget(stale);
  if (!tsearch(kept, &ranges, by_address))
    rsm_cpu_give_up("out of memory.");
  pthread_mutex_unlock(&lock);
}

struct rsm_cpu_range rsm_cpu_find_range(const void *address, size_t bytes) {
  pthread_mutex_lock(&lock);
  const struct rsm_cpu_range *found = overlapping(address, bytes);
  const struct rsm_cpu_range range = found ? *found : (struct rsm_cpu_range){0};
  pthread_mutex_unlock(&lock);
  return range;
}

bool rsm_cpu_remove_range(const void *base, unsigned kinds) {
  pthread_mutex_lock(&lock);
  struct rsm_cpu_range *found = overlapping(base, 1);
  const bool matches = found && found->base == base && found->kind & kinds;
  if (matches)
    forget(found);
  pthread_mutex_unlock(&lock);
  return matches;
}

/* If a segment of the object holds the search's `base`, the search becomes that segment. */
static int find_segment(struct dl_phdr_info *object, size_t info_bytes, void *search) {
  (void)info_bytes;
  struct rsm_cpu_range *range = search;
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && (uintptr_t)range->base - start < segment->p_memsz) {
      *range = (struct rsm_cpu_range){RSM_CPU_DEVICE, (char *)start, segment->p_memsz, -1};
      return 1;
    }
  }
  return 0;
}

/* A __device__ variable is a plain global here, so all static storage counts as device memory. */
static struct rsm_cpu_range memory_at(const void *address) {
  struct rsm_cpu_range range = rsm_cpu_find_range(address, 1);
  if (range.kind == RSM_CPU_NO_RANGE) {
    range.base = (char *)address;
    dl_iterate_phdr(find_segment, &range);
  }
  return range;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
  if (!attributes)
    return rsm_cpu_result(hipErrorInvalidValue);
  void *address = (void *)pointer;
  switch (memory_at(pointer).kind) {
  case RSM_CPU_NO_RANGE:
    *attributes = (hipPointerAttribute_t){hipMemoryTypeUnregistered, hipInvalidDeviceId, 0, 0};
    break;
  case RSM_CPU_DEVICE:
  case RSM_CPU_MAPPED:
    *attributes = (hipPointerAttribute_t){hipMemoryTypeDevice, 0, address, NULL};
    break;
  case RSM_CPU_MANAGED:
    *attributes = (hipPointerAttribute_t){hipMemoryTypeManaged, 0, address, address};
    break;
  case RSM_CPU_PINNED:
  case RSM_CPU_REGISTERED:
    *attributes = (hipPointerAttribute_t){hipMemoryTypeHost, 0, address, address};
    break;
  }
  return hipSuccess;
}

/* Kernels could use any memory here. The answer is a GPU's, so that a program's mistake shows. */
bool rsm_device_reaches(const void *address, size_t bytes) {
  for (size_t covered = 0; covered < bytes;) {
    const struct rsm_cpu_range range = memory_at((const void *)((uintptr_t)address + covered));
    if (range.kind == RSM_CPU_NO_RANGE)
      return false;
    covered = (uintptr_t)range.base + range.bytes - (uintptr_t)address;
  }
  return true;
}
