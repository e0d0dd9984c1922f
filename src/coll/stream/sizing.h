/* Chooses a stream collective's kernel and its grid. */
#pragma once

#include "coll/stream/kernels.h"
#include "team/control.h"

/* The task has passed its checks. This fills its fields about residency. */
struct rsm_collective_grid rsm_choose_grid(const struct rsm_world *world,
                                           const struct rsm_team *team,
                                           struct rsm_collective_task *task);

/* The grid that applies RMSNorm to the task's sum. */
struct rsm_collective_grid rsm_choose_norm_grid(const struct rsm_world *world,
                                                const struct rsm_collective_task *task);
