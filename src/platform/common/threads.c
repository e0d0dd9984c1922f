#include "platform/common/threads.h"

#include <signal.h>

bool rsm_start_thread(pthread_t *thread, void *(*run)(void *), void *data, const char *name) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  /* Its own faults must still reach a debugger or a sanitizer. */
  const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; ++i)
    sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t made;
  bool started = pthread_create(thread ? thread : &made, NULL, run, data) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (started)
    pthread_setname_np(thread ? *thread : made, name);
  if (started && !thread)
    pthread_detach(made);
  return started;
}
