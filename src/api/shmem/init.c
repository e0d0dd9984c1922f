/* The entry points that start and end the default world, and the checks that it is running. */
#include <assert.h>
#include <rocshmem/rocshmem_host.h>
#include <stdlib.h>
#include <string.h>

#include "api/shmem/default_world.h"
#include "base/system.h"
#include "bootstrap/rendezvous.h"
#include "comm/exit.h"
#include "comm/transports.h"
#include "world/failure.h"
#include "world/peers.h"

static_assert(sizeof(rocshmem_uniqueid_t) == RSM_ID_BYTES, "a unique id is a world's id");

struct rsm_world *rsm_default_world;
uint64_t *rocshmem_internal_shared_team = RSM_TEAM_HANDLE(RSM_SHARED_SLOT);
static bool ever_started;
static int nested_inits; /* inits during a running job that have had no finalize yet */

static const char *when_without_job(void) {
  return ever_started ? "after rocshmem_finalize" : "before rocshmem_init";
}

static void require_membership(const char *call_name) {
  if (rsm_default_world->is_inherited)
    rsm_fatal(call_name, RSM_IN_FORKED_CHILD);
  if (rsm_has_left(rsm_default_world))
    rsm_fatal(call_name,
              "called after this exiting process has left its job. Make the call before exit.");
}

bool rsm_all_released(void) {
  return rsm_default_world ? rsm_has_left(rsm_default_world) : ever_started;
}

struct rsm_pe_range rsm_own_pe_range(struct rsm_call call) {
  if (rsm_default_world)
    return call.ctx ? rsm_enter(call).team : rsm_world_team(rsm_default_world)->pes;
  static atomic_bool warned;
  if (!atomic_exchange(&warned, true))
    rsm_log(RSM_WARNING, call.name,
            "called %s, so the answer is -1. Call rocshmem_init or rocshmem_init_attr first.",
            when_without_job());
  return (struct rsm_pe_range){.rank = -1, .size = -1};
}

struct rsm_call rsm_enter(struct rsm_call call) {
  if (!rsm_default_world)
    rsm_fatal(call.name, "called %s. Call rocshmem_init or rocshmem_init_attr first.",
              when_without_job());
  require_membership(call.name);
  struct rsm_world *world = rsm_default_world;
  call.world = world;
  call.team = rsm_world_team(world)->pes;
  rsm_retry_units(&call);
  const rocshmem_ctx_t *context = call.ctx;
  if (context) {
    size_t record = ((uintptr_t)context->team_opaque - (uintptr_t)world->on_device->teams) /
                    sizeof(struct rsm_device_team);
    call.team = rsm_team_of_record(world->teams, record)->pes;
    if (rsm_world_of(context->ctx_opaque) != world->on_device || call.team.size == 0)
      rsm_fail(world, call.name, "%s",
               rsm_problem_text(world, rsm_describe(RSM_BAD_CONTEXT, 0, 0, 0)).text);
  }
  return call;
}

static int count_mapped_peers(const struct rsm_world *world) {
  int count = 0;
  for (int pe = 0; pe < world->n_pes; ++pe)
    count += pe != world->pe && rsm_is_mapped(world, pe);
  return count;
}

static rsm_status start(const struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                        const char *call_name) {
  if (rendezvous->n_pes < 1 || rendezvous->n_pes > RSM_MAX_PES || rendezvous->pe < 0 ||
      rendezvous->pe >= rendezvous->n_pes)
    return RSM_REFUSE(call_name,
                      "rank %d of %d is not valid: a job has 1 to %d PEs, and ranks count from 0.",
                      rendezvous->pe, rendezvous->n_pes, RSM_MAX_PES);
  if (rsm_default_world) {
    RSM_TRY(rsm_check_same_pes(rsm_default_world, rendezvous, config, call_name));
    ++nested_inits;
    return RSM_OK;
  }
  rsm_log_set_pe(rendezvous->pe, rendezvous->n_pes);
  if (rsm_world_open(&rsm_default_world, rendezvous, config, rsm_default_options, call_name) !=
      RSM_OK) {
    rsm_log_set_pe(-1, 0);
    return RSM_FAILED;
  }
  ever_started = true;
  rsm_executor_set_pe(rendezvous->pe, rendezvous->n_pes, config->check.value);
  rocshmem_internal_shared_team =
      config->disable_ipc.value ? NULL : RSM_TEAM_HANDLE(RSM_SHARED_SLOT);
  const struct rsm_call call = rsm_enter(rsm_new_call(NULL, call_name, false));
  const struct rsm_world *world = call.world;
  rsm_set_units(&call, rsm_default_world);
  if (world->host_counters)
    world->rma->first_clocks = rsm_read_clocks(&call);
  rsm_log(RSM_VERSION, call_name, "version " ROCSHMEM_VERSION " for " ROCSHMEM_PLATFORM ".");
  rsm_log(RSM_INFO, call_name,
          "back end %s, %d of %d peers mapped, device %d (%s) shared by %d PEs, heap of %zu bytes.",
          rsm_backend_name(world->backend), count_mapped_peers(world), world->n_pes - 1,
          world->device, world->peers[world->pe].device, world->device_sharers, world->heap.bytes);
  return RSM_OK;
}

