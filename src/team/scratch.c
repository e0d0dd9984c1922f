/* Sizes the pool of scratch, and sets the cross-overs between a team's protocols. */
#include "team/scratch.h"

#include <string.h>

#include "world/device.h"

/* Rounded so that the parts of a small slab are aligned too. */
size_t rsm_full_slab_bytes(const struct rsm_world *world) {
  const size_t unit = (size_t)RSM_SMALL_SLABS * 64 * RSM_SCRATCH_GRAIN;
  return ((size_t)world->config.team_scratch.value + unit - 1) / unit * unit;
}

static unsigned count_slabs(const struct rsm_world *world) {
  const int64_t teams = world->config.max_teams.value;
  if (world->config.team_scratch.value == 0)
    return 0;
  /* A communicator's world has no team but the whole. Another also has the shared team. */
  return teams == 0                                ? 1
         : teams + RSM_FIRST_USER_SLOT < RSM_SLABS ? (unsigned)teams + RSM_FIRST_USER_SLOT
                                                   : RSM_SLABS;
}

size_t rsm_scratch_pool_bytes(const struct rsm_world *world) {
  return rsm_slab_offset(rsm_full_slab_bytes(world), count_slabs(world));
}

void rsm_publish_scratch_pool(const struct rsm_call *call, char *start) {
  const struct rsm_world *world = call->world;
  struct rsm_scratch_pool pool = {.full_slab_bytes = (uint32_t)rsm_full_slab_bytes(world),
                                  .slabs = count_slabs(world)};
  pool.start = start;
  rsm_copy(call, &world->on_device->scratch, &pool, sizeof pool);
}

void rsm_release_scratch(const struct rsm_call *call, const struct rsm_team *team) {
  uint32_t *on_device = call->world->on_device->scratch.owners;
  uint32_t owners[RSM_SLABS];
  const uint32_t nobody = 0;
  rsm_copy(call, owners, on_device, sizeof owners);
  for (int slab = 0; slab < RSM_SLABS; ++slab)
    if (owners[slab] == (uint32_t)team->record + 1)
      rsm_copy(call, &on_device[slab], &nobody, sizeof nobody);
}

/* In the order of ROCSHMEM_LARGE_PROTOCOL's values. */
enum { AUTOMATIC, DIRECT, PIPELINED };

void rsm_set_protocol_limits(const struct rsm_world *world, struct rsm_team *team) {
  const struct rsm_config *config = &world->config;
  const int members = team->pes.size;
  team->spans_devices = false;
  for (int rank = 1; rank < members; ++rank)
    team->spans_devices |= strcmp(world->peers[rsm_world_pe(team->pes, rank)].device,
                                  world->peers[team->pes.start].device) != 0;
  /* Between two members a second shot saves no traffic, and a one-shot call goes twice as far. */
  const int ll_bytes = members <= 2 ? 2 * RSM_TWO_SHOT_MAX_BYTES : RSM_TWO_SHOT_MAX_BYTES;
  const int received = team->spans_devices ? RSM_ONE_SHOT_LINK_BYTES : RSM_ONE_SHOT_BYTES;
  const int one_shot_bytes = members <= 2 ? INT_MAX : received / (members - 1);
  team->limits = (struct rsm_protocol_limits){
      (uint32_t)(config->one_shot_limit.value ? config->one_shot_limit.value : one_shot_bytes),
      (uint32_t)(config->ll_limit.value ? config->ll_limit.value : ll_bytes),
      config->large_protocol.value == AUTOMATIC ? team->spans_devices
                                                : config->large_protocol.value == PIPELINED};
}
