/* The entry points with which a program outlives a failure of its job. */
#include <rocshmem/rocshmem_host.h>
#include <stdlib.h>
#include <string.h>

#include "api/shmem/default_world.h"
#include "comm/members.h"
#include "world/peers.h"

struct rsm_world_options rsm_default_options = {.serves_program_kernels = true};

/* The meeting point is held from one job to the next, because the survivors finalize before they
 * meet there. */
static rsm_status set_failure_mode(rocshmem_failure_mode_t mode, const char *call_name) {
  if (mode != ROCSHMEM_FAILURE_ENDS_JOB && mode != ROCSHMEM_FAILURE_IS_RETURNED)
    return RSM_REFUSE(
        call_name, "the mode is %d. Use ROCSHMEM_FAILURE_ENDS_JOB or ROCSHMEM_FAILURE_IS_RETURNED.",
        (int)mode);
  if (rsm_default_world)
    return RSM_REFUSE(call_name, "a job is running. Set the mode before init.");
  struct rsm_world_options options = {.is_recoverable = mode == ROCSHMEM_FAILURE_IS_RETURNED,
                                      .serves_program_kernels = true};
  if (options.is_recoverable) {
    struct rsm_config config;
    RSM_TRY(rsm_config_read(&config, call_name));
    RSM_TRY(rsm_hold_meeting_point(&config, &options.meeting_point, call_name));
  }
  if (rsm_default_options.is_recoverable)
    rsm_drop_meeting_point();
  rsm_default_options = options;
  return RSM_OK;
}

int rocshmem_set_failure_mode(rocshmem_failure_mode_t mode) {
  return rsm_shmem_code(set_failure_mode(mode, __func__));
}

int rocshmem_query_failure(rocshmem_failure_t *failure) {
  const struct rsm_world *world = RSM_ENTER(true).world;
  const bool has_failed = rsm_has_failed(world);
  if (failure)
    *failure = has_failed ? world->failure : (rocshmem_failure_t){.pe = -1};
  return has_failed ? ROCSHMEM_ERROR : ROCSHMEM_SUCCESS;
}

static rsm_status describe_survivors(const struct rsm_world *world,
                                     const struct rsm_members *survivors,
                                     rocshmem_init_attr_t *attr, const char *call_name) {
  for (int rank = 0; rank < survivors->count; ++rank)
    if (!world->peers[survivors->ranks[rank]].is_recoverable)
      return RSM_REFUSE(call_name,
                        "PE %d did not call rocshmem_set_failure_mode before init, as every "
                        "survivor must.",
                        survivors->ranks[rank]);
  const struct rsm_unique_id id = rsm_id_of_members(world, survivors->ranks, survivors->count);
  *attr = (rocshmem_init_attr_t){.rank = survivors->own, .nranks = survivors->count};
  memcpy(&attr->uid, &id, sizeof id);
  return RSM_OK;
}

int rocshmem_set_attr_survivors(const int *lost, int count, rocshmem_init_attr_t *attr) {
  const struct rsm_call call = RSM_ENTER(true);
  if (!attr)
    return rsm_shmem_code(RSM_REFUSE(__func__, "attr is null."));
  struct rsm_members survivors;
  if (rsm_members_without(&call, lost, count, &survivors) != RSM_OK)
    return ROCSHMEM_ERROR;
  const rsm_status status = describe_survivors(call.world, &survivors, attr, __func__);
  free(survivors.ranks);
  return rsm_shmem_code(status);
}
