/* Finds the members of a shrink and of a split. */
#include "comm/members.h"

#include <stdlib.h>

#include "team/teams.h"
#include "world/failure.h"

rsm_status rsm_members_without(const struct rsm_call *call, const int *excluded, int count,
                               struct rsm_members *members) {
  const struct rsm_world *world = call->world;
  if (count < 0 || (count > 0 && !excluded))
    return RSM_REFUSE(call->name,
                      "the list of %d ranks to leave out is at %p. Give a list and its length.",
                      count, (const void *)excluded);
  uint8_t is_excluded[RSM_MAX_PES / 8] = {0};
  for (int i = 0; i < count; ++i) {
    if (excluded[i] < 0 || excluded[i] >= world->n_pes)
      return RSM_REFUSE(call->name, "rank %d cannot be left out: the ranks are 0 to %d.",
                        excluded[i], world->n_pes - 1);
    if (excluded[i] == world->pe)
      return RSM_REFUSE(call->name, "rank %d is the caller. Only the ranks that remain may call.",
                        world->pe);
    rsm_add_pe(is_excluded, excluded[i]);
  }
  *members = (struct rsm_members){.ranks = rsm_allocate((size_t)world->n_pes, sizeof(int))};
  for (int pe = 0; pe < world->n_pes; ++pe) {
    if (pe == world->pe)
      members->own = members->count;
    if (!rsm_has_pe(is_excluded, pe))
      members->ranks[members->count++] = pe;
  }
  return RSM_OK;
}

struct choice {
  int color, key, rank;
};

static int order_by_key(const void *first, const void *second) {
  const struct choice *one = first;
  const struct choice *other = second;
  return one->key != other->key ? (one->key > other->key) - (one->key < other->key)
                                : one->rank - other->rank;
}

rsm_status rsm_members_by_color(const struct rsm_call *call, int color, int key,
                                struct rsm_members *members) {
  const struct rsm_world *world = call->world;
  const struct choice own = {color, key, world->pe};
  const struct rsm_control_message message = {.operation = RSM_OP_SPLIT_COMMUNICATOR};
  struct choice *all = rsm_gather_records(call, rsm_world_team(world), message, &own, sizeof own);
  if (rsm_check_world(call) != RSM_OK) {
    free(all);
    return RSM_FAILED;
  }
  qsort(all, (size_t)world->n_pes, sizeof *all, order_by_key);
  *members = (struct rsm_members){.ranks = rsm_allocate((size_t)world->n_pes, sizeof(int))};
  for (int i = 0; i < world->n_pes && color != RSM_NO_COLOR; ++i) {
    if (all[i].rank == world->pe)
      members->own = members->count;
    if (all[i].color == color)
      members->ranks[members->count++] = all[i].rank;
  }
  free(all);
  return RSM_OK;
}
