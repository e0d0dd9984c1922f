#include "diag/inspection.h"
#include "diag/problem.h"

#include <stdlib.h>
#include <string.h>

#include "diag/stats.h"
#include "world/device.h"

struct rsm_checks {
  pthread_mutex_t lock;
  bool overflowed;
  uint32_t version, count;
  struct rsm_allocation blocks[RSM_MOST_CHECKED_ALLOCATIONS];
};

static void publish_listing(const struct rsm_call *call, uint64_t listing) {
  rsm_copy(call, &call->world->on_device->inspection.listing, &listing, sizeof listing);
}

/* Kernels may be running. They let a call pass if the list changed while they read it. */
static void publish_blocks(const struct rsm_call *call, uint32_t first) {
  struct rsm_checks *checks = call->world->checks;
  publish_listing(call, 0);
  if (first < checks->count)
    rsm_copy(call, (void *)&call->world->inspection.blocks[first], &checks->blocks[first],
             (checks->count - first) * sizeof *checks->blocks);
  publish_listing(call, (uint64_t)++checks->version << 32 | checks->count);
}

rsm_status rsm_inspection_open(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_device_inspection *tables = &world->inspection;
  hipError_t error = hipSuccess;
  if (world->config.check.value)
    error = hipMalloc((void **)&tables->blocks, sizeof world->checks->blocks);
  if (world->config.stats.value && error == hipSuccess)
    error = hipMalloc((void **)&tables->tallies, rsm_tallies_bytes(world));
  if (error != hipSuccess || !rsm_is_inspected(world))
    return rsm_device_refuse(error, call->name, "allocate the tables for checks and statistics");
  rsm_copy(call, &world->on_device->inspection, tables, sizeof *tables);
  if (tables->tallies) {
    rsm_zero(call, tables->tallies, rsm_tallies_bytes(world));
    world->host_tallies = rsm_allocate(1, rsm_tallies_bytes(world));
  }
  if (tables->blocks) {
    world->checks = rsm_allocate(1, sizeof *world->checks);
    pthread_mutex_init(&world->checks->lock, NULL);
    publish_blocks(call, 0);
  }
  return RSM_OK;
}

void rsm_inspection_close(struct rsm_world *world) {
  if (world->inspection.blocks)
    (void)hipFree((void *)world->inspection.blocks);
  if (world->inspection.tallies)
    (void)hipFree(world->inspection.tallies);
  free(world->checks);
  free(world->host_tallies);
}

void rsm_list_allocation(const struct rsm_call *call, uintptr_t start, size_t bytes) {
  struct rsm_checks *checks = call->world->checks;
  if (!checks || checks->overflowed)
    return;
  pthread_mutex_lock(&checks->lock);
  checks->overflowed = checks->count == RSM_MOST_CHECKED_ALLOCATIONS;
  if (checks->overflowed) {
    publish_listing(call, 0);
    rsm_log(RSM_WARNING, call->name,
            "ROCSHMEM_CHECK follows up to %d live allocations, and now stops looking for overruns.",
            RSM_MOST_CHECKED_ALLOCATIONS);
  } else {
    uint32_t at = rsm_allocations_up_to(checks->blocks, checks->count, start);
    memmove(&checks->blocks[at + 1], &checks->blocks[at],
            (checks->count++ - at) * sizeof *checks->blocks);
    checks->blocks[at] = (struct rsm_allocation){start, bytes};
    publish_blocks(call, at);
  }
  pthread_mutex_unlock(&checks->lock);
}

void rsm_unlist_allocation(const struct rsm_call *call, uintptr_t start) {
  struct rsm_checks *checks = call->world->checks;
  if (!checks || checks->overflowed)
    return;
  pthread_mutex_lock(&checks->lock);
  uint32_t at = rsm_allocations_up_to(checks->blocks, checks->count, start) - 1;
  memmove(&checks->blocks[at], &checks->blocks[at + 1],
          (--checks->count - at) * sizeof *checks->blocks);
  publish_blocks(call, at);
  pthread_mutex_unlock(&checks->lock);
}

void rsm_check_allocation(const struct rsm_call *call, const void *address, size_t bytes) {
  const struct rsm_region *heap = &call->world->heap;
  struct rsm_checks *checks = call->world->checks;
  if (!checks || bytes == 0 || (uintptr_t)address - heap->base >= heap->bytes)
    return;
  pthread_mutex_lock(&checks->lock);
  struct rsm_problem problem =
      rsm_check_within_allocation(checks->blocks, checks->count, (uintptr_t)address, bytes);
  bool fine = problem.kind == RSM_NO_PROBLEM || checks->overflowed;
  pthread_mutex_unlock(&checks->lock);
  rsm_require(call, fine, problem);
}
