/* The entry points that print and reset the counters of ROCSHMEM_STATS. */
#include <rocshmem/rocshmem_host.h>
#include <string.h>

#include "api/shmem/default_world.h"

void rsm_report_stats(const struct rsm_call *call) {
  if (call->world->host_counters)
    rsm_print_stats(call, call->world->rma->first_clocks, rsm_read_clocks(call));
}

/* A counter is consistent only while no kernel is in a wait that it times. */
static void between_kernels(const char *name, void (*action)(const struct rsm_call *)) {
  if (!rsm_default_world || !rsm_default_world->host_counters)
    return;
  struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, false));
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  rsm_device_finish(&call, scope, hipDeviceSynchronize(), "waiting for this PE's kernels");
  action(&call);
}

static void clear_counters(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  rsm_zero(call, world->inspection.counters, rsm_counters_bytes(world));
  memset(world->host_counters, 0, rsm_counters_bytes(world));
}

void rocshmem_dump_stats(void) { between_kernels(__func__, rsm_report_stats); }

void rocshmem_reset_stats(void) { between_kernels(__func__, clear_counters); }
