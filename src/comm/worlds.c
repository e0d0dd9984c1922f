/* The steps that start and end a world, in their order. */
#include "comm/worlds.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "bootstrap/rendezvous.h"
#include "comm/exit.h"
#include "comm/symmetric_regions.h"
#include "comm/transports.h"
#include "diag/watchdog.h"
#include "ipc/ipc.h"
#include "rma/timelines.h"
#include "world/failure.h"
#include "world/peers.h"

static_assert(sizeof(struct rsm_unique_id) <= RSM_ID_BYTES, "the id must fit");

rsm_status rsm_make_id(char id[RSM_ID_BYTES], const char *call_name) {
  struct rsm_config config;
  struct rsm_unique_id unique_id;
  RSM_TRY(rsm_config_read(&config, call_name));
  RSM_TRY(rsm_unique_id_create(&config, &unique_id, call_name));
  memset(id, 0, RSM_ID_BYTES);
  memcpy(id, &unique_id, sizeof unique_id);
  return RSM_OK;
}

/* An exchange among all PEs that works before the world team exists. */
static bool all_fine(const struct rsm_call *call, int operation, bool fine) {
  const struct rsm_team everyone = {.pes = {call->world->pe, call->world->n_pes, 0, 1},
                                    .slot = RSM_WORLD_SLOT};
  return rsm_all_fine(call, &everyone, (struct rsm_control_message){.operation = operation}, fine);
}

/* Every PE unmaps its peers' memory before any PE frees its own. */
static void disconnect(const struct rsm_call *call, bool keeps_memory) {
  struct rsm_world *world = call->world;
  if (!rsm_is_exiting() && !keeps_memory) {
    rsm_drop_regions(world);
    rsm_undo_mapping(world, &world->memory_mapping);
  }
  rsm_watchdog_expect_departures(world);
  all_fine(call, RSM_OP_FINALIZE, true);
}

static rsm_status map_peers(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  if (!world->network)
    rsm_ipc_warn_of_unsafe_atomics(call);
  world->control_mapping =
      rsm_ipc_map_files(call, world->control_file, rsm_control_bytes(world), world->control_areas);
  rsm_mark_unmapped_copies(world, world->control_areas, RSM_CONTROL_REGION);
  if (rsm_has_failed(world))
    return RSM_FAILED;
  if (world->memory_mapping.undo) /* Device memory has been mapped already. */
    return RSM_OK;
  /* No PE may send its heap's file while a peer still expects the files of the control areas. */
  if (!all_fine(call, RSM_OP_INIT, true))
    return RSM_FAILED;
  struct rsm_shared_memory *all = rsm_allocate((size_t)world->n_pes, sizeof *all);
  for (int pe = 0; pe < world->n_pes; ++pe)
    all[pe] = world->peers[pe].memory;
  const rsm_status status = rsm_ipc_map_memory(call, all, world->memories, &world->memory_mapping);
  free(all);
  return status;
}

static rsm_status prepare_calls(const struct rsm_call *call) {
  RSM_TRY(map_peers(call));
  RSM_TRY(rsm_rma_open(call));
  RSM_TRY(rsm_load_collectives(call));
  rsm_resources_publish(call);
  rsm_teams_open(call);
  return RSM_OK;
}

static rsm_status connect_all(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  RSM_TRY(rsm_ipc_map_device_heaps(call, &world->memory_mapping));
  RSM_TRY(rsm_check_nodes(world, call->name));
  rsm_warn_of_idle_devices(world, call->name);
  rsm_watchdog_prepare(world);
  RSM_TRY(rsm_choose_backend(call));
  rsm_tree_close(&world->links);
  RSM_TRY(rsm_watchdog_start(world, call->name));
  const rsm_status status = prepare_calls(call);
  /* After a failure in this exchange, other PEs may have the world already. They need this one to
   * have it too, if they are to shrink it. */
  if (all_fine(call, RSM_OP_INIT, status == RSM_OK) || (status == RSM_OK && rsm_has_failed(world)))
    return RSM_OK;
  disconnect(call, false);
  RSM_TRY(rsm_check_world(call));
  RSM_TRY(status);
  return RSM_REFUSE(call->name, "another PE could not start; its message says why.");
}

