/* In every program of a build with AddressSanitizer. Telling MPI's leaks from ours takes the slow
 * unwinder, and so ten times as long: here only processes that never start MPI are checked. */
#include <dlfcn.h>
#include <stddef.h>

/* In place of rocshmem-cc's. */
const char *__lsan_default_options(void) { return ""; }

int __lsan_is_turned_off(void) {
  int (*has_started)(int *) = NULL;
  *(void **)&has_started = dlsym(RTLD_DEFAULT, "MPI_Initialized");
  int started = 0;
  if (has_started)
    has_started(&started);
  return started;
}
