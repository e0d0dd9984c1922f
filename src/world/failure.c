#include "world/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "bootstrap/rendezvous.h"

/* Time for waiting kernels to stop: an exit under them can upset others on a shared GPU. */
enum { GRACE_US = 50000 };

enum { FLUSH_S = 1, BLAME_MS = 2000 };

static atomic_bool ending;

bool rsm_claim_ending(void) { return !atomic_exchange(&ending, true); }

void rsm_yield_to_ending(void) {
  while (ending)
    pause();
}

void rsm_await_news_of_death(void) {
  const int error = errno;
  for (int64_t until = rsm_now_ms() + BLAME_MS; rsm_now_ms() < until;)
    usleep(GRACE_US);
  errno = error;
}

void rsm_stop_waiting_kernels(struct rsm_job *job) {
  __atomic_store_n(&job->reports->ending, 1, __ATOMIC_RELAXED);
  usleep(GRACE_US);
}

static void *flush(void *unused) {
  fflush(NULL);
  return unused;
}

/* A thread that is blocked in a read holds its stream's lock, so a plain flush may never end. */
static void flush_briefly(void) {
  pthread_t thread;
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += FLUSH_S;
  if (rsm_start_thread(&thread, flush, NULL, "rocshmem-flush"))
    pthread_timedjoin_np(thread, NULL, &deadline);
}

void rsm_end_process(struct rsm_job *job, int status) {
  if (job && job->reports)
    rsm_stop_waiting_kernels(job);
  flush_briefly();
  /* A launcher takes a plain exit without MPI_Finalize for a failure. */
  if (status == 0)
    rsm_mpi_abort(status);
  _exit(status);
}

void rsm_end_job(struct rsm_job *job, int kind, int status) {
  if (job && job->is_inherited)
    job = NULL;
  if (!rsm_claim_ending())
    rsm_yield_to_ending();
  if (job && job->links.sockets)
    rsm_links_announce(&job->links, kind, status);
  rsm_end_process(job, status);
}

void rsm_fail(struct rsm_job *job, const char *call, const char *format, ...) {
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_FATAL, call, format, values);
  va_end(values);
  rsm_end_job(job, RSM_NOTICE_FAILED, EXIT_FAILURE);
}
