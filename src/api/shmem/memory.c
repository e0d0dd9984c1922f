/* The symmetric heap's calls. */
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"
#include "rma/timelines.h"

/* Allocations are collective, so they come one at a time; but any thread may look a block up. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool take(size_t bytes, size_t alignment, size_t *offset) {
  const struct rsm_world *world = rsm_default_world;
  struct rsm_allocator *allocator = rsm_default_world->allocator;
  pthread_mutex_lock(&lock);
  /* A gap after the block, where the heap has room, keeps a short overrun out of the next one. */
  bool taken = (world->checks && bytes < world->heap.bytes &&
                rsm_allocator_take(allocator, bytes + RSM_HEAP_GRAIN, alignment, offset)) ||
               rsm_allocator_take(allocator, bytes, alignment, offset);
  pthread_mutex_unlock(&lock);
  return taken;
}

static void give_back(const struct rsm_call *call, size_t offset) {
  rsm_unlist_allocation(call, call->world->heap.base + offset);
  pthread_mutex_lock(&lock);
  rsm_allocator_give_back(rsm_default_world->allocator, offset);
  pthread_mutex_unlock(&lock);
}

size_t rsm_room_after(const void *address) {
  size_t offset = (uintptr_t)address - rsm_default_world->heap.base;
  pthread_mutex_lock(&lock);
  const struct rsm_extent *block = rsm_allocator_find(rsm_default_world->allocator, offset);
  size_t room = block ? block->offset + block->bytes - offset : SIZE_MAX;
  pthread_mutex_unlock(&lock);
  return room;
}

static void explain_full_heap(const struct rsm_call *call, size_t bytes) {
  size_t free_bytes;
  size_t largest;
  rsm_allocator_space(rsm_default_world->allocator, &free_bytes, &largest);
  rsm_log(RSM_ERROR, call->name,
          "the symmetric heap has no room for %zu bytes: %zu of its %zu are free, and the largest "
          "free block has %zu. "
          "Raise ROCSHMEM_HEAP_SIZE (now \"%s\"), which counts bytes per PE.",
          bytes, free_bytes, call->world->heap.bytes, largest, call->world->config.heap_size.text);
}

static void *allocate(const struct rsm_call *call, size_t bytes, size_t alignment, bool zeroed) {
  size_t offset = 0;
  bool taken = false;
  if (alignment < sizeof(void *) || alignment > RSM_HEAP_ALIGNMENT ||
      (alignment & (alignment - 1)) != 0)
    rsm_log(RSM_ERROR, call->name, "the alignment is %zu, but must be a power of two from 8 to %d.",
            alignment, RSM_HEAP_ALIGNMENT);
  else if (bytes > 0 && !(taken = take(bytes, alignment, &offset)))
    explain_full_heap(call, bytes);
  char *block = call->world->heap.peers[call->world->pe] + offset;
  if (taken)
    rsm_list_allocation(call, (uintptr_t)block, bytes);
  if (taken && zeroed)
    rsm_zero(call, block, bytes);

  const struct rsm_control_message message = {
      RSM_OP_ALLOCATE, {(int64_t)bytes, (int64_t)alignment}, 0};
  if (rsm_all_fine(call, rsm_world_team(rsm_default_world), message, taken))
    return block;
  if (taken)
    give_back(call, offset);
  return NULL;
}

void *rocshmem_malloc(size_t size) {
  struct rsm_call call = RSM_ENTER(true);
  return allocate(&call, size, RSM_HEAP_GRAIN, false);
}

void *rocshmem_align(size_t alignment, size_t size) {
  struct rsm_call call = RSM_ENTER(true);
  return allocate(&call, size, alignment, false);
}

void *rocshmem_calloc(size_t count, size_t size) {
  struct rsm_call call = RSM_ENTER(true);
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) {
    rsm_log(RSM_ERROR, __func__, "%zu items of %zu bytes overflow size_t.", count, size);
    bytes = 0;
  }
  return allocate(&call, bytes, RSM_HEAP_GRAIN, true);
}

static void check_block(struct rsm_world *world, const void *pointer, size_t offset,
                        const char *call_name) {
  if (offset >= world->heap.bytes)
    rsm_fail(world, call_name,
             "%p is not in the symmetric heap, so rocshmem_malloc did not return it. Free it with "
             "the call that matches its allocator.",
             pointer);
  const struct rsm_extent *block = rsm_allocator_find(rsm_default_world->allocator, offset);
  if (!block)
    rsm_fail(world, call_name,
             "%p (heap offset %zu) is not allocated: it was already freed, or never returned. Look "
             "for a double free.",
             pointer, offset);
  if (block->offset != offset)
    rsm_fail(world, call_name,
             "%p (heap offset %zu) is %zu bytes inside a block. Pass the pointer that the "
             "allocation returned.",
             pointer, offset, offset - block->offset);
}

void rocshmem_free(void *ptr) {
  if (rsm_all_released())
    return;
  struct rsm_call call = rsm_releasing(RSM_ENTER(false));
  size_t offset = (uintptr_t)ptr - call.world->heap.base;
  if (ptr) {
    check_block(call.world, ptr, offset, __func__);
    rsm_await_uses(&call, (uintptr_t)ptr, rsm_room_after(ptr));
  }
  rsm_exchange(&call, rsm_world_team(rsm_default_world),
               (struct rsm_control_message){RSM_OP_FREE, {ptr ? (int64_t)offset : -1}, 0}, NULL);
  if (ptr)
    give_back(&call, offset);
}
