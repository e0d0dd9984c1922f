/* The memory that the runtime knows. A kernel that touches any other page faults. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PAGE_BYTES = 4096, EVERY_DEVICE = 0xff };

enum range_kind {
  NO_RANGE,
  DEVICE_MEMORY,
  IMPORTED_MEMORY, /* another process's, by an IPC handle */
  VIRTUAL_MAPPING,
  CODE_OBJECT,
  PINNED_MEMORY,
  LOCKED_MEMORY, /* the program's own, which it has registered */
};

struct range {
  enum range_kind kind;
  char *base;
  size_t bytes;
  int device;
  unsigned reached_by;                               /* a bit for each device */
  unsigned flags;                                    /* of its allocation */
  int file;                                          /* of device memory */
  struct ihipMemGenericAllocationHandle *allocation; /* of a virtual mapping */
};

static inline size_t whole_pages(size_t bytes) {
  return (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static inline bool is_on_device(struct range range) {
  return range.kind >= DEVICE_MEMORY && range.kind <= CODE_OBJECT;
}

/* False if it overlaps another. */
bool add_range(struct range range);

/* These give NO_RANGE if there is none. The second needs the range's first byte, and its kind. */
struct range find_range(const void *address);
struct range remove_range(const void *base, enum range_kind kind);

void set_reach(const void *base, int device, bool reaches);

/* For the scheduler's thread. */
bool device_reaches(int device, uint64_t address);
