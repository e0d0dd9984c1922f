/* Finds kernels that stall because some of their workgroups never get to run. The library's waits
 * cannot see that, so the watchdog thread samples each workgroup's progress from outside. */
#include <inttypes.h>
#include <stdio.h>

#include "executor/grid.h"
#include "platform/platform.h"

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)

/* Waits that last this many times `patience_ms` are taken never to end. */
enum { LASTING_FACTOR = 5 };

/* Finds a grid whose resident workgroups only wait or poll, while the rest cannot start. */
static struct rsm_starvation find_oversized_grid(struct rsm_cpu_grid *grid, int64_t now_ms,
                                                 int64_t patience_ms) {
  struct rsm_starvation found = {RSM_NO_STARVATION, ""};
  unsigned busiest = RSM_CPU_WAITS;
  for (const struct rsm_cpu_resident *each = grid->residents; each; each = each->next) {
    const unsigned activity = LOAD(each->progress.activity);
    busiest = activity < busiest ? activity : busiest;
  }
  if (busiest == RSM_CPU_WORKS || grid->started != grid->seen_started)
    grid->stuck_since_ms = now_ms;
  grid->seen_started = grid->started;
  const int64_t lasted_ms = now_ms - grid->stuck_since_ms;
  if (grid->started == grid->workgroups || !grid->residents || lasted_ms < patience_ms)
    return found;
  found.kind = busiest == RSM_CPU_WAITS && lasted_ms >= LASTING_FACTOR * patience_ms
                   ? RSM_LASTING_STARVATION
                   : RSM_POSSIBLE_STARVATION;
  const uint3 index = grid->residents->index;
  snprintf(found.text, sizeof found.text,
           "a grid of %" PRIu64 " workgroups cannot all be resident: %u, such as block "
           "(%u, %u, %u), have %s for %.1f s, and %" PRIu64
           " cannot start until those end. If workgroups wait for each other, launch no more than "
           "rocshmem_collective_launch_query_gridsize gives.",
           grid->workgroups, grid->threads, index.x, index.y, index.z,
           busiest == RSM_CPU_WAITS ? "waited" : "polled, used atomics or computed",
           (double)lasted_ms / 1e3, grid->workgroups - grid->started);
  return found;
}

struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms) {
  struct rsm_starvation found = {RSM_NO_STARVATION, ""};
  for (struct rsm_cpu_grid *grid = rsm_cpu_lock_grids(); grid && !found.kind; grid = grid->next) {
    found = find_oversized_grid(grid, now_ms, patience_ms);
    if (found.kind > grid->reported)
      grid->reported = found.kind;
    else
      found.kind = RSM_NO_STARVATION;
  }
  rsm_cpu_unlock_grids();
  return found;
}
