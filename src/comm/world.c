#include "comm/world.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "coll/host/collectives.h"
#include "comm/exit.h"
#include "comm/resources.h"
#include "comm/symmetric_regions.h"
#include "comm/transports.h"
#include "diag/watchdog.h"
#include "ipc/ipc.h"
#include "world/peers.h"

static_assert(sizeof(struct rsm_unique_id) <= RSM_ID_BYTES, "the id must fit");

int rsm_make_id(char id[RSM_ID_BYTES], const char *call) {
  struct rsm_config config;
  struct rsm_unique_id meeting;
  if (rsm_config_read(&config, call) != 0 || rsm_unique_id_create(&config, &meeting, call) != 0)
    return ROCSHMEM_ERROR;
  memset(id, 0, RSM_ID_BYTES);
  memcpy(id, &meeting, sizeof meeting);
  return ROCSHMEM_SUCCESS;
}

static int choose_backend(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  char *base = job->memory.base;
  bool on_host = job->memory.file >= 0;
  const struct rsm_exposed_memory regions[] = {
      [RSM_AREAS_REGION] = {base, rsm_team_areas_bytes(job), on_host, true},
      [RSM_HEAP_REGION] = {base + job->peers[job->pe].heap_offset,
                           (size_t)job->config.heap_size.value, on_host, true},
      [RSM_CONTROL_REGION] = {job->control_areas[job->pe], rsm_control_bytes(job), true, true}};
  void *state = NULL;
  if (rsm_choose_backend(caller, regions, &state) != 0)
    return 1;
  const int backend = (int)(job->network ? job->backend : RSM_BACKEND_IPC);
  rsm_copy(caller, &job->on_device->backend, &backend, sizeof backend);
  rsm_copy(caller, (void *)&job->on_device->network_state, (const void *)&state, sizeof state);
  return 0;
}

static bool all_fine(const struct rsm_caller *caller, int collective, bool fine) {
  const struct rsm_team everyone = {.shape = {caller->job->pe, caller->job->n_pes, 0, 1},
                                    .slot = RSM_WORLD_SLOT};
  return rsm_all_fine(caller, &everyone, (struct rsm_control_message){.call = collective}, fine);
}

/* All let go of their peers' memory before any frees its own. */
static void disconnect(struct rsm_world *world, const struct rsm_caller *caller) {
  if (!rsm_is_exiting()) {
    rsm_drop_regions(&world->job);
    rsm_undo_mapping(&world->job, &world->memories);
  }
  rsm_watchdog_expect_departures(&world->job);
  all_fine(caller, RSM_CALL_FINALIZE, true);
}

static bool map_peers(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (!job->network)
    rsm_ipc_warn_of_unsafe_atomics(caller);
  world->control_areas =
      rsm_ipc_map_files(caller, world->control_file, rsm_control_bytes(job), job->control_areas);
  rsm_mark_unmapped_copies(job, job->control_areas, RSM_CONTROL_REGION);
  if (world->memories.undo) /* Device memory has been mapped already. */
    return true;
  all_fine(caller, RSM_CALL_INIT, true); /* Keeps one pass of files from running into the next. */
  struct rsm_shared_memory *all = rsm_allocate((size_t)job->n_pes, sizeof *all);
  for (int pe = 0; pe < job->n_pes; ++pe)
    all[pe] = job->peers[pe].memory;
  world->memories = rsm_ipc_map_memory(caller, all, job->memories);
  free(all);
  return world->memories.undo;
}

static int connect_all(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (rsm_ipc_map_device_heaps(caller, &world->memories) != 0 ||
      rsm_check_nodes(job, caller->name) != 0)
    return 1;
  rsm_warn_of_idle_devices(job, caller->name);
  rsm_watchdog_prepare(job);
  if (choose_backend(caller) != 0 || rsm_watchdog_start(job, caller->name) != 0)
    return 1;
  const char *loading = "load the library's kernels, which may have been built for another GPU";
  int status =
      !map_peers(world, caller) ||
      rsm_device_refuse(rsm_rma_open(&world->rma, job), caller->name, loading) ||
      rsm_device_refuse(rsm_load_collectives(job, &world->collectives), caller->name, loading);
  if (status == 0) {
    rsm_resources_publish(world, caller);
    rsm_teams_open(&world->teams, caller);
  }
  if (all_fine(caller, RSM_CALL_INIT, status == 0))
    return 0;
  disconnect(world, caller);
  return status != 0
             ? status
             : RSM_REFUSE(caller->name, "another PE could not start; its message says why.");
}

/* Frees whatever has been made so far. */
static void destroy(struct rsm_world *world) {
  struct rsm_job *job = &world->job;
  rsm_leave_network(job);
  rsm_watchdog_stop(job);
  if (rsm_is_exiting()) /* The GPU's runtime may be gone, and the rest goes with the process. */
    return;
  rsm_delist_world(world);
  rsm_close_network(job);
  rsm_links_close(&job->links);
  rsm_teams_close(&world->teams);
  rsm_rma_close(&world->rma);
  rsm_drop_regions(job);
  rsm_undo_mapping(job, &world->memories);
  rsm_undo_mapping(job, &world->control_areas);
  rsm_resources_close(world);
  free(job->registrations);
  free((void *)job->control_areas);
  free((void *)job->memories);
  free(job->leaders);
  free(job->peers);
  free(world);
}

struct rsm_world *rsm_world_open(const struct rsm_rendezvous *rendezvous,
                                 const struct rsm_config *config, const char *call) {
  struct rsm_world *world = rsm_allocate(1, sizeof *world);
  struct rsm_job *job = &world->job;
  world->control_file = -1;
  *job = (struct rsm_job){.pe = rendezvous->pe,
                          .n_pes = rendezvous->n_pes,
                          .config = *config,
                          .file_socket = -1,
                          .registrations_lock = PTHREAD_MUTEX_INITIALIZER};
  if (rsm_links_open(&job->links, rendezvous, config, call) != 0) {
    free(world);
    return NULL;
  }
  job->peers = rsm_allocate((size_t)job->n_pes, sizeof *job->peers);
  job->leaders = rsm_allocate((size_t)job->n_pes, sizeof *job->leaders);
  job->memories = (char **)rsm_allocate((size_t)job->n_pes, sizeof *job->memories);
  job->control_areas = (char **)rsm_allocate((size_t)job->n_pes, sizeof *job->control_areas);
  job->registrations = rsm_allocate(rsm_registration_slots(job), sizeof *job->registrations);
  const struct rsm_caller caller = {.job = job, .name = call};
  if (rsm_introduce(job, rsm_resources_open(world, &caller), call) == 0 &&
      connect_all(world, &caller) == 0) {
    rsm_enlist_world(world);
    return world;
  }
  destroy(world);
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return NULL;
}

void rsm_world_close(struct rsm_world *world, const char *call) {
  struct rsm_job *job = &world->job;
  const struct rsm_caller caller = {.job = job, .name = call, .only_releases = true};
  if (rsm_has_left(job))
    return;
  all_fine(&caller, RSM_CALL_FINALIZE, true);
  if (job->network) {
    struct rsm_traffic sent = job->network->count(&caller);
    rsm_log(RSM_INFO, call, "back end %s carried %" PRIu64 " commands and %" PRIu64 " bytes.",
            rsm_backend_name(job->backend), sent.commands, sent.bytes);
  }
  disconnect(world, &caller);
  destroy(world);
}

void rsm_world_leave(struct rsm_world *world) {
  if (world->job.is_inherited)
    return;
  rsm_take_leave(&world->job, 0);
  destroy(world);
}
