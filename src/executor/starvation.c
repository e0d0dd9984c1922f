/* Finds kernels that stall because some of their lanes never get to run. The library's waits cannot
 * see that, so the watchdog thread samples each workgroup's progress from outside. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "executor/grid.h"
#include "platform/platform.h"

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)

enum {
  /* A thread whose CPU time is under the elapsed time divided by this is stopped, not polling. */
  RUNNING_DIVISOR = 100,
  /* Waits that last this many times `patience_ms` are taken never to end. */
  LASTING_FACTOR = 5,
};

static int64_t cpu_ms_of(pthread_t thread) {
  clockid_t clock;
  struct timespec used = {0};
  if (pthread_getcpuclockid(thread, &clock) == 0)
    clock_gettime(clock, &used);
  return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* Finds a lane that keeps running without a yield, while other lanes or workgroups wait to run. */
static struct rsm_starvation find_long_turn(const struct rsm_cpu_grid *grid,
                                            struct rsm_cpu_resident *resident, int64_t now_ms,
                                            int64_t patience_ms) {
  struct rsm_starvation found = {RSM_NO_STARVATION, ""};
  const uint64_t turns = LOAD(resident->progress.turns);
  if (turns != resident->seen_turns || resident->seen_at_ms == 0) {
    resident->seen_turns = turns;
    resident->seen_at_ms = now_ms;
    resident->seen_cpu_ms = -1;
    return found;
  }
  const int64_t cpu_ms = cpu_ms_of(resident->thread);
  if (resident->seen_cpu_ms < 0)
    resident->seen_cpu_ms = cpu_ms;
  const int64_t lasted_ms = now_ms - resident->seen_at_ms;
  const unsigned ready = LOAD(resident->progress.ready);
  if (lasted_ms < patience_ms || cpu_ms - resident->seen_cpu_ms < lasted_ms / RUNNING_DIVISOR ||
      (ready == 0 && grid->started == grid->workgroups))
    return found;
  const unsigned lane = LOAD(resident->progress.lane);
  const uint3 size = grid->workgroup_size;
  found.kind = RSM_POSSIBLE_STARVATION;
  snprintf(found.text, sizeof found.text,
           "thread (%u, %u, %u) of block (%u, %u, %u) has run for %.1f s without giving up its "
           "turn, while %u threads of its workgroup and %" PRIu64
           " workgroups of its grid wait for one. If it polls a volatile word, poll with an "
           "atomic or a rocSHMEM wait instead.",
           lane % size.x, lane / size.x % size.y, lane / size.x / size.y, resident->index.x,
           resident->index.y, resident->index.z, (double)lasted_ms / 1e3, ready,
           grid->workgroups - grid->started);
  return found;
}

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
           busiest == RSM_CPU_WAITS ? "waited" : "polled or used atomics", (double)lasted_ms / 1e3,
           grid->workgroups - grid->started);
  return found;
}

struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms) {
  struct rsm_starvation found = {RSM_NO_STARVATION, ""};
  for (struct rsm_cpu_grid *grid = rsm_cpu_lock_grids(); grid && !found.kind; grid = grid->next) {
    found = find_oversized_grid(grid, now_ms, patience_ms);
    for (struct rsm_cpu_resident *each = grid->residents; each && !found.kind; each = each->next)
      found = find_long_turn(grid, each, now_ms, patience_ms);
    if (found.kind > grid->reported)
      grid->reported = found.kind;
    else
      found.kind = RSM_NO_STARVATION;
  }
  rsm_cpu_unlock_grids();
  return found;
}