/* Until the job has started, messages name this process by the rank that the launcher gave it. */
static rsm_status configure(struct rsm_config *config, const char *call_name) {
  if (rsm_default_world)
    require_membership(call_name);
  const char *rank = getenv("OMPI_COMM_WORLD_RANK");
  const char *size = getenv("OMPI_COMM_WORLD_SIZE");
  if (rank && size && !rsm_default_world)
    rsm_log_set_pe((int)strtol(rank, NULL, 10), (int)strtol(size, NULL, 10));
  return rsm_config_read(config, call_name);
}

void rocshmem_init(void) {
  if (rsm_default_world) {
    require_membership(__func__);
    ++nested_inits;
    return;
  }
  struct rsm_config config;
  struct rsm_rendezvous rendezvous;
  rsm_take_status_signal();
  if (configure(&config, __func__) != RSM_OK ||
      rsm_rendezvous_by_default(&rendezvous, &config, __func__) != RSM_OK ||
      start(&rendezvous, &config, __func__) != RSM_OK)
    rsm_end_process(NULL, EXIT_FAILURE);
  rsm_return_status_signal();
}

int rocshmem_init_attr(unsigned int flags, rocshmem_init_attr_t *attr) {
  if (!attr || (flags != ROCSHMEM_INIT_WITH_UNIQUEID && flags != ROCSHMEM_INIT_WITH_MPI_COMM))
    return rsm_shmem_code(
        RSM_REFUSE(__func__,
                   "flags is %u and attr is %p. Give ROCSHMEM_INIT_WITH_UNIQUEID or "
                   "ROCSHMEM_INIT_WITH_MPI_COMM, and an attr.",
                   flags, (void *)attr));
  if (flags == ROCSHMEM_INIT_WITH_UNIQUEID && !rsm_default_world && attr->rank >= 0)
    rsm_log_set_pe(attr->rank, attr->nranks);
  struct rsm_config config;
  if (configure(&config, __func__) != RSM_OK)
    return ROCSHMEM_ERROR;
  struct rsm_unique_id id;
  memcpy(&id, &attr->uid, sizeof id);
  struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&id, attr->rank, attr->nranks);
  rsm_take_status_signal();
  rsm_status status = flags == ROCSHMEM_INIT_WITH_MPI_COMM
                          ? rsm_rendezvous_on_mpi(&rendezvous, attr->mpi_comm, &config, __func__)
                          : RSM_OK;
  if (status == RSM_OK)
    status = start(&rendezvous, &config, __func__);
  rsm_return_status_signal();
  return rsm_shmem_code(status);
}

int rocshmem_get_uniqueid(rocshmem_uniqueid_t *uid) {
  if (!uid)
    return rsm_shmem_code(RSM_REFUSE(__func__, "uid is null."));
  return rsm_shmem_code(rsm_make_id((char *)uid, __func__));
}

int rocshmem_set_attr_uniqueid_args(int rank, int nranks, rocshmem_uniqueid_t *uid,
                                    rocshmem_init_attr_t *attr) {
  if (!uid || !attr)
    return rsm_shmem_code(RSM_REFUSE(__func__, "%s is null.", uid ? "attr" : "uid"));
  *attr = (rocshmem_init_attr_t){rank, nranks, *uid, NULL};
  return ROCSHMEM_SUCCESS;
}

struct rsm_world *rsm_finalize(const char *call_name, bool keeps_memory) {
  if (rsm_default_world && rsm_has_left(rsm_default_world))
    return NULL;
  const struct rsm_call call = rsm_releasing(rsm_enter(rsm_new_call(NULL, call_name, false)));
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  const hipError_t error = hipDeviceSynchronize();
  rsm_device_check(&call, error, "waiting for this PE's kernels");
  rsm_device_leave(call.world, scope);
  rsm_yield_to_ending();
  if (nested_inits > 0) {
    const struct rsm_control_message message = {RSM_OP_INNER_FINALIZE, {nested_inits--}, 0};
    rsm_exchange(&call, rsm_world_team(call.world), message, NULL);
    return NULL;
  }
  if (!rsm_is_shut_down(error))
    rsm_report_stats(&call);
  rsm_set_units(&call, NULL);
  if (keeps_memory)
    rsm_world_disconnect(call.world, call_name);
  else
    rsm_world_close(call.world, call_name);
  rsm_default_world = NULL;
  return keeps_memory ? call.world : NULL;
}

void rocshmem_finalize(void) { rsm_finalize(__func__, false); }

void rocshmem_global_exit(int status) { rsm_global_exit(rsm_default_world, status); }
