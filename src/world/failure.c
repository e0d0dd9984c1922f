/* The steps with which a PE fails its job. */
#include "world/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bootstrap/rendezvous.h"

/* The time that waiting kernels get to stop. A process that exits while they run can disturb other
 * processes on a shared GPU. */
enum { GRACE_US = 50000 };

enum { DEATH_NOTICE_MS = 2000 };

void rsm_await_death_notice(const struct rsm_world *world) {
  const int error = errno;
  for (int64_t until = rsm_now_ms() + DEATH_NOTICE_MS;
       rsm_now_ms() < until && !rsm_has_failed(world);)
    usleep(GRACE_US);
  errno = error;
}

/* Only the first failure is kept. The record is complete when this returns. */
static void record(struct rsm_world *world, rocshmem_failure_cause_t cause, int pe,
                   const char *text) {
  if (atomic_exchange(&world->is_failing, true)) {
    while (!rsm_has_failed(world))
      sched_yield();
    return;
  }
  world->failure = (rocshmem_failure_t){.cause = cause, .pe = pe};
  snprintf(world->failure.message, sizeof world->failure.message, "%s", text);
  world->has_failed = true;
}

void rsm_end_kernels_waits(const struct rsm_world *world) {
  __atomic_store_n(&world->reports->ending, 1, __ATOMIC_RELEASE);
}

void rsm_stop_waiting_kernels(struct rsm_world *world) {
  rsm_executor_hold_stopped_kernels();
  if (world->is_recoverable)
    record(world, ROCSHMEM_FAILURE_LOST_PE, world->pe, "this process is ending.");
  rsm_end_kernels_waits(world);
  usleep(GRACE_US);
}

static bool is_member(const struct rsm_world *world) { return world && !world->is_inherited; }

/* Returns in only one thread of the process. */
static void claim_ending(void) {
  if (!rsm_claim_ending())
    rsm_yield_to_ending();
}

void rsm_end_process(struct rsm_world *world, int status) {
  claim_ending();
  if (is_member(world) && world->reports)
    rsm_stop_waiting_kernels(world);
  rsm_flush_output();
  /* A launcher takes a plain exit without MPI_Finalize for a failure. */
  if (status == 0)
    rsm_mpi_abort(status);
  _exit(status);
}

void rsm_global_exit(struct rsm_world *world, int status) {
  claim_ending();
  if (is_member(world) && world->links.sockets)
    rsm_links_announce(&world->links, RSM_NOTICE_EXIT, status);
  rsm_end_process(world, status);
}

static void announce(struct rsm_world *world, rocshmem_failure_cause_t cause, int pe,
                     const char *text) {
  struct rsm_notice notice = {.kind = RSM_NOTICE_FAILED, .pe = world->pe, .value = (int)cause};
  notice.failure.pe = pe;
  snprintf(notice.failure.text, sizeof notice.failure.text, "%.*s",
           (int)sizeof notice.failure.text - 1, text);
  if (is_member(world) && world->links.sockets)
    rsm_links_send_to_all(&world->links, &notice);
}

void rsm_fail_job(struct rsm_world *world, rocshmem_failure_cause_t cause, int pe, bool is_own) {
  const struct rsm_text errors = rsm_take_errors();
  if (!world->is_recoverable) {
    claim_ending();
    if (is_own)
      announce(world, cause, pe, errors.text);
    rsm_end_process(world, EXIT_FAILURE);
  }
  /* The others are told first: the program may close the links as soon as it sees the record. */
  if (is_own && !world->is_failing)
    announce(world, cause, pe, errors.text);
  record(world, cause, pe, errors.text);
  if (world->reports)
    rsm_end_kernels_waits(world);
}

void rsm_raise_failure(struct rsm_world *world, rocshmem_failure_cause_t cause,
                       const char *call_name, const char *format, ...) {
  if (rsm_has_failed(world))
    return;
  rsm_forget_errors();
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_FATAL, call_name, format, values);
  va_end(values);
  rsm_fail_job(world, cause, world->pe, true);
}

rsm_status rsm_check_world(const struct rsm_call *call) {
  if (!rsm_has_failed(call->world))
    return RSM_OK;
  return RSM_REFUSE(call->name, "an earlier failure has stopped this job: %s",
                    call->world->failure.message);
}

void rsm_fail(struct rsm_world *world, const char *call_name, const char *format, ...) {
  rsm_forget_errors();
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_FATAL, call_name, format, values);
  va_end(values);
  claim_ending();
  if (world)
    announce(world, ROCSHMEM_FAILURE_LOST_PE, world->pe, rsm_take_errors().text);
  rsm_end_process(world, EXIT_FAILURE);
}
