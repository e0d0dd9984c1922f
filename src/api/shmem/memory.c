/* The entry points for the symmetric heap and for registered buffers. */
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"
#include "comm/symmetric_regions.h"
#include "heap/heap.h"
#include "heap/registration.h"
#include "rma/timelines.h"

/* Gives null on every PE unless all of them have the allocation. */
static void *allocate(struct rsm_call call, size_t bytes, size_t alignment, bool zeroed) {
  void *allocation = rsm_heap_allocate(&call, bytes, alignment);
  if (allocation && zeroed)
    rsm_zero(&call, allocation, bytes);
  const struct rsm_control_message message = {
      RSM_OP_ALLOCATE, {(int64_t)bytes, (int64_t)alignment}, 0};
  if (rsm_all_fine(&call, rsm_world_team(call.world), message, allocation))
    return allocation;
  if (allocation)
    rsm_heap_free(&call, allocation);
  return NULL;
}

void *rocshmem_malloc(size_t size) {
  return allocate(RSM_ENTER(true), size, RSM_HEAP_GRAIN, false);
}

void *rocshmem_align(size_t alignment, size_t size) {
  return allocate(RSM_ENTER(true), size, alignment, false);
}

void *rocshmem_calloc(size_t count, size_t size) {
  const struct rsm_call call = RSM_ENTER(true);
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) {
    rsm_log(RSM_ERROR, __func__, "%zu items of %zu bytes overflow size_t.", count, size);
    bytes = 0;
  }
  return allocate(call, bytes, RSM_HEAP_GRAIN, true);
}

void rocshmem_free(void *ptr) {
  if (rsm_all_released())
    return;
  const struct rsm_call call = rsm_releasing(RSM_ENTER(false));
  size_t bytes = 0;
  if (ptr && rsm_heap_check_free(&call, ptr, &bytes) != RSM_OK)
    ptr = NULL; /* A refused call still takes its turn. */
  if (ptr)
    rsm_await_uses(&call, (uintptr_t)ptr, bytes);
  const int64_t offset = ptr ? (int64_t)((uintptr_t)ptr - call.world->heap.base) : -1;
  rsm_exchange(&call, rsm_world_team(call.world),
               (struct rsm_control_message){RSM_OP_FREE, {offset}, 0}, NULL);
  if (ptr)
    rsm_heap_free(&call, ptr);
}

int rocshmem_buffer_register(void *addr, size_t length) {
  const struct rsm_call call = RSM_ENTER(true);
  return rsm_shmem_code(rsm_register_local(&call, addr, length));
}

int rocshmem_buffer_unregister(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  const struct rsm_call call = rsm_releasing(RSM_ENTER(true));
  if (addr && rsm_unregister_local(&call, addr, rsm_await_uses))
    return ROCSHMEM_SUCCESS;
  return rsm_shmem_code(RSM_REFUSE(__func__, "no registered buffer starts at %p.", addr));
}

void rocshmem_buffer_unregister_all(void) {
  if (rsm_all_released())
    return;
  const struct rsm_call call = rsm_releasing(RSM_ENTER(false));
  rsm_unregister_local(&call, NULL, rsm_await_uses);
}

void *rocshmem_buffer_register_symmetric(void *addr, size_t length) {
  const struct rsm_call call = RSM_ENTER(true);
  return rsm_register_symmetric(&call, addr, length);
}

int rocshmem_buffer_unregister_symmetric(void *addr) {
  if (rsm_all_released())
    return ROCSHMEM_SUCCESS;
  const struct rsm_call call = rsm_releasing(RSM_ENTER(true));
  return rsm_shmem_code(rsm_unregister_symmetric(&call, addr));
}
