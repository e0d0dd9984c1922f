/* The proxy's access to this PE's memory: direct where that is the host's, and else by the copy
 * engine. Accesses to regions take effect in the order of the calls. A failed copy ends the job. */
#pragma once

#include "ro/message.h"

struct rsm_ro_memory {
  const struct rsm_call *call;
  struct rsm_ro_regions regions;
  struct rsm_copier *copier;
  bool copying;

  char *arena; /* pinned; holds small writes until they have been copied */
  size_t arena_used;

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
struct rsm_ro_place {
  char *origin;
  bool on_host;
  const struct rsm_shape *shape; /* or null */
  int side;
  uint64_t first;
  bool own; /* a buffer of the library's, whose accesses need no order */
};

static inline struct rsm_ro_place rsm_ro_own_buffer(void *buffer) {
  return (struct rsm_ro_place){.origin = buffer, .on_host = true, .own = true};
}

struct rsm_ro_place rsm_ro_find(const struct rsm_ro_memory *memory, uint64_t address,
                                const struct rsm_shape *shape, int side, uint64_t first);

/* `source` may be reused at once. If it is longer than a batch, it must be pinned. */
void rsm_ro_write(struct rsm_ro_memory *memory, struct rsm_ro_place dest, const char *source,
                  size_t bytes);

/* `dest` must be pinned, and is filled by the next settle. */
void rsm_ro_read(struct rsm_ro_memory *memory, char *dest, struct rsm_ro_place source,
                 size_t bytes);

/* Gives the old value, unless `op` is RSM_ATOMIC_SET. */
uint64_t rsm_ro_atomic(struct rsm_ro_memory *memory, int op, struct rsm_ro_place word, size_t bytes,
                       uint64_t value, uint64_t expected);

/* Follows the wire's own write of `bytes` to `dest`. A NIC reports a write to a GPU once it is
 * posted on the bus, where a later signal or answer could overtake it. */
void rsm_ro_flush_wire_write(struct rsm_ro_memory *memory, struct rsm_ro_place dest, size_t bytes);

/* Completes every access so far. */
void rsm_ro_settle(struct rsm_ro_memory *memory);
