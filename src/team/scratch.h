/* The host's part in the teams' scratch (scratch_abi.h), and in the choice of their protocols. */
#pragma once

#include "team/control.h"
#include <rocshmem/detail/team/scratch_abi.h>

size_t rsm_full_slab_bytes(const struct rsm_world *world);

/* The bytes that the pool takes, behind the teams' areas. */
size_t rsm_scratch_pool_bytes(const struct rsm_world *world);

/* Tells the kernels where the pool is. */
void rsm_publish_scratch_pool(const struct rsm_call *call, char *start);

/* Gives the team's slab, if it has one, back to the pool. Its last call must have ended. */
void rsm_release_scratch(const struct rsm_call *call, const struct rsm_team *team);

/* Fills the team's `spans_devices` and `limits`, alike on all members. */
void rsm_set_protocol_limits(const struct rsm_world *world, struct rsm_team *team);
