/* The caches, which do no more for coherence than LLVM's memory model for gfx942 promises.
 *
 *   wave -> L1 (one for each workgroup) -> L2 (several for each device) -> the host's memory
 *
 * A line that has been read stays as it was, until it is invalidated or another takes its place.
 * Dirty bytes in an L1 are stores in flight, which only their workgroup sees. Dirty bytes in an L2
 * stay there until a write-back. Only the scheduler's thread uses these.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LINE_BYTES = 64, L1_LINES = 512, SCALAR_CACHE_LINES = 64, L2_LINES = 4096, L2_CACHES = 4 };

struct cache {
  struct cache *below; /* or null for memory */
  struct line *lines;
  unsigned line_count;
  uint64_t epoch;        /* lines that were filled in another are invalid */
  uint64_t *dirty_lines; /* a bit for each line that may be dirty */
};

/* Some bytes of one line. */
struct span {
  uint64_t line, mask;
};

/* Makes the cache, or empties it. It must have no dirty bytes. */
void cache_reset(struct cache *cache, unsigned line_count, struct cache *below);

void cache_read(struct cache *cache, uint64_t address, void *bytes, unsigned count);

/* Reads memory as it is now, under the dirty bytes that lie between. */
void cache_read_past(struct cache *cache, uint64_t address, void *bytes, unsigned count);

/* Adds what it has made dirty, which is at most two spans, to `spans`. */
void cache_write(struct cache *cache, uint64_t address, const void *bytes, unsigned count,
                 struct span *spans, unsigned *span_count);

/* Moves a span's dirty bytes one level down, or all the way. */
void cache_land(struct cache *cache, struct span span, bool to_memory);

/* Takes the line of `address` out of every level, before an atomic. */
void cache_evict(struct cache *cache, uint64_t address);

void cache_write_back(struct cache *cache);

/* Dirty bytes stay. */
static inline void cache_invalidate(struct cache *cache) { ++cache->epoch; }
