#include "core/startup/rendezvous.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "core/log.h"
#include "core/module.h"
#include "core/mpi/module.h"

static const struct rsm_mpi_module *mpi;

const char *rsm_mpi_load(const struct rsm_config *config) {
  /* Global, because Open MPI's own plug-ins look for its symbols there. */
  if (!mpi)
    mpi = rsm_load_module(config, RSM_MPI_MODULE_FILE, RSM_MPI_MODULE_SYMBOL, true);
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

/* The first of these that is set speaks for the innermost launcher. SLURM_NTASKS is no evidence: a
 * batch script has it too, with a SLURM_PROCID of 0. */
static const struct {
  const char *name;
  long when_alone;
} launcher_variables[] = {{"OMPI_COMM_WORLD_SIZE", 1}, {"PMI_SIZE", 1},  {"PMI_RANK", 0},
                          {"SLURM_STEP_NUM_TASKS", 1}, {"PMIX_RANK", 0}, {"SLURM_PROCID", 0}};

static void warn_if_one_of_many(const char *call) {
  for (size_t i = 0; i < sizeof launcher_variables / sizeof *launcher_variables; ++i) {
    const char *name = launcher_variables[i].name;
    const char *text = getenv(name);
    if (!text)
      continue;
    if (strtol(text, NULL, 10) > launcher_variables[i].when_alone)
      rsm_log(RSM_WARNING, call,
              "%s is %s, so a launcher started several processes, but MPI did not join them and "
              "each is a job of one PE. Use the mpirun of the MPI that this library was built "
              "with, or srun --mpi=pmix, or start from a unique id.",
              name, text);
    return;
  }
}

int rsm_rendezvous_by_default(struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                              const char *call) {
  const char *mpirun_size = getenv("OMPI_COMM_WORLD_SIZE");
  bool launched = mpirun_size || getenv("PMIX_RANK") || getenv("PMI_RANK");
  bool surely_alone = !launched || (mpirun_size && strcmp(mpirun_size, "1") == 0);
  *rendezvous = (struct rsm_rendezvous){.n_pes = 1, .one_host = true};
  int status = 0;
  if ((launched || dlsym(RTLD_DEFAULT, "MPI_Init")) && !(surely_alone && rsm_mpi_load(config)))
    status = rsm_rendezvous_on_mpi(rendezvous, NULL, config, call);
  if (status == 0 && rendezvous->n_pes == 1)
    warn_if_one_of_many(call);
  return status;
}

static int share_at_meeting(const struct rsm_rendezvous *rendezvous,
                            const struct rsm_config *config, struct rsm_ticket *hub,
                            const char *call) {
  return rsm_meeting_attend(config, rendezvous->data, rendezvous->pe, rendezvous->n_pes, hub, call);
}

struct rsm_rendezvous rsm_rendezvous_by_id(const struct rsm_unique_id *id, int pe, int n_pes) {
  return (struct rsm_rendezvous){
      .pe = pe, .n_pes = n_pes, .waits_for_all = true, .share = share_at_meeting, .data = id};
}
