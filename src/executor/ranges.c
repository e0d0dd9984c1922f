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
  if (range->file >= 0)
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

struct rsm_cpu_range rsm_cpu_find_segment(const void *address) {
  struct rsm_cpu_range range = {.base = (char *)address};
  dl_iterate_phdr(find_segment, &range);
  return range;
}

/* A __device__ variable is a plain global here, so all static storage counts as device memory. */
static struct rsm_cpu_range memory_at(const void *address) {
  const struct rsm_cpu_range range = rsm_cpu_find_range(address, 1);
  return range.kind != RSM_CPU_NO_RANGE ? range : rsm_cpu_find_segment(address);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
  if (!attributes)
    return rsm_cpu_require(false);
  const enum rsm_cpu_range_kind kind = memory_at(pointer).kind;
  const bool is_on_host = kind & (RSM_CPU_PINNED | RSM_CPU_REGISTERED);
  const bool is_managed = kind == RSM_CPU_MANAGED;
  *attributes =
      (hipPointerAttribute_t){.type = hipMemoryTypeUnregistered, .device = hipInvalidDeviceId};
  if (kind != RSM_CPU_NO_RANGE)
    *attributes =
        (hipPointerAttribute_t){.type = is_on_host   ? hipMemoryTypeHost
                                        : is_managed ? hipMemoryTypeManaged
                                                     : hipMemoryTypeDevice,
                                .devicePointer = (void *)pointer,
                                .hostPointer = is_on_host || is_managed ? (void *)pointer : NULL,
                                .isManaged = is_managed};
  return hipSuccess;
}

hipError_t hipPointerGetAttribute(void *value, hipPointer_attribute attribute,
                                  hipDeviceptr_t pointer) {
  const struct rsm_cpu_range range = memory_at(pointer);
  hipPointerAttribute_t all;
  if (!value || range.kind == RSM_CPU_NO_RANGE ||
      hipPointerGetAttributes(&all, pointer) != hipSuccess)
    return rsm_cpu_require(false);
  switch (attribute) {
  case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE: *(unsigned *)value = all.type; break;
  case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER: *(void **)value = pointer; break;
  case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
    *(void **)value = all.hostPointer;
    return rsm_cpu_require(all.hostPointer != NULL);
  case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS: *(unsigned *)value = 1; break;
  case HIP_POINTER_ATTRIBUTE_IS_MANAGED: *(int *)value = all.isManaged; break;
  case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: *(int *)value = all.device; break;
  case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR: *(void **)value = range.base; break;
  case HIP_POINTER_ATTRIBUTE_RANGE_SIZE: *(size_t *)value = range.bytes; break;
  default: return rsm_cpu_require(false);
  }
  return hipSuccess;
}

/* A blocking copy is always complete when it returns. */
hipError_t hipPointerSetAttribute(const void *value, hipPointer_attribute attribute,
                                  hipDeviceptr_t pointer) {
  return rsm_cpu_require(value && attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS &&
                         memory_at(pointer).kind != RSM_CPU_NO_RANGE);
}

static bool reaches_pageable_memory;

void rsm_executor_reach_pageable_memory(void) {
  __atomic_store_n(&reaches_pageable_memory, true, __ATOMIC_RELAXED);
}

/* Kernels could use any memory here. The answer is a GPU's, so that a program's mistake shows. */
bool rsm_device_reaches(const void *address, size_t bytes) {
  for (size_t covered = 0; covered < bytes;) {
    const struct rsm_cpu_range range = memory_at((const void *)((uintptr_t)address + covered));
    if (range.kind == RSM_CPU_NO_RANGE)
      return address && __atomic_load_n(&reaches_pageable_memory, __ATOMIC_RELAXED);
    covered = (uintptr_t)range.base + range.bytes - (uintptr_t)address;
  }
  return true;
}