/* Frees whatever has been created so far. */
static void destroy(struct rsm_world *world) {
  rsm_leave_network(world);
  rsm_watchdog_stop(world);
  if (rsm_is_exiting()) /* The GPU's runtime may be gone, and the rest goes with the process. */
    return;
  const struct rsm_device_scope scope = rsm_device_enter(world);
  rsm_remove_open_world(world);
  rsm_close_network(world);
  rsm_links_close(&world->links);
  rsm_teams_close(world->teams);
  rsm_rma_close(world->rma);
  rsm_drop_regions(world);
  rsm_undo_mapping(world, &world->memory_mapping);
  rsm_undo_mapping(world, &world->control_mapping);
  rsm_resources_close(world);
  rsm_device_leave(world, scope);
  free(world->registrations);
  free((void *)world->control_areas);
  free((void *)world->memories);
  free(world->leaders);
  free(world->peers);
  free(world->collectives);
  free(world->teams);
  free(world->rma);
  free(world->allocator);
  free(world);
}

rsm_status rsm_world_open(struct rsm_world **opened, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, struct rsm_world_options options,
                          const char *call_name) {
  struct rsm_world *world = rsm_allocate(1, sizeof *world);
  *world = (struct rsm_world){.control_file = -1,
                              .pe = rendezvous->pe,
                              .n_pes = rendezvous->n_pes,
                              .config = *config,
                              .is_recoverable = options.is_recoverable,
                              .serves_program_kernels = options.serves_program_kernels,
                              .file_socket = -1,
                              .registrations_lock = PTHREAD_MUTEX_INITIALIZER};
  if (rsm_links_open(&world->links, rendezvous, config, call_name) != RSM_OK) {
    free(world);
    return RSM_FAILED;
  }
  world->allocator = rsm_allocate(1, sizeof *world->allocator);
  world->rma = rsm_allocate(1, sizeof *world->rma);
  world->teams = rsm_allocate(1, sizeof *world->teams);
  world->collectives = rsm_allocate(1, sizeof *world->collectives);
  world->peers = rsm_allocate((size_t)world->n_pes, sizeof *world->peers);
  world->peers[world->pe].meeting_point = options.meeting_point;
  world->leaders = rsm_allocate((size_t)world->n_pes, sizeof *world->leaders);
  world->memories = (char **)rsm_allocate((size_t)world->n_pes, sizeof *world->memories);
  world->control_areas = (char **)rsm_allocate((size_t)world->n_pes, sizeof *world->control_areas);
  world->registrations = rsm_allocate(rsm_registration_slots(world), sizeof *world->registrations);
  const struct rsm_call call = {.world = world, .name = call_name};
  if (rsm_exchange_peer_records(world, rsm_resources_open(&call), call_name) == RSM_OK &&
      connect_all(&call) == RSM_OK) {
    rsm_add_open_world(world);
    *opened = world;
    return RSM_OK;
  }
  destroy(world);
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return RSM_FAILED;
}

/* After a failure no exchange shows that the world's memory is out of use. */
static void settle_after_failure(struct rsm_world *world) {
  if (!rsm_has_failed(world) || rsm_is_exiting())
    return;
  rsm_await_stopped_kernels(world);
  rsm_leave_network(world);
  const struct rsm_device_scope scope = rsm_device_enter(world);
  (void)rsm_return_residency_slots(world->on_device, world->stream);
  (void)hipStreamSynchronize(world->stream);
  rsm_device_leave(world, scope);
}

static void end_job(struct rsm_world *world, bool keeps_memory, const char *call_name) {
  const struct rsm_call call = {.world = world, .name = call_name, .only_releases = true};
  all_fine(&call, RSM_OP_FINALIZE, true);
  settle_after_failure(world);
  if (world->network) {
    struct rsm_traffic sent = world->network->count(&call);
    rsm_log(RSM_INFO, call_name, "back end %s carried %" PRIu64 " commands and %" PRIu64 " bytes.",
            rsm_backend_name(world->backend), sent.commands, sent.bytes);
  }
  disconnect(&call, keeps_memory);
}

void rsm_world_disconnect(struct rsm_world *world, const char *call_name) {
  end_job(world, true, call_name);
  rsm_leave_network(world);
  rsm_watchdog_stop(world);
}

void rsm_world_release(struct rsm_world *world) {
  if (!world->is_inherited)
    destroy(world);
}

void rsm_world_close(struct rsm_world *world, const char *call_name) {
  if (rsm_has_left(world))
    return;
  end_job(world, false, call_name);
  destroy(world);
}

void rsm_world_leave(struct rsm_world *world) {
  if (world->is_inherited)
    return;
  settle_after_failure(world);
  rsm_leave_job(world, 0);
  destroy(world);
}
