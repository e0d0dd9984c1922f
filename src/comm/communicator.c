/* Opens, splits, cancels and frees communicators. */
#include "comm/communicator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bootstrap/rendezvous.h"
#include "comm/conversion_kernel.h"
#include "comm/messages.h"
#include "team/stream_order.h"
#include "world/failure.h"
#include "world/peers.h"

rsm_status rsm_check_rank(int rank, int size, const char *call_name) {
  if (size >= 1 && size <= RSM_MAX_PES && rank >= 0 && rank < size)
    return RSM_OK;
  return RSM_REFUSE(
      call_name,
      "rank %d of %d is not valid: a communicator has 1 to %d ranks, which count from 0.", rank,
      size, RSM_MAX_PES);
}

static void override_setting(struct rsm_setting *setting, int64_t value) {
  *setting = (struct rsm_setting){.value = value};
  snprintf(setting->text, sizeof setting->text, "%lld", (long long)value);
}

static rsm_status configure(const struct rsm_comm *comm, struct rsm_config *config,
                            const char *call_name) {
  const struct rsm_comm_options *options = &comm->options;
  RSM_TRY(rsm_config_read(config, call_name));
  override_setting(&config->heap_size,
                   (int64_t)(options->heap_bytes ? options->heap_bytes
                                                 : comm->mailboxes.bytes + RSM_STAGING_BYTES));
  if (options->scratch_bytes >= 0) {
    override_setting(&config->team_scratch, options->scratch_bytes);
    config->team_scratch.variable = options->scratch_variable;
  }
  if (options->most_workgroups > 0)
    override_setting(&config->collective_cus, options->most_workgroups);
  override_setting(&config->max_teams, 0);
  override_setting(&config->max_regions, options->regions);
  /* A private world is not inspected: its heap has no allocations, and its calls are not the
   * program's. */
  override_setting(&config->check, 0);
  override_setting(&config->stats, 0);
  return RSM_OK;
}

/* The world has loaded kernels from the same file, so these cannot fail alone. */
static void load_kernels(const struct rsm_world *world) {
  unsigned unused = 0; /* A conversion never waits, and so needs no reservation. */
  (void)rsm_load_kernel(world, rsm_conversion_kernel(), RSM_STREAM_THREADS, &unused);
  (void)rsm_load_kernel(world, rsm_message_kernel(), RSM_MULTINODE_THREADS,
                        &world->collectives->most_workgroups);
}

static void drop_meeting_point(const struct rsm_comm *comm) {
  if (comm->options.can_split)
    rsm_drop_meeting_point();
}

static rsm_status open_with_id(struct rsm_comm *comm, const struct rsm_unique_id *id, int rank,
                               int size, struct rsm_comm_options options, const char *call_name) {
  *comm = (struct rsm_comm){NULL, options, rsm_plan_mailboxes(size), PTHREAD_MUTEX_INITIALIZER};
  /* Messages name the process by its PE in the default world, or else by its first communicator. */
  if (!rsm_log_has_pe())
    rsm_log_set_pe(rank, size);
  struct rsm_config config;
  struct rsm_world_options world_options = {.is_recoverable = options.is_recoverable};
  RSM_TRY(configure(comm, &config, call_name));
  if (options.can_split)
    RSM_TRY(rsm_hold_meeting_point(&config, &world_options.meeting_point, call_name));
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(id, rank, size);
  rsm_take_status_signal();
  const rsm_status status =
      rsm_world_open(&comm->world, &rendezvous, &config, world_options, call_name);
  rsm_return_status_signal();
  if (status != RSM_OK)
    drop_meeting_point(comm);
  else if (options.heap_bytes == 0)
    load_kernels(comm->world);
  return status;
}

rsm_status rsm_comm_open(struct rsm_comm *comm, const char id[RSM_ID_BYTES], int rank, int size,
                         struct rsm_comm_options options, const char *call_name) {
  RSM_TRY(rsm_check_rank(rank, size, call_name));
  struct rsm_unique_id unique_id;
  memcpy(&unique_id, id, sizeof unique_id);
  return open_with_id(comm, &unique_id, rank, size, options, call_name);
}

rsm_status rsm_comm_open_part(struct rsm_comm *comm, const struct rsm_comm *parent,
                              const struct rsm_members *members, struct rsm_comm_options options,
                              const char *call_name) {
  const struct rsm_unique_id id = rsm_id_of_members(parent->world, members->ranks, members->count);
  const struct rsm_device_scope scope = rsm_device_enter(parent->world);
  const rsm_status status =
      open_with_id(comm, &id, members->own, members->count, options, call_name);
  rsm_device_leave(parent->world, scope);
  return status;
}

rsm_status rsm_comm_split(struct rsm_comm *comm, const struct rsm_comm *parent, int color, int key,
                          struct rsm_comm_options options, const char *call_name) {
  const struct rsm_call call = rsm_comm_call(parent, call_name);
  struct rsm_members members;
  comm->world = NULL;
  RSM_TRY(rsm_members_by_color(&call, color, key, &members));
  const rsm_status status =
      members.count == 0 ? RSM_OK : rsm_comm_open_part(comm, parent, &members, options, call_name);
  free(members.ranks);
  return status;
}

bool rsm_comm_is_idle(const struct rsm_comm *comm, const char *call_name) {
  const struct rsm_call call = rsm_releasing(rsm_comm_call(comm, call_name));
  return rsm_order_is_idle(&call, rsm_world_team(comm->world)->order) &&
         !rsm_has_failed(comm->world);
}

void rsm_comm_cancel(const struct rsm_comm *comm, const char *call_name) {
  rsm_raise_failure(comm->world, ROCSHMEM_FAILURE_ABORTED, call_name,
                    "PE %d has stopped the communicator's calls.", comm->world->pe);
}

void rsm_comm_close(struct rsm_comm *comm, const char *call_name) {
  rsm_world_close(comm->world, call_name);
  drop_meeting_point(comm);
}

void rsm_comm_leave(struct rsm_comm *comm) {
  if (comm->world->is_inherited)
    return;
  rsm_world_leave(comm->world);
  drop_meeting_point(comm);
}
