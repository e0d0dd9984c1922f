/* Starts the library's threads, and keeps their code loaded. */
#include "platform/common/threads.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>

/* The library's threads and exit handlers outlive a dlclose. So a plug-in that links librocshmem.a
 * must stay loaded, and this marks it so. */
__attribute__((constructor)) static void stay_loaded(void) {
  static const char inside = 0;
  Dl_info info;
  struct link_map *file = NULL;
  if (dladdr1(&inside, &info, (void **)&file, RTLD_DL_LINKMAP) && *file->l_name)
    (void)dlopen(file->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool rsm_start_thread(pthread_t *thread, void *(*run)(void *), void *data, const char *name) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  /* The thread's own faults must still reach a debugger or a sanitizer. */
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
