#include "diag/stats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "diag/signature_text.h"
#include "world/device.h"

void rsm_count_call(const struct rsm_call *call, int operation, int rank, size_t bytes,
                    int64_t started_us) {
  if (!call->world->host_tallies)
    return;
  size_t row = rsm_tally_row(operation, rsm_world_pe(call->team, rank));
  struct rsm_tally *tally = &call->world->host_tallies[row * RSM_ORIGINS + RSM_FROM_HOST];
  __atomic_fetch_add(&tally->calls, 1, __ATOMIC_RELAXED);
  __atomic_fetch_add(&tally->bytes, bytes, __ATOMIC_RELAXED);
  __atomic_fetch_add(&tally->waited, (uint64_t)(rsm_now_us() - started_us), __ATOMIC_RELAXED);
}

struct table {
  const struct rsm_world *world;
  const struct rsm_tally *from_device;
  double us_per_tick;
};

/* Every line names its PE, since a launcher mixes the PEs' lines. */
#define LINE_START "rocshmem: stats: PE %d of %d: %-14s %-6s %4s "

static void print_rows(const struct table *table, int operation, int origin) {
  static const char *const origins[] = {"kernel", "stream", "host"};
  const struct rsm_world *world = table->world;
  const struct rsm_tally *tallies =
      origin == RSM_FROM_HOST ? world->host_tallies : table->from_device;
  bool has_peer = operation < RSM_OPERATIONS_WITH_PEER;
  for (int pe = 0; pe < (has_peer ? world->n_pes : 1); ++pe) {
    struct rsm_tally tally = tallies[rsm_tally_row(operation, pe) * RSM_ORIGINS + (size_t)origin];
    if (tally.calls == 0)
      continue;
    char peer[12] = "-";
    if (has_peer)
      snprintf(peer, sizeof peer, "%d", pe);
    fprintf(stderr, LINE_START "%10" PRIu64 " %14" PRIu64 " %11.3f\n", world->pe, world->n_pes,
            rsm_operation_name(operation), origins[origin], peer, tally.calls, tally.bytes,
            (double)tally.waited * (origin == RSM_FROM_HOST ? 1 : table->us_per_tick) / 1e3);
  }
}

void rsm_print_stats(const struct rsm_call *call, struct rsm_moment start, struct rsm_moment end) {
  const struct rsm_world *world = call->world;
  struct rsm_tally *from_device = rsm_allocate(1, rsm_tallies_bytes(world));
  rsm_copy(call, from_device, world->inspection.tallies, rsm_tallies_bytes(world));
  uint64_t ticks = end.ticks - start.ticks;
  const struct table table = {world, from_device,
                              ticks ? (double)(end.host_us - start.host_us) / (double)ticks : 0};
  fprintf(stderr, LINE_START "%10s %14s %11s\n", world->pe, world->n_pes, "operation", "from",
          "peer", "calls", "bytes", "waiting ms");
  for (int operation = 0; operation < RSM_COUNTED_OPERATIONS; ++operation)
    for (int origin = 0; origin < RSM_ORIGINS; ++origin)
      print_rows(&table, operation, origin);
  free(from_device);
}
