/* The list of live allocations for ROCSHMEM_CHECK, and the counters of ROCSHMEM_STATS. */
#include "diag/inspection.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "diag/problem.h"
#include "world/device.h"

struct rsm_checks {
  pthread_mutex_t lock;
  bool overflowed; /* The list was full once, and is no longer kept. */
  uint32_t version, count;
  struct rsm_allocation allocations[RSM_MOST_CHECKED_ALLOCATIONS]; /* sorted by address */
};

static void publish_listing(const struct rsm_call *call, uint64_t listing) {
  rsm_copy(call, &call->world->on_device->inspection.listing, &listing, sizeof listing);
}

/* Copies the list to the device, from index `first` on. Kernels may be running: they let a call
 * pass if `listing` shows that the list changed while they read it. */
static void publish_allocations(const struct rsm_call *call, uint32_t first) {
  struct rsm_checks *checks = call->world->checks;
  publish_listing(call, 0);
  if (first < checks->count)
    rsm_copy(call, (void *)&call->world->inspection.allocations[first], &checks->allocations[first],
             (checks->count - first) * sizeof *checks->allocations);
  publish_listing(call, (uint64_t)++checks->version << 32 | checks->count);
}

rsm_status rsm_inspection_open(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_device_inspection *tables = &world->inspection;
  hipError_t error = hipSuccess;
  if (world->config.check.value)
    error = hipMalloc((void **)&tables->allocations, sizeof world->checks->allocations);
  if (world->config.stats.value && error == hipSuccess)
    error = hipMalloc((void **)&tables->counters, rsm_counters_bytes(world));
  if (error != hipSuccess || !rsm_is_inspected(world))
    return rsm_device_refuse(error, call->name, "allocate the tables for checks and statistics");
  rsm_copy(call, &world->on_device->inspection, tables, sizeof *tables);
  if (tables->counters) {
    rsm_zero(call, tables->counters, rsm_counters_bytes(world));
    world->host_counters = rsm_allocate(1, rsm_counters_bytes(world));
  }
  if (tables->allocations) {
    world->checks = rsm_allocate(1, sizeof *world->checks);
    pthread_mutex_init(&world->checks->lock, NULL);
    publish_allocations(call, 0);
  }
  return RSM_OK;
}

void rsm_inspection_close(struct rsm_world *world) {
  if (world->inspection.allocations)
    (void)hipFree((void *)world->inspection.allocations);
  if (world->inspection.counters)
    (void)hipFree(world->inspection.counters);
  free(world->checks);
  free(world->host_counters);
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
    uint32_t at = rsm_allocations_up_to(checks->allocations, checks->count, start);
    memmove(&checks->allocations[at + 1], &checks->allocations[at],
            (checks->count++ - at) * sizeof *checks->allocations);
    checks->allocations[at] = (struct rsm_allocation){start, bytes};
    publish_allocations(call, at);
  }
  pthread_mutex_unlock(&checks->lock);
}

void rsm_unlist_allocation(const struct rsm_call *call, uintptr_t start) {
  struct rsm_checks *checks = call->world->checks;
  if (!checks || checks->overflowed)
    return;
  pthread_mutex_lock(&checks->lock);
  uint32_t at = rsm_allocations_up_to(checks->allocations, checks->count, start) - 1;
  memmove(&checks->allocations[at], &checks->allocations[at + 1],
          (--checks->count - at) * sizeof *checks->allocations);
  publish_allocations(call, at);
  pthread_mutex_unlock(&checks->lock);
}

rsm_status rsm_check_allocation(const struct rsm_call *call, const void *address, size_t bytes) {
  const struct rsm_region *heap = &call->world->heap;
  struct rsm_checks *checks = call->world->checks;
  if (!checks || bytes == 0 || (uintptr_t)address - heap->base >= heap->bytes)
    return RSM_OK;
  pthread_mutex_lock(&checks->lock);
  struct rsm_problem problem =
      rsm_check_within_allocation(checks->allocations, checks->count, (uintptr_t)address, bytes);
  bool is_valid = problem.kind == RSM_NO_PROBLEM || checks->overflowed;
  pthread_mutex_unlock(&checks->lock);
  return rsm_require(call, is_valid, problem);
}

void rsm_count_call(const struct rsm_call *call, int operation, int rank, size_t bytes,
                    int64_t started_us) {
  if (!call->world->host_counters)
    return;
  size_t row = rsm_counters_row(operation, rsm_world_pe(call->team, rank));
  struct rsm_counters *counters = &call->world->host_counters[row * RSM_ORIGINS + RSM_FROM_HOST];
  __atomic_fetch_add(&counters->calls, 1, __ATOMIC_RELAXED);
  __atomic_fetch_add(&counters->bytes, bytes, __ATOMIC_RELAXED);
  __atomic_fetch_add(&counters->waited, (uint64_t)(rsm_now_us() - started_us), __ATOMIC_RELAXED);
}

/* Every line names its PE, since a launcher mixes the PEs' lines. */
#define LINE_START "rocshmem: stats: PE %d of %d: %-14s %-6s %4s "

static void print_rows(const struct rsm_world *world, int operation, int origin,
                       const struct rsm_counters *table, double us_per_unit) {
  static const char *const origins[] = {"kernel", "stream", "host"};
  bool has_peer = operation < RSM_OPERATIONS_WITH_PEER;
  for (int pe = 0; pe < (has_peer ? world->n_pes : 1); ++pe) {
    struct rsm_counters counters =
        table[rsm_counters_row(operation, pe) * RSM_ORIGINS + (size_t)origin];
    if (counters.calls == 0)
      continue;
    char peer[12] = "-";
    if (has_peer)
      snprintf(peer, sizeof peer, "%d", pe);
    fprintf(stderr, LINE_START "%10" PRIu64 " %14" PRIu64 " %11.3f\n", world->pe, world->n_pes,
            rsm_operation_name(operation), origins[origin], peer, counters.calls, counters.bytes,
            (double)counters.waited * us_per_unit / 1e3);
  }
}

void rsm_print_stats(const struct rsm_call *call, struct rsm_clock_reading start,
                     struct rsm_clock_reading end) {
  const struct rsm_world *world = call->world;
  struct rsm_counters *from_device = rsm_allocate(1, rsm_counters_bytes(world));
  rsm_copy(call, from_device, world->inspection.counters, rsm_counters_bytes(world));
  uint64_t ticks = end.ticks - start.ticks;
  const double us_per_tick = ticks ? (double)(end.host_us - start.host_us) / (double)ticks : 0;
  fprintf(stderr, LINE_START "%10s %14s %11s\n", world->pe, world->n_pes, "operation", "from",
          "peer", "calls", "bytes", "waiting ms");
  for (int operation = 0; operation < RSM_COUNTED_OPERATIONS; ++operation)
    for (int origin = 0; origin < RSM_ORIGINS; ++origin)
      print_rows(world, operation, origin,
                 origin == RSM_FROM_HOST ? world->host_counters : from_device,
                 origin == RSM_FROM_HOST ? 1 : us_per_tick);
  free(from_device);
}
