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

static void publish_listing(const struct rsm_caller *caller, uint64_t listing) {
  rsm_copy(caller, &caller->job->on_device->inspection.listing, &listing, sizeof listing);
}

/* Kernels may be running. They let a call pass if the list changed while they read it. */
static void publish_blocks(const struct rsm_caller *caller, uint32_t first) {
  struct rsm_checks *checks = caller->job->checks;
  publish_listing(caller, 0);
  if (first < checks->count)
    rsm_copy(caller, (void *)&caller->job->inspection.blocks[first], &checks->blocks[first],
             (checks->count - first) * sizeof *checks->blocks);
  publish_listing(caller, (uint64_t)++checks->version << 32 | checks->count);
}

hipError_t rsm_inspection_open(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  struct rsm_device_inspection *tables = &job->inspection;
  hipError_t error = hipSuccess;
  if (job->config.check.value)
    error = hipMalloc((void **)&tables->blocks, sizeof job->checks->blocks);
  if (job->config.stats.value && error == hipSuccess)
    error = hipMalloc((void **)&tables->tallies, rsm_tallies_bytes(job));
  if (error != hipSuccess || !rsm_is_inspected(job))
    return error;
  rsm_copy(caller, &job->on_device->inspection, tables, sizeof *tables);
  if (tables->tallies) {
    rsm_zero(caller, tables->tallies, rsm_tallies_bytes(job));
    job->host_tallies = rsm_allocate(1, rsm_tallies_bytes(job));
  }
  if (tables->blocks) {
    job->checks = rsm_allocate(1, sizeof *job->checks);
    pthread_mutex_init(&job->checks->lock, NULL);
    publish_blocks(caller, 0);
  }
  return hipSuccess;
}

void rsm_inspection_close(struct rsm_job *job) {
  if (job->inspection.blocks)
    (void)hipFree((void *)job->inspection.blocks);
  if (job->inspection.tallies)
    (void)hipFree(job->inspection.tallies);
  free(job->checks);
  free(job->host_tallies);
}

void rsm_list_allocation(const struct rsm_caller *caller, uintptr_t start, size_t bytes) {
  struct rsm_checks *checks = caller->job->checks;
  if (!checks || checks->overflowed)
    return;
  pthread_mutex_lock(&checks->lock);
  checks->overflowed = checks->count == RSM_MOST_CHECKED_ALLOCATIONS;
  if (checks->overflowed) {
    publish_listing(caller, 0);
    rsm_log(RSM_WARNING, caller->name,
            "ROCSHMEM_CHECK follows up to %d live allocations, and now stops looking for overruns.",
            RSM_MOST_CHECKED_ALLOCATIONS);
  } else {
    uint32_t at = rsm_allocations_up_to(checks->blocks, checks->count, start);
    memmove(&checks->blocks[at + 1], &checks->blocks[at],
            (checks->count++ - at) * sizeof *checks->blocks);
    checks->blocks[at] = (struct rsm_allocation){start, bytes};
    publish_blocks(caller, at);
  }
  pthread_mutex_unlock(&checks->lock);
}

void rsm_unlist_allocation(const struct rsm_caller *caller, uintptr_t start) {
  struct rsm_checks *checks = caller->job->checks;
  if (!checks || checks->overflowed)
    return;
  pthread_mutex_lock(&checks->lock);
  uint32_t at = rsm_allocations_up_to(checks->blocks, checks->count, start) - 1;
  memmove(&checks->blocks[at], &checks->blocks[at + 1],
          (--checks->count - at) * sizeof *checks->blocks);
  publish_blocks(caller, at);
  pthread_mutex_unlock(&checks->lock);
}

void rsm_check_allocation(const struct rsm_caller *caller, const void *address, size_t bytes) {
  const struct rsm_region *heap = &caller->job->heap;
  struct rsm_checks *checks = caller->job->checks;
  if (!checks || bytes == 0 || (uintptr_t)address - heap->base >= heap->bytes)
    return;
  pthread_mutex_lock(&checks->lock);
  struct rsm_problem problem =
      rsm_check_within_allocation(checks->blocks, checks->count, (uintptr_t)address, bytes);
  bool fine = problem.kind == RSM_NO_PROBLEM || checks->overflowed;
  pthread_mutex_unlock(&checks->lock);
  rsm_require(caller, fine, problem);
}
