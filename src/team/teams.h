/* A world's teams. On each member a team takes a slot, which is its area (team_abi.h) and its
 * channel (control.h), and a record in the kernels' table. Each member picks a free slot of its
 * own, so a split waits only for the new members. */
#pragma once

#include <rocshmem/rocshmem_types.h>

#include "team/control.h"

struct rsm_teams {
  pthread_mutex_t lock; /* It is never held while waiting for another PE. */
  pthread_mutex_t active_set_lock;
  struct rsm_team *slots;
  struct rsm_order *orders; /* by slot */
  int count;                /* of slots */
  /* Records are taken in rotation, and outnumber the slots. So a destroyed team's handle and
   * contexts stay invalid for a long time, even when its slot serves another team. */
  int next_record;
  uint16_t slot_of_record[RSM_TEAM_RECORDS]; /* 0 for a free record, and for the world team's */
};

/* The bytes that the teams' areas and scratch take at the start of each PE's memory. */
size_t rsm_team_memory_bytes(const struct rsm_world *world);

/* Makes the world team and the shared team. */
void rsm_teams_open(const struct rsm_call *call);
void rsm_teams_close(struct rsm_teams *teams);

/* These two give a team of size 0 if there is no such team. */
const struct rsm_team *rsm_team_of_record(const struct rsm_teams *teams, size_t record);

static inline const struct rsm_team *rsm_find_team(const struct rsm_teams *teams,
                                                   const uint64_t *handle) {
  return rsm_team_of_record(teams, rsm_team_record(handle));
}

/* Rejects a handle that names no live team. */
rsm_status rsm_check_live_team(const struct rsm_call *call, rocshmem_team_t handle);

/* Gives these PEs as a team that needs no slot. The caller holds active_set_lock to use it. */
struct rsm_team rsm_active_set(const struct rsm_world *world, int start, int stride, int size);

/* Fills the team's `nodes`, and its `node_table`, which the caller frees. */
void rsm_group_by_node(const struct rsm_world *world, struct rsm_team *team);

rsm_status rsm_split_strided(const struct rsm_call *call, rocshmem_team_t parent, int start,
                             int stride, int size, rocshmem_team_t *team);
rsm_status rsm_split_2d(const struct rsm_call *call, rocshmem_team_t parent, int width,
                        rocshmem_team_t *row, rocshmem_team_t *column);
void rsm_destroy_team(const struct rsm_call *call, rocshmem_team_t team);

static inline const struct rsm_team *rsm_world_team(const struct rsm_world *world) {
  return &world->teams->slots[RSM_WORLD_SLOT];
}
