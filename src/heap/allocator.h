/* Hands out offsets in the symmetric heap. The same calls give the same offsets on every PE.
 * Its books are in host memory, so the heap itself is never touched. */
#pragma once

#include "base/system.h"
#include <stdbool.h>
#include <stddef.h>

struct rsm_extent {
  size_t offset, bytes;
};

/* Each call takes time in the logarithm of the number of blocks. */
struct rsm_allocator {
  struct rsm_extent_node *root;
  size_t free_bytes;
  unsigned seed; /* It shapes the tree, and has no effect on the offsets. */
};

/* False if host memory is out. */
bool rsm_allocator_init(struct rsm_allocator *allocator, size_t bytes);
void rsm_allocator_destroy(struct rsm_allocator *allocator);

/* Takes the lowest place that fits, or gives false with no change. `alignment` is a power of 2. */
bool rsm_allocator_take(struct rsm_allocator *allocator, size_t bytes, size_t alignment,
                        size_t *offset);

/* False, and no change, unless a live block starts at `offset`. */
bool rsm_allocator_give_back(struct rsm_allocator *allocator, size_t offset);

/* The live block that holds `offset`, or null. */
const struct rsm_extent *rsm_allocator_find(const struct rsm_allocator *allocator, size_t offset);

void rsm_allocator_space(const struct rsm_allocator *allocator, size_t *free_bytes,
                         size_t *largest);
