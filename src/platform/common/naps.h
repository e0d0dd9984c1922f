/* How a thread of the host spends a long wait. */
#pragma once

#include <sched.h>
#include <stdint.h>
#include <unistd.h>

/* Napping sooner would slow the peer's next wait enough to make it nap too. Napping later, or more
 * often, would keep a core from the proxies. */
static inline void rsm_rest(int64_t waited_us) {
  if (waited_us < 2000)
    sched_yield();
  else
    usleep(waited_us < 16000 ? (unsigned)waited_us / 8 : 2000);
}
