/* How the library starts threads on the host, and how a host thread waits. */
#pragma once

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts a thread, which is detached if `thread` is null. It blocks signals, so that they go to the
 * program's threads. */
bool rsm_start_thread(pthread_t *thread, void *(*run)(void *), void *data, const char *name);

/* The monotonic clock. */
static inline int64_t rsm_now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* Backs off between two polls of a wait: it yields for the first 2 ms, and then sleeps. Sleeping
 * sooner would delay the peer enough to make its next wait sleep too. Sleeping later, or waking
 * more often, would take a core from the proxy threads. */
static inline void rsm_back_off(int64_t waited_us) {
  if (waited_us < 2000)
    sched_yield();
  else
    usleep(waited_us < 16000 ? (unsigned)waited_us / 8 : 2000);
}

#ifdef __cplusplus
}
#endif
