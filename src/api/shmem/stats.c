/* The profile of ROCSHMEM_STATS, on the default world. */
#include <rocshmem/rocshmem_host.h>
#include <string.h>

#include "api/shmem/default_world.h"

static struct rsm_moment started_at;

void rsm_start_stats(const struct rsm_caller *caller) {
  if (caller->job->host_tallies)
    started_at = rsm_read_clocks(&rsm_current->rma, caller);
}

void rsm_report_stats(const struct rsm_caller *caller) {
  if (caller->job->host_tallies)
    rsm_print_stats(caller, started_at, rsm_read_clocks(&rsm_current->rma, caller));
}

/* A tally is whole only while no kernel is in one of its waits. */
static void between_kernels(const char *name, void (*action)(const struct rsm_caller *)) {
  if (!rsm_current || !rsm_current->job.host_tallies)
    return;
  struct rsm_caller caller = rsm_enter((struct rsm_call){.name = name});
  struct rsm_device_scope scope = rsm_device_enter(caller.job);
  rsm_device_finish(&caller, scope, hipDeviceSynchronize(), "waiting for this PE's kernels");
  action(&caller);
}

static void clear_tallies(const struct rsm_caller *caller) {
  const struct rsm_job *job = caller->job;
  rsm_zero(caller, job->inspection.tallies, rsm_tallies_bytes(job));
  memset(job->host_tallies, 0, rsm_tallies_bytes(job));
}

void rocshmem_dump_stats(void) { between_kernels(__func__, rsm_report_stats); }

void rocshmem_reset_stats(void) { between_kernels(__func__, clear_tallies); }
