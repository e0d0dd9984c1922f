#include "base/status_signal.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int takers;
static atomic_uint signals;

static void count_signal(int number) {
  (void)number;
  ++signals;
}

static void replace_handler(void (*old)(int), void (*replacement)(int)) {
  struct sigaction action;
  if (sigaction(SIGUSR1, NULL, &action) == 0 && action.sa_handler == old)
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = replacement, .sa_flags = SA_RESTART},
              NULL);
}

void rsm_take_status_signal(void) {
  pthread_mutex_lock(&lock);
  ++takers;
  replace_handler(SIG_DFL, count_signal);
  pthread_mutex_unlock(&lock);
}

void rsm_return_status_signal(void) {
  pthread_mutex_lock(&lock);
  if (--takers == 0)
    replace_handler(count_signal, SIG_DFL);
  pthread_mutex_unlock(&lock);
}

unsigned rsm_status_signals(void) { return signals; }
