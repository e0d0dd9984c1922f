/* The steps with which a PE ends its job. */
#include "world/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "bootstrap/rendezvous.h"

/* The time that waiting kernels get to stop. A process that exits while they run can disturb other
 * processes on a shared GPU. */
enum { GRACE_US = 50000 };

enum { DEATH_NOTICE_MS = 2000 };

void rsm_await_death_notice(void) {
  const int error = errno;
  for (int64_t until = rsm_now_ms() + DEATH_NOTICE_MS; rsm_now_ms() < until;)
    usleep(GRACE_US);
  errno = error;
}

void rsm_stop_waiting_kernels(struct rsm_world *world) {
  __atomic_store_n(&world->reports->ending, 1, __ATOMIC_RELAXED);
  usleep(GRACE_US);
}

void rsm_fail_world(struct rsm_world *world, enum rsm_failure cause, int status) {
  if (!rsm_claim_ending())
    rsm_yield_to_ending();
  const bool is_member = world && !world->is_inherited;
  if (is_member && world->links.sockets && cause != RSM_ENDED_BY_PEER)
    rsm_links_announce(&world->links,
                       cause == RSM_GLOBAL_EXIT ? RSM_NOTICE_EXIT : RSM_NOTICE_FAILED, status);
  if (is_member && world->reports)
    rsm_stop_waiting_kernels(world);
  rsm_flush_output();
  /* A launcher takes a plain exit without MPI_Finalize for a failure. */
  if (status == 0)
    rsm_mpi_abort(status);
  _exit(status);
}

void rsm_fail(struct rsm_world *world, const char *call_name, const char *format, ...) {
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_FATAL, call_name, format, values);
  va_end(values);
  rsm_fail_world(world, RSM_OWN_FAILURE, EXIT_FAILURE);
}
