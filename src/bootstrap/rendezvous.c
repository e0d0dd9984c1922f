/* Chooses between MPI, a unique id and a job of one PE, and starts and finalizes MPI. */
#include "bootstrap/rendezvous.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/ending.h"
#include "base/module.h"
#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/mpi/module.h"

static const struct rsm_mpi_module *mpi;
/* The process that has used MPI, or 0. A forked child must leave its parent's MPI alone. */
static pid_t mpi_pid;
static atomic_bool finalize_is_deferred, finalize_is_due;

rsm_status rsm_mpi_load(const struct rsm_config *config) {
  /* The module is loaded globally, because Open MPI's plug-ins look for MPI's symbols there. */
  return mpi ? RSM_OK
             : rsm_load_module(config, RSM_MPI_MODULE_FILE, RSM_MPI_MODULE_SYMBOL, true,
                               (const void **)&mpi);
}

void rsm_mpi_abort(int status) {
  if (mpi_pid == getpid())
    mpi->abort(status);
}

void rsm_mpi_defer_finalize(bool put_off) { finalize_is_deferred = put_off; }

void rsm_mpi_finalize(void) {
  if (atomic_exchange(&finalize_is_due, false) && mpi_pid == getpid())
    mpi->end();
}

static void end_mpi_at_exit(int status, void *unused) {
  (void)unused;
  finalize_is_due = (status & 0xff) == 0; /* A failing process must wait for no one. */
  if (!finalize_is_deferred)
    rsm_mpi_finalize();
}

void rsm_mpi_decline(void) {
  /* The module must not bring Open MPI into a process that uses another MPI. */
  struct rsm_config config;
  if (!mpi_pid && getenv("OMPI_COMM_WORLD_SIZE") && dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") &&
      rsm_config_read(&config, "MPI_Finalize") == RSM_OK && rsm_mpi_load(&config) == RSM_OK)
    mpi->decline();
}

/* MPI cannot cancel a collective, so a wait that fails ends the process. */
static void check_late_ranks(void *state, int declined_rank) {
  struct rsm_init_wait *wait = state;
  if (declined_rank >= 0)
    rsm_fatal(
        wait->call_name,
        "rank %d has called MPI_Finalize without calling init. Call it on every rank, or give "
        "rocshmem_init_attr a communicator of those that do.",
        declined_rank);
  if (rsm_now_ms() > wait->deadline)
    rsm_fatal(wait->call_name,
              "timed out waiting for every MPI rank to call init. Call it on every rank, or if one "
              "is only slow, raise ROCSHMEM_BOOTSTRAP_TIMEOUT.");
  rsm_init_wait_check(wait);
}

static rsm_status join_mpi(struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                           const char *call_name) {
  if (mpi_pid && mpi_pid != getpid())
    return RSM_UNABLE("this is a forked child, and MPI is its parent's");
  bool started = false;
  RSM_TRY(mpi->start(&started));
  mpi_pid = getpid();
  if (started)
    on_exit(end_mpi_at_exit, NULL);
  struct rsm_init_wait wait =
      rsm_init_wait_begin(config, rsm_now_ms() + config->bootstrap_timeout_ms.value, call_name);
  wait.awaited = "every MPI rank to call it";
  return mpi->join(rendezvous->data, &rendezvous->pe, &rendezvous->n_pes, &rendezvous->one_node,
                   check_late_ranks, &wait);
}

static rsm_status share_over_mpi(const struct rsm_rendezvous *rendezvous,
                                 const struct rsm_config *config, struct rsm_contact *root,
                                 const char *call_name) {
  (void)config;
  return mpi->broadcast(rendezvous->data, root, sizeof *root)
             ? RSM_OK
             : RSM_REFUSE(call_name, "MPI_Bcast failed on the job's communicator.");
}

