/* The proxy's access to this PE's memory: by the CPU for host memory, and by a copier for
 * device memory. Accesses to regions take effect in the order of the calls. A failed copy ends the
 * job. */
#pragma once

#include "ro/message.h"

struct rsm_ro_memory {
  const struct rsm_call *call;
  struct rsm_ro_regions regions;
  struct rsm_copier *copier;
  bool copying;

  char *arena; /* pinned; holds small writes until they have been copied */
  size_t arena_used;
  struct rsm_scatter scatter; /* small writes that have yet to start */

  /* The last atomic's word, so that a run of atomics on it costs one read and one write. */
  struct {
    char *address; /* or null */
    size_t bytes;
    uint64_t value;
    bool changed;
  } word;
};

enum { RSM_RO_ARENA_BYTES = 256 << 10 };

/* One side of a transfer, from its byte `first` on. */
struct rsm_ro_view {
  char *origin;
  bool on_host;
  const struct rsm_shape *shape; /* or null */
  int side;
  uint64_t first;
  bool internal; /* a buffer of the library's, whose accesses need no ordering */
};

static inline struct rsm_ro_view rsm_ro_internal_buffer(void *buffer) {
  return (struct rsm_ro_view){.origin = buffer, .on_host = true, .internal = true};
}

/* The next part of a transfer that one two-dimensional copy can move, from byte `index` on and of
 * at most `most` bytes. It is whole rows of the innermost level, or else lies within one run. Its
 * dest has the stride of `side`, and its source is packed. A null shape is a contiguous buffer. */
static inline struct rsm_shape rsm_ro_next_rows(const struct rsm_shape *shape, int side,
                                                uint64_t index, size_t most) {
  if (!shape)
    return rsm_one_row(most);
  size_t rest = shape->run - index % shape->run;
  if (rest < shape->run || most < rest)
    return rsm_one_row(rest < most ? rest : most);
  size_t rows = shape->levels[0].count - index / shape->run % shape->levels[0].count;
  return rsm_rows(rest, rows < most / rest ? rows : most / rest,
                  rsm_stride(&shape->levels[0], side), (ptrdiff_t)rest);
}

/* The view of this PE's memory at an unmapped `address`. */
struct rsm_ro_view rsm_ro_view_of(const struct rsm_ro_memory *memory, uint64_t address,
                                  const struct rsm_shape *shape, int side, uint64_t first);

/* `source` may be reused at once. If it is longer than a batch, it must be pinned. */
void rsm_ro_write(struct rsm_ro_memory *memory, struct rsm_ro_view dest, const char *source,
                  size_t bytes);

/* A write of up to a batch's length. If it `may_pass`, it may take effect before earlier writes by
 * this function, back to the last that could not. Such writes start together, which costs less. */
void rsm_ro_write_unordered(struct rsm_ro_memory *memory, struct rsm_ro_view dest,
                            const char *source, size_t bytes, bool may_pass);

/* `dest` must be pinned, and is filled by the next rsm_ro_complete_accesses. */
void rsm_ro_read(struct rsm_ro_memory *memory, char *dest, struct rsm_ro_view source, size_t bytes);

/* Gives the old value, unless `op` is RSM_ATOMIC_SET. */
uint64_t rsm_ro_apply_atomic(struct rsm_ro_memory *memory, int op, struct rsm_ro_view word,
                             size_t bytes, uint64_t value, uint64_t expected);

/* Must follow the wire's in-place write of `bytes` to `dest`. A NIC reports a write to a GPU once
 * it is posted on the bus, where a later signal or answer could overtake it. */
void rsm_ro_flush_wire_write(struct rsm_ro_memory *memory, struct rsm_ro_view dest, size_t bytes);

/* Completes every access so far. */
void rsm_ro_complete_accesses(struct rsm_ro_memory *memory);
