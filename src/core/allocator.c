#include "core/allocator.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(struct rsm_extents *list, size_t count) {
  if (count <= list->capacity)
    return true;
  struct rsm_extent *items = reallocarray(list->items, 2 * count, sizeof *items);
  if (!items)
    return false;
  list->items = items;
  list->capacity = 2 * count;
  return true;
}

/* The number of extents that start at or below `offset`. */
static size_t count_up_to(const struct rsm_extents *list, size_t offset) {
  size_t low = 0;
  for (size_t high = list->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (list->items[middle].offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void insert(struct rsm_extents *list, struct rsm_extent extent) {
  if (extent.bytes == 0)
    return;
  size_t at = count_up_to(list, extent.offset);
  memmove(&list->items[at + 1], &list->items[at], (list->count++ - at) * sizeof extent);
  list->items[at] = extent;
}

static struct rsm_extent extract(struct rsm_extents *list, size_t at) {
  struct rsm_extent extent = list->items[at];
  memmove(&list->items[at], &list->items[at + 1], (--list->count - at) * sizeof extent);
  return extent;
}

static size_t end_of(struct rsm_extent extent) { return extent.offset + extent.bytes; }

bool rsm_allocator_init(struct rsm_allocator *allocator, size_t bytes) {
  *allocator = (struct rsm_allocator){0};
  if (!reserve(&allocator->free, 1))
    return false;
  insert(&allocator->free, (struct rsm_extent){0, bytes});
  return true;
}

void rsm_allocator_destroy(struct rsm_allocator *allocator) {
  free(allocator->used.items);
  free(allocator->free.items);
}

bool rsm_allocator_take(struct rsm_allocator *allocator, size_t bytes, size_t alignment,
                        size_t *offset) {
  /* Free extents lie between used ones, so with this much room, giving back never needs memory. */
  if (bytes == 0 || !reserve(&allocator->used, allocator->used.count + 1) ||
      !reserve(&allocator->free, allocator->used.count + 2))
    return false;
  for (size_t i = 0; i < allocator->free.count; ++i) {
    struct rsm_extent hole = allocator->free.items[i];
    size_t gap = (0 - hole.offset) & (alignment - 1);
    if (gap > hole.bytes || bytes > hole.bytes - gap)
      continue;
    size_t rounded = (bytes + RSM_HEAP_GRAIN - 1) / RSM_HEAP_GRAIN * RSM_HEAP_GRAIN;
    struct rsm_extent block = {hole.offset + gap,
                               rounded < hole.bytes - gap ? rounded : hole.bytes - gap};
    extract(&allocator->free, i);
    insert(&allocator->free, (struct rsm_extent){hole.offset, gap});
    insert(&allocator->free, (struct rsm_extent){end_of(block), end_of(hole) - end_of(block)});
    insert(&allocator->used, block);
    *offset = block.offset;
    return true;
  }
  return false;
}

const struct rsm_extent *rsm_allocator_find(const struct rsm_allocator *allocator, size_t offset) {
  size_t below = count_up_to(&allocator->used, offset);
  return below > 0 && offset < end_of(allocator->used.items[below - 1])
             ? &allocator->used.items[below - 1]
             : NULL;
}

bool rsm_allocator_give_back(struct rsm_allocator *allocator, size_t offset) {
  const struct rsm_extent *block = rsm_allocator_find(allocator, offset);
  if (!block || block->offset != offset)
    return false;
  struct rsm_extents *holes = &allocator->free;
  struct rsm_extent hole = extract(&allocator->used, (size_t)(block - allocator->used.items));
  size_t next = count_up_to(holes, offset);
  if (next < holes->count && holes->items[next].offset == end_of(hole))
    hole.bytes += extract(holes, next).bytes;
  if (next > 0 && end_of(holes->items[next - 1]) == offset)
    holes->items[next - 1].bytes += hole.bytes;
  else
    insert(holes, hole);
  return true;
}

void rsm_allocator_space(const struct rsm_allocator *allocator, size_t *free_bytes,
                         size_t *largest) {
  *free_bytes = *largest = 0;
  for (size_t i = 0; i < allocator->free.count; ++i) {
    size_t bytes = allocator->free.items[i].bytes;
    *free_bytes += bytes;
    *largest = bytes > *largest ? bytes : *largest;
  }
}
