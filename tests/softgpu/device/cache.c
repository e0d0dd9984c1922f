#include "device/cache.h"

#include <stdatomic.h>

#include "device/host.h"
#include "isa/numbers.h"

struct line {
  uint64_t address, epoch, dirty;
  uint8_t bytes[LINE_BYTES];
};

void cache_reset(struct cache *cache, unsigned line_count, struct cache *below) {
  if (!cache->lines) {
    cache->lines = allocate(line_count * sizeof *cache->lines);
    cache->dirty_lines = allocate(line_count / 8);
    cache->line_count = line_count;
  }
  cache->below = below;
  cache_invalidate(cache);
}

/* Other processors share the memory, and no aligned word may tear. */
static void read_memory(uint64_t address, uint8_t *line_bytes, unsigned first, unsigned end) {
  for (unsigned at = first & ~7U; at < end; at += 8) {
    const uint64_t word = __atomic_load_n((const uint64_t *)(address + at), __ATOMIC_ACQUIRE);
    memcpy(line_bytes + at, &word, sizeof word);
  }
}

static void write_memory(uint64_t address, const uint8_t *line_bytes, uint64_t mask) {
#define STORE_IF_WHOLE(T)                                                                 \
  if (at % sizeof(T) == 0 && (mask >> at & low_bits(sizeof(T))) == low_bits(sizeof(T))) { \
    T word;                                                                               \
    memcpy(&word, line_bytes + at, sizeof word);                                          \
    __atomic_store_n((T *)(address + at), word, __ATOMIC_RELEASE);                        \
    mask &= ~(low_bits(sizeof(T)) << at);                                                 \
    continue;                                                                             \
  }
  while (mask) {
    const unsigned at = (unsigned)__builtin_ctzll(mask);
    STORE_IF_WHOLE(uint64_t)
    STORE_IF_WHOLE(uint32_t)
    STORE_IF_WHOLE(uint16_t)
    STORE_IF_WHOLE(uint8_t)
  }
}

static void merge(uint8_t *restrict into, const uint8_t *restrict from, uint64_t mask) {
  if (mask == UINT64_MAX)
    memcpy(into, from, LINE_BYTES);
  else
    for (; mask; mask &= mask - 1)
      into[__builtin_ctzll(mask)] = from[__builtin_ctzll(mask)];
}

/* The upper bits count too, since buffers often lie a large power of two apart. */
static struct line *place_of(const struct cache *cache, uint64_t address) {
  const uint64_t number = address / LINE_BYTES;
  return &cache->lines[(number + (number >> 9) * 37 + (number >> 15) * 11) &
                       (cache->line_count - 1)];
}

static struct line *claim(struct cache *cache, uint64_t address);

static void make_dirty(struct cache *cache, struct line *line, uint64_t mask) {
  const size_t index = (size_t)(line - cache->lines);
  line->dirty |= mask;
  cache->dirty_lines[index / 64] |= UINT64_C(1) << index % 64;
}

static void clean(struct cache *cache, struct line *line, uint64_t mask) {
  mask &= line->dirty;
  line->dirty &= ~mask;
  if (mask && cache->below) {
    struct line *lower = claim(cache->below, line->address);
    merge(lower->bytes, line->bytes, mask);
    make_dirty(cache->below, lower, mask);
  } else {
    write_memory(line->address, line->bytes, mask);
  }
}

static struct line *claim(struct cache *cache, uint64_t address) {
  struct line *line = place_of(cache, address);
  if (line->address != address) {
    clean(cache, line, UINT64_MAX);
    line->address = address;
    line->epoch = 0;
  }
  return line;
}

static const uint8_t *fetch(struct cache *cache, uint64_t address) {
  struct line *line = claim(cache, address);
  if (line->epoch != cache->epoch) {
    uint8_t fresh[LINE_BYTES];
    if (!cache->below)
      read_memory(address, fresh, 0, LINE_BYTES);
    merge(line->bytes, cache->below ? fetch(cache->below, address) : fresh, ~line->dirty);
    line->epoch = cache->epoch;
  }
  return line->bytes;
}

/* Visits the parts of an access, each `part` bytes from `offset` in the line at `start`. */
#define EACH_PART                                                                                \
  for (uint64_t done = 0, offset, start, part;                                                   \
       done < count && (offset = (address + done) % LINE_BYTES, start = address + done - offset, \
                       part = MIN(count - done, LINE_BYTES - offset));                           \
       done += part)

void cache_read(struct cache *cache, uint64_t address, void *bytes, unsigned count) {
  EACH_PART memcpy((char *)bytes + done, fetch(cache, start) + offset, part);
}

static void overlay(const struct cache *cache, uint64_t address, uint8_t *line_bytes) {
  if (cache->below)
    overlay(cache->below, address, line_bytes);
  const struct line *line = place_of(cache, address);
  if (line->address == address)
    merge(line_bytes, line->bytes, line->dirty);
}

void cache_read_past(struct cache *cache, uint64_t address, void *bytes, unsigned count) {
  EACH_PART {
    uint8_t line_bytes[LINE_BYTES];
    read_memory(start, line_bytes, (unsigned)offset, (unsigned)(offset + part));
    overlay(cache, start, line_bytes);
    memcpy((char *)bytes + done, line_bytes + offset, part);
  }
}

void cache_write(struct cache *cache, uint64_t address, const void *bytes, unsigned count,
                 struct span *spans, unsigned *span_count) {
  EACH_PART {
    struct line *line = claim(cache, start);
    const uint64_t mask = low_bits((unsigned)part) << offset;
    memcpy(line->bytes + offset, (const char *)bytes + done, part);
    make_dirty(cache, line, mask);
    if (*span_count > 0 && spans[*span_count - 1].line == start)
      spans[*span_count - 1].mask |= mask;
    else
      spans[(*span_count)++] = (struct span){start, mask};
  }
}

void cache_land(struct cache *cache, struct span span, bool to_memory) {
  struct line *line = place_of(cache, span.line);
  if (line->address == span.line)
    clean(cache, line, span.mask);
  if (to_memory && cache->below)
    cache_land(cache->below, span, true);
  else if (to_memory)
    atomic_thread_fence(memory_order_seq_cst); /* The host must not hold a landed store back. */
}

void cache_evict(struct cache *cache, uint64_t address) {
  for (; cache; cache = cache->below) {
    struct line *line = place_of(cache, address);
    if (line->address == address - address % LINE_BYTES) {
      clean(cache, line, UINT64_MAX);
      line->epoch = 0;
    }
  }
}

void cache_write_back(struct cache *cache) {
  for (unsigned word = 0; word < cache->line_count / 64; ++word)
    for (uint64_t *bits = &cache->dirty_lines[word]; *bits; *bits &= *bits - 1)
      clean(cache, &cache->lines[word * 64 + (unsigned)__builtin_ctzll(*bits)], UINT64_MAX);
  atomic_thread_fence(memory_order_seq_cst); /* The host must not hold a landed store back. */
}