rsm_status rsm_rendezvous_on_mpi(struct rsm_rendezvous *rendezvous, const void *comm,
                                 const struct rsm_config *config, const char *call_name) {
  if (rsm_mpi_load(config) != RSM_OK)
    return RSM_REFUSE(call_name,
                      "cannot load the MPI module (%s). If this build has one, set "
                      "ROCSHMEM_LIB_DIR to its folder; otherwise start from a unique id.",
                      rsm_reason());
  *rendezvous = (struct rsm_rendezvous){.share = share_over_mpi, .data = comm};
  if (join_mpi(rendezvous, config, call_name) != RSM_OK)
    return RSM_REFUSE(call_name, "cannot start on MPI: %s. A unique id needs no MPI.",
                      rsm_reason());
  return RSM_OK;
}

/* The variables that show that a launcher started several processes. The first that is set belongs
 * to the innermost launcher. A Slurm batch script is one process, but has SLURM_NTASKS, which is
 * therefore not listed. It may also set WORLD_SIZE for its children, so that needs RANK too. */
static const struct launcher_variable {
  const char *name;
  long when_alone;       /* its value for a single process */
  const char *only_with; /* a variable that must be set too, or null */
} launcher_variables[] = {
    {"WORLD_SIZE", 1, "RANK"}, {"OMPI_COMM_WORLD_SIZE", 1, NULL}, {"PMI_SIZE", 1, NULL},
    {"PMI_RANK", 0, NULL},     {"SLURM_STEP_NUM_TASKS", 1, NULL}, {"PMIX_RANK", 0, NULL},
    {"SLURM_PROCID", 0, NULL}};

static rsm_status refuse_if_one_of_many(const char *call_name) {
  for (size_t i = 0; i < sizeof launcher_variables / sizeof *launcher_variables; ++i) {
    const struct launcher_variable *variable = &launcher_variables[i];
    const char *text = getenv(variable->name);
    if (!text || (variable->only_with && !getenv(variable->only_with)))
      continue;
    if (strtol(text, NULL, 10) <= variable->when_alone)
      return RSM_OK;
    rsm_log(RSM_FATAL, call_name,
            "%s is %s, so a launcher started several processes, but MPI does not join them, and "
            "each would be a job of one PE. Use the mpirun of the MPI that this library was built "
            "with, or srun --mpi=pmix. Under torchrun, or for jobs of one PE, start from a unique "
            "id with rocshmem_init_attr.",
            variable->name, text);
    return RSM_FAILED;
  }
  return RSM_OK;
}

rsm_status rsm_rendezvous_by_default(struct rsm_rendezvous *rendezvous,
                                     const struct rsm_config *config, const char *call_name) {
  const char *mpirun_size = getenv("OMPI_COMM_WORLD_SIZE");
  bool launched = mpirun_size || getenv("PMIX_RANK") || getenv("PMI_RANK");
  bool surely_alone = !launched || (mpirun_size && strcmp(mpirun_size, "1") == 0);
  *rendezvous = (struct rsm_rendezvous){.n_pes = 1, .one_node = true};
  /* Any MPI variables that torchrun's workers have are those of torchrun itself. */
  if (!getenv("TORCHELASTIC_RUN_ID") && (launched || dlsym(RTLD_DEFAULT, "MPI_Init")) &&
      !(surely_alone && rsm_mpi_load(config) != RSM_OK))
    RSM_TRY(rsm_rendezvous_on_mpi(rendezvous, NULL, config, call_name));
  return rendezvous->n_pes == 1 ? refuse_if_one_of_many(call_name) : RSM_OK;
}

static rsm_status share_by_id(const struct rsm_rendezvous *rendezvous,
                              const struct rsm_config *config, struct rsm_contact *root,
                              const char *call_name) {
  return rsm_unique_id_join(config, rendezvous->data, rendezvous->pe, rendezvous->n_pes, root,
                            call_name);
}

struct rsm_rendezvous rsm_rendezvous_by_id(const struct rsm_unique_id *id, int pe, int n_pes) {
  return (struct rsm_rendezvous){
      .pe = pe, .n_pes = n_pes, .waits_for_all = true, .share = share_by_id, .data = id};
}
