/* Arithmetic on a shape whose number of levels is known only at run time. The host uses it, and so
 * does device code that is compiled once for all shapes. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>
#include <rocshmem/detail/common/shape_abi.h>

enum rsm_side { RSM_DEST, RSM_SOURCE };

RSM_SHARED ptrdiff_t rsm_stride(const struct rsm_level *level, int side) {
  return *(side == RSM_DEST ? &level->dest : &level->source);
}

/* A shape of `count` rows. The host's own transfers never have more than this single level. */
RSM_SHARED struct rsm_shape rsm_rows(size_t bytes, size_t count, ptrdiff_t dest_pitch,
                                     ptrdiff_t source_pitch) {
  const struct rsm_shape shape = {
      bytes, {{count, dest_pitch, source_pitch}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
  return shape;
}

RSM_SHARED struct rsm_shape rsm_one_row(size_t bytes) { return rsm_rows(bytes, 1, 0, 0); }

/* The same rows, with dest and source exchanged. */
RSM_SHARED struct rsm_shape rsm_reverse_rows(struct rsm_shape rows) {
  return rsm_rows(rows.run, rows.levels[0].count, rows.levels[0].source, rows.levels[0].dest);
}

/* The offset of byte number `index` from byte 0, on one side. A null shape is a contiguous
 * buffer. */
RSM_SHARED int64_t rsm_locate_byte(const struct rsm_shape *shape, int side, uint64_t index) {
  if (!shape)
    return (int64_t)index;
  uint64_t outer = index / shape->run;
  int64_t offset = (int64_t)(index - outer * shape->run);
  RSM_SHARED_NO_UNROLL
  for (int level = 0; outer > 0 && level < RSM_MAX_LEVELS; ++level) {
    index = outer;
    outer = index / shape->levels[level].count;
    offset += (int64_t)(index - outer * shape->levels[level].count) *
              rsm_stride(&shape->levels[level], side);
  }
  return offset;
}

/* The range [low, high) that one side of a shape spans, as offsets from its byte 0. */
struct rsm_span {
  int64_t low, high;
};

RSM_SHARED struct rsm_span rsm_shape_span(const struct rsm_shape *shape, int side) {
  struct rsm_span span = {0, (int64_t)shape->run};
  for (int level = 0; level < RSM_MAX_LEVELS; ++level) {
    const int64_t reach =
        (int64_t)(shape->levels[level].count - 1) * rsm_stride(&shape->levels[level], side);
    span.low += reach < 0 ? reach : 0;
    span.high += reach < 0 ? 0 : reach;
  }
  return span;
}
