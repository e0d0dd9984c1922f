/* A shape as plain data, for the host and for code that is compiled once for all ranks. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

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
