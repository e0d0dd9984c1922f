/* Allocates and frees on a world's heap, and explains the requests that cannot be met. */
#include "heap/heap.h"

#include "diag/inspection.h"
#include "diag/problem.h"
#include "heap/allocator.h"

static bool take(const struct rsm_world *world, size_t bytes, size_t alignment, size_t *offset) {
  struct rsm_allocator *allocator = world->allocator;
  pthread_mutex_lock(&allocator->lock);
  /* ROCSHMEM_CHECK adds a gap if the heap has room for one. A short overrun then lands in the gap,
   * where it is noticed, and not in the next allocation. */
  bool taken = (world->checks && bytes < world->heap.bytes &&
                rsm_allocator_take(allocator, bytes + RSM_GUARD_BYTES, alignment, offset)) ||
               rsm_allocator_take(allocator, bytes, alignment, offset);
  pthread_mutex_unlock(&allocator->lock);
  return taken;
}

static void explain_full_heap(const struct rsm_call *call, size_t bytes) {
  size_t free_bytes;
  size_t largest;
  rsm_allocator_space(call->world->allocator, &free_bytes, &largest);
  rsm_log(RSM_ERROR, call->name,
          "the symmetric heap has no room for %zu bytes: %zu of its %zu are free, and the largest "
          "free range has %zu. Raise ROCSHMEM_HEAP_SIZE (now \"%s\"), which counts bytes per PE.",
          bytes, free_bytes, call->world->heap.bytes, largest, call->world->config.heap_size.text);
}

void *rsm_heap_allocate(const struct rsm_call *call, size_t bytes, size_t alignment) {
  size_t offset = 0;
  if (alignment < sizeof(void *) || alignment > RSM_HEAP_ALIGNMENT ||
      (alignment & (alignment - 1)) != 0) {
    rsm_log(RSM_ERROR, call->name, "the alignment is %zu, but must be a power of two from 8 to %d.",
            alignment, RSM_HEAP_ALIGNMENT);
  } else if (bytes > 0 && take(call->world, bytes, alignment, &offset)) {
    rsm_list_allocation(call, call->world->heap.base + offset, bytes);
    return (void *)(call->world->heap.base + offset);
  } else if (bytes > 0) {
    explain_full_heap(call, bytes);
  }
  return NULL;
}

rsm_status rsm_heap_check_free(const struct rsm_call *call, const void *pointer, size_t *bytes) {
  struct rsm_world *world = call->world;
  const size_t offset = (uintptr_t)pointer - world->heap.base;
  if (offset >= world->heap.bytes)
    return RSM_REFUSE_OR_END(
        call,
        "%p is not in the symmetric heap, so rocshmem_malloc did not return it. Free it with "
        "the call that matches its allocator.",
        pointer);
  const struct rsm_extent *allocation = rsm_allocator_find(world->allocator, offset);
  if (!allocation)
    return RSM_REFUSE_OR_END(
        call,
        "%p (heap offset %zu) is not allocated: it was already freed, or never returned. Look "
        "for a double free.",
        pointer, offset);
  if (allocation->offset != offset)
    return RSM_REFUSE_OR_END(
        call,
        "%p (heap offset %zu) is %zu bytes inside an allocation. Pass the pointer that the "
        "allocating call returned.",
        pointer, offset, offset - allocation->offset);
  *bytes = allocation->bytes;
  return RSM_OK;
}

void rsm_heap_free(const struct rsm_call *call, const void *allocation) {
  struct rsm_allocator *allocator = call->world->allocator;
  rsm_unlist_allocation(call, (uintptr_t)allocation);
  pthread_mutex_lock(&allocator->lock);
  rsm_allocator_give_back(allocator, (uintptr_t)allocation - call->world->heap.base);
  pthread_mutex_unlock(&allocator->lock);
}

size_t rsm_heap_room_after(const struct rsm_world *world, const void *address) {
  const size_t offset = (uintptr_t)address - world->heap.base;
  pthread_mutex_lock(&world->allocator->lock);
  const struct rsm_extent *allocation = rsm_allocator_find(world->allocator, offset);
  const size_t room = allocation ? allocation->offset + allocation->bytes - offset : SIZE_MAX;
  pthread_mutex_unlock(&world->allocator->lock);
  return room;
}
