/* Chooses the one thread that ends the process, and ends it. */
#include "base/ending.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "platform/common/threads.h"

enum { FLUSH_S = 1 };

static atomic_bool ending;
static _Thread_local bool has_claim;

bool rsm_claim_ending(void) { return has_claim = has_claim || !atomic_exchange(&ending, true); }

void rsm_yield_to_ending(void) {
  while (ending)
    pause();
}

static void *flush(void *unused) {
  fflush(NULL);
  return unused;
}

/* A thread that is blocked in a read holds its stream's lock, so a plain flush may never end. */
void rsm_flush_output(void) {
  pthread_t thread;
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += FLUSH_S;
  if (rsm_start_thread(&thread, flush, NULL, "rocshmem-flush"))
    pthread_timedjoin_np(thread, NULL, &deadline);
}

void rsm_fatal(const char *call_name, const char *format, ...) {
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_FATAL, call_name, format, values);
  va_end(values);
  if (!rsm_claim_ending())
    rsm_yield_to_ending();
  rsm_flush_output();
  _exit(EXIT_FAILURE);
}
