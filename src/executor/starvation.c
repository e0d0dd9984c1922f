/* Finds kernels that stall because some of their threads get no turn, which no wait can tell. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "executor/grid.h"
#include "platform/platform.h"

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)

enum {
  /* A thread that has had less of a core than this part of the time is stopped, not polling. */
  LEAST_CORE_SHARE = 100,
  /* Waits that outlast the patience so many times are taken never to end. */
  HOPELESS_AFTER = 5,
};

static int64_t cpu_ms_of(pthread_t thread) {
  clockid_t clock;
  struct timespec used = {0};
  if (pthread_getcpuclockid(thread, &clock) == 0)
    clock_gettime(clock, &used);
  return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

static struct rsm_starvation find_long_turn(const struct rsm_cpu_grid *grid,
                                            struct rsm_cpu_resident *resident, int64_t now_ms,
                                            int64_t patience_ms) {
  struct rsm_starvation jam = {RSM_NO_STARVATION, ""};
  const uint64_t turns = LOAD(resident->pulse.turns);
  if (turns != resident->seen_turns || resident->seen_at_ms == 0) {
    resident->seen_turns = turns;
    resident->seen_at_ms = now_ms;
    resident->seen_cpu_ms = -1;
    return jam;
  }
  const int64_t cpu_ms = cpu_ms_of(resident->thread);
  if (resident->seen_cpu_ms < 0)
    resident->seen_cpu_ms = cpu_ms;
  const int64_t lasted_ms = now_ms - resident->seen_at_ms;
  const unsigned ready = LOAD(resident->pulse.ready);
  if (lasted_ms < patience_ms || cpu_ms - resident->seen_cpu_ms < lasted_ms / LEAST_CORE_SHARE ||
      (ready == 0 && grid->started == grid->blocks))
    return jam;
  const unsigned lane = LOAD(resident->pulse.lane);
  const uint3 size = grid->block_size;
  jam.kind = RSM_POSSIBLE_STARVATION;
  snprintf(jam.text, sizeof jam.text,
           "thread (%u, %u, %u) of block (%u, %u, %u) has run for %.1f s without giving up its "
           "turn, while %u threads of its block and %" PRIu64
           " blocks of its grid wait for one. If it polls a volatile word, poll with an atomic or "
           "a rocSHMEM wait instead.",
           lane % size.x, lane / size.x % size.y, lane / size.x / size.y, resident->block.x,
           resident->block.y, resident->block.z, (double)lasted_ms / 1e3, ready,
           grid->blocks - grid->started);
  return jam;
}

static struct rsm_starvation find_overfull(struct rsm_cpu_grid *grid, int64_t now_ms,
                                           int64_t patience_ms) {
  struct rsm_starvation jam = {RSM_NO_STARVATION, ""};
  unsigned busiest = RSM_CPU_WAITS;
  for (const struct rsm_cpu_resident *each = grid->residents; each; each = each->next) {
    const unsigned activity = LOAD(each->pulse.activity);
    busiest = activity < busiest ? activity : busiest;
  }
  if (busiest == RSM_CPU_WORKS || grid->started != grid->seen_started)
    grid->stuck_since_ms = now_ms;
  grid->seen_started = grid->started;
  const int64_t lasted_ms = now_ms - grid->stuck_since_ms;
  if (grid->started == grid->blocks || !grid->residents || lasted_ms < patience_ms)
    return jam;
  jam.kind = busiest == RSM_CPU_WAITS && lasted_ms >= HOPELESS_AFTER * patience_ms
                 ? RSM_LASTING_STARVATION
                 : RSM_POSSIBLE_STARVATION;
  const uint3 block = grid->residents->block;
  snprintf(jam.text, sizeof jam.text,
           "a grid of %" PRIu64 " blocks cannot all be resident: %u, such as block (%u, %u, %u), "
           "have %s for %.1f s, and %" PRIu64
           " cannot start until those end. If blocks wait for each other, launch no more than "
           "rocshmem_collective_launch_query_gridsize gives.",
           grid->blocks, grid->threads, block.x, block.y, block.z,
           busiest == RSM_CPU_WAITS ? "waited" : "polled or used atomics", (double)lasted_ms / 1e3,
           grid->blocks - grid->started);
  return jam;
}

static struct rsm_starvation find_in_grid(struct rsm_cpu_grid *grid, int64_t now_ms,
                                          int64_t patience_ms) {
  struct rsm_starvation jam = find_overfull(grid, now_ms, patience_ms);
  for (struct rsm_cpu_resident *each = grid->residents; each && !jam.kind; each = each->next)
    jam = find_long_turn(grid, each, now_ms, patience_ms);
  return jam;
}

struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms) {
  struct rsm_starvation jam = {RSM_NO_STARVATION, ""};
  for (struct rsm_cpu_grid *grid = rsm_cpu_lock_grids(); grid && !jam.kind; grid = grid->next) {
    jam = find_in_grid(grid, now_ms, patience_ms);
    if (jam.kind > grid->reported)
      grid->reported = jam.kind;
    else
      jam.kind = RSM_NO_STARVATION;
  }
  rsm_cpu_unlock_grids();
  return jam;
}
