/* Hands out offsets in the symmetric heap. The same calls give the same offsets on every PE.
 * Its records are in host memory, so the heap itself is never touched. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Every allocation on the symmetric heap is a multiple of this many bytes. */
enum { RSM_HEAP_GRAIN = 128 };

struct rsm_extent {
  size_t offset, bytes;
};

/* Each call takes time in the logarithm of the number of allocations. */
struct rsm_allocator {
  pthread_mutex_t lock; /* The calls below do not take it; heap.c does. */
  struct rsm_extent_node *root;
  size_t free_bytes;
  unsigned seed; /* It shapes the tree, and has no effect on the offsets. */
};

/* Gives false if no host memory is left. */
bool rsm_allocator_init(struct rsm_allocator *allocator, size_t bytes);
void rsm_allocator_destroy(struct rsm_allocator *allocator);

/* Takes the lowest offset that fits, or gives false with no change. `alignment` is a power of 2. */
bool rsm_allocator_take(struct rsm_allocator *allocator, size_t bytes, size_t alignment,
                        size_t *offset);

/* Gives false, with no change, unless an allocation starts at `offset`. */
bool rsm_allocator_give_back(struct rsm_allocator *allocator, size_t offset);

/* Gives the allocation that holds `offset`, or null. */
const struct rsm_extent *rsm_allocator_find(const struct rsm_allocator *allocator, size_t offset);

/* Gives the free bytes in all, and the size of the largest allocation that would fit. */
void rsm_allocator_space(const struct rsm_allocator *allocator, size_t *free_bytes,
                         size_t *largest);
