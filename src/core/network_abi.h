/* How a PE names memory that it has not mapped. */
#pragma once

#include <rocshmem/detail/core/types_abi.h>

/* In the order of ROCSHMEM_BACKEND's values, which is best first. */
enum rsm_backend { RSM_BACKEND_AUTO, RSM_BACKEND_IPC, RSM_BACKEND_GDA, RSM_BACKEND_RO };

/* The registration in place p is region RSM_FIRST_REGISTERED_REGION + p. */
enum { RSM_AREAS_REGION, RSM_HEAP_REGION, RSM_MAILBOX_REGION, RSM_FIRST_REGISTERED_REGION };

/* A far address is a tag, a region and an offset, and is the same on every PE. A table of peers'
 * copies holds one for each peer that is not mapped, so that adding an offset works on both. */
RSM_SHARED uint64_t rsm_far_address(size_t region, uint64_t offset) {
  return (uint64_t)1 << 63 | (uint64_t)region << 48 | offset;
}

RSM_SHARED bool rsm_is_far(const void *address) { return (intptr_t)address < 0; }

RSM_SHARED size_t rsm_far_region(uint64_t address) { return address >> 48 & 0x7fff; }

RSM_SHARED uint64_t rsm_far_offset(uint64_t address) { return address << 16 >> 16; }

enum { RSM_MAX_LEVELS = 4 };
enum rsm_side { RSM_REMOTE, RSM_LOCAL };

/* A strided transfer: runs of bytes, repeated over levels from the innermost out. An unused level
 * has a count of 1. Its bytes are numbered in that order, which is also how they are packed. */
struct rsm_layout {
  uint64_t run;
  uint64_t counts[RSM_MAX_LEVELS];
  int64_t strides[2][RSM_MAX_LEVELS]; /* by rsm_side */
};

/* How far byte `index` lies from the first. A null layout is a contiguous buffer. */
RSM_SHARED int64_t rsm_locate_byte(const struct rsm_layout *layout, int side, uint64_t index) {
  if (!layout)
    return (int64_t)index;
  uint64_t outer = index / layout->run;
  int64_t offset = (int64_t)(index - outer * layout->run);
  RSM_SHARED_NO_UNROLL
  for (int level = 0; outer > 0 && level < RSM_MAX_LEVELS; ++level) {
    index = outer;
    outer = index / layout->counts[level];
    offset += (int64_t)(index - outer * layout->counts[level]) * layout->strides[side][level];
  }
  return offset;
}

/* The bytes that one side spans: from `low` to before `high`, counted from its first. */
struct rsm_span {
  int64_t low, high;
};

RSM_SHARED struct rsm_span rsm_layout_span(const struct rsm_layout *layout, int side) {
  struct rsm_span span = {0, (int64_t)layout->run};
  for (int level = 0; level < RSM_MAX_LEVELS; ++level) {
    const int64_t reach = (int64_t)(layout->counts[level] - 1) * layout->strides[side][level];
    span.low += reach < 0 ? reach : 0;
    span.high += reach < 0 ? 0 : reach;
  }
  return span;
}

/* What this PE's kernels and host calls have sent through the network back end since init. */
struct rsm_traffic {
  uint64_t commands;     /* RO's commands, or GDA's work-queue entries */
  uint64_t bytes;        /* put and got */
  uint64_t reservations; /* that kernels made in a queue */
  uint64_t doorbells;    /* or for RO, messages */
};
