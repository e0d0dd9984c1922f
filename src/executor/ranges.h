/* The memory that HIP's calls have allocated, registered or mapped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

/* Each kind is a bit, so that a set of kinds is their union. */
enum rsm_cpu_range_kind {
  RSM_CPU_NO_RANGE = 0,
  RSM_CPU_DEVICE = 1,
  RSM_CPU_MANAGED = 2,
  RSM_CPU_PINNED = 4,
  RSM_CPU_REGISTERED = 8,
  RSM_CPU_MAPPED = 16,
  RSM_CPU_IMPORTED = 32, /* another process's allocation */
  RSM_CPU_ALLOCATED = RSM_CPU_DEVICE | RSM_CPU_MANAGED | RSM_CPU_PINNED,
};

struct rsm_cpu_range {
  enum rsm_cpu_range_kind kind;
  char *base;
  size_t bytes;
  int file; /* of a mapping or an exported allocation, or -1; it is closed with the range */
};

/* Any range that overlaps the new one is removed, since its memory must have been given up. */
void rsm_cpu_add_range(struct rsm_cpu_range range);

/* Gives one of the ranges that overlap these bytes, or one of the kind RSM_CPU_NO_RANGE. */
struct rsm_cpu_range rsm_cpu_find_range(const void *address, size_t bytes);

/* Gives false unless a range of one of the `kinds` starts at `base`. */
bool rsm_cpu_remove_range(const void *base, unsigned kinds);

/* Gives the segment of a program or library that holds the address, if any does. */
struct rsm_cpu_range rsm_cpu_find_segment(const void *address);

static inline size_t rsm_cpu_whole_pages(size_t bytes) {
  return (bytes + (size_t)getpagesize() - 1) & -(size_t)getpagesize();
}
