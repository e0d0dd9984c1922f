/* The shared library intercepts MPI_Finalize, as a profiler does. That call waits for all ranks, so
 * a rank that others are waiting for in rocSHMEM must first tell them that it will not come. */
#include <dlfcn.h>
#include <link.h>

#include "base/ending.h"
#include "bootstrap/rendezvous.h"
#include "comm/exit.h"

/* Finds an MPI that is outside this library's scope, as when Python has loaded it for an extension.
 */
static void *find_in_any_library(const char *name) {
  void *found = NULL;
  for (const struct link_map *file = _r_debug.r_map; file && !found; file = file->l_next) {
    void *library = dlopen(file->l_name, RTLD_LAZY | RTLD_NOLOAD);
    if (library) {
      found = dlsym(library, name);
      dlclose(library);
    }
  }
  return found;
}

__attribute__((visibility("default"))) int MPI_Finalize(void) {
  union {
    void *address;
    int (*call)(void);
  } next = {dlsym(RTLD_NEXT, "MPI_Finalize")};
  if (!next.address)
    next.address = find_in_any_library("PMPI_Finalize");
  if (!next.address)
    rsm_fatal(__func__, "no MPI library is loaded. Link the program with MPI.");
  rsm_mpi_decline();
  rsm_leave_at_exit();
  return next.call();
}
