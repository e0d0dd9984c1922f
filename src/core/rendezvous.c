#include "core/rendezvous.h"

#include <dlfcn.h>
#include <limits.h>
#include <rocshmem/rocshmem_config.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/log.h"
#include "core/mpi/module.h"

static const struct rsm_mpi_module *mpi;

static bool find_module_in(const char *folder, int length, char *path) {
  return length > 0 &&
         snprintf(path, PATH_MAX, "%.*s/" RSM_MPI_MODULE_FILE, length, folder) < PATH_MAX &&
         access(path, F_OK) == 0;
}

const char *rsm_mpi_load(const struct rsm_config *config) {
  static const char installed[] = ROCSHMEM_INSTALL_PREFIX "/lib";
  if (mpi)
    return NULL;
  Dl_info self = {0};
  dladdr(installed, &self);
  const char *slash = self.dli_fname ? strrchr(self.dli_fname, '/') : NULL;
  char path[PATH_MAX];
  bool found =
      find_module_in(config->library_folder.text, (int)strlen(config->library_folder.text), path) ||
      (slash && find_module_in(self.dli_fname, (int)(slash - self.dli_fname), path));
  /* Global, because Open MPI's own plug-ins look for its symbols there. */
  void *module = dlopen(found ? path : RSM_MPI_MODULE_FILE, RTLD_NOW | RTLD_GLOBAL);
  if (!module && !found && find_module_in(installed, (int)strlen(installed), path))
    module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  mpi = module ? dlsym(module, RSM_MPI_MODULE_SYMBOL) : NULL;
  return mpi ? NULL : dlerror();
}

void rsm_mpi_abort(int status) {
  if (mpi)
    mpi->abort(status);
}

static int share_over_mpi(const struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                          struct rsm_ticket *hub, const char *call) {
  (void)config;
  return mpi->broadcast(rendezvous->data, hub, sizeof *hub)
             ? 0
             : RSM_REFUSE(call, "MPI_Bcast failed on the job's communicator.");
}

int rsm_rendezvous_on_mpi(struct rsm_rendezvous *rendezvous, const void *comm,
                          const struct rsm_config *config, const char *call) {
  const char *why_not = rsm_mpi_load(config);
  if (why_not)
    return RSM_REFUSE(call,
                      "cannot load the MPI module (%s). If this build has one, set "
                      "ROCSHMEM_LIB_DIR to its folder; otherwise start from a unique id.",
                      why_not);
  *rendezvous = (struct rsm_rendezvous){.share = share_over_mpi, .data = comm};
  why_not = mpi->join(comm, &rendezvous->pe, &rendezvous->n_pes, &rendezvous->one_host);
  return why_not ? RSM_REFUSE(call, "cannot start on MPI: %s. A unique id needs no MPI.", why_not)
                 : 0;
}

int rsm_rendezvous_by_default(struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                              const char *call) {
  const char *mpirun_size = getenv("OMPI_COMM_WORLD_SIZE");
  bool launched = mpirun_size || getenv("PMIX_RANK") || getenv("PMI_RANK");
  bool surely_alone = !launched || (mpirun_size && strcmp(mpirun_size, "1") == 0);
  if ((launched || dlsym(RTLD_DEFAULT, "MPI_Init")) && !(surely_alone && rsm_mpi_load(config)))
    return rsm_rendezvous_on_mpi(rendezvous, NULL, config, call);
  *rendezvous = (struct rsm_rendezvous){.n_pes = 1, .one_host = true};
  return 0;
}

static int share_at_meeting(const struct rsm_rendezvous *rendezvous,
                            const struct rsm_config *config, struct rsm_ticket *hub,
                            const char *call) {
  return rsm_meeting_attend(config, rendezvous->data, rendezvous->pe, rendezvous->n_pes, hub, call);
}

struct rsm_rendezvous rsm_rendezvous_by_id(const struct rsm_unique_id *id, int pe, int n_pes) {
  return (struct rsm_rendezvous){.pe = pe, .n_pes = n_pes, .share = share_at_meeting, .data = id};
}
