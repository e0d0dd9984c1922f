#include "diag/stranded.h"

enum {
  STRIKES = 3,
  STUCK_MS = 10000,
  STALE_MS = 2500, /* A survey that is older says nothing of the present. */
};

static bool has_departed_member(const struct rsm_world *world, struct rsm_team_shape team) {
  for (int rank = 0; rank < team.size; ++rank)
    if (rsm_has_departed(world, rsm_world_pe(team, rank)))
      return true;
  return false;
}

static bool needs_departed_pe(struct rsm_world *world, struct rsm_problem awaited) {
  const int pe = (int)awaited.pe;
  switch (awaited.kind) {
  /* A member that has left either never came, or has seen all the others arrive. In that case the
   * awaited one is about to finish, unless it is paused. */
  case RSM_AWAITS_MEMBER:
    return rsm_has_departed(world, pe) ||
           (has_departed_member(world, rsm_awaited_team(awaited)) && !rsm_may_be_paused(world, pe));
  case RSM_AWAITS_NETWORK:
    return world->presence.network_awaits_departed_pe || (pe >= 0 && rsm_has_departed(world, pe));
  case RSM_AWAITS_FILE: return rsm_has_departed(world, pe);
  default: return false;
  }
}

/* Any PE might write a word or clear a lock. So such a wait is stranded only if every PE that
 * remains is stuck too, which the hub finds out for all. */
static bool are_all_others_stuck(struct rsm_world *world) {
  const int root = world->links.root;
  if (root != world->pe && !rsm_has_departed(world, root))
    return false;
  bool all = true;
  /* Those with no hub left to ask cannot count on the others. */
  for (int pe = 0; pe < world->n_pes && root == world->pe; ++pe)
    if (pe != root && !rsm_has_departed(world, pe))
      all &= !rsm_may_be_paused(world, pe) && world->presence.is_stuck[pe];
  return all;
}

static bool is_stale(const struct rsm_suspicion *suspicion) {
  return rsm_now_ms() - suspicion->surveyed_at > STALE_MS;
}

bool rsm_is_stuck(const struct rsm_suspicion *suspicion) {
  return suspicion->is_stuck && !is_stale(suspicion);
}

bool rsm_is_stranded(struct rsm_world *world, struct rsm_suspicion *suspicion,
                     struct rsm_stall_list list) {
  const int strikes = is_stale(suspicion) ? 0 : suspicion->strikes;
  bool stranded = false;
  bool stuck = false;
  for (size_t i = 0; i < list.count; ++i) {
    stranded |= needs_departed_pe(world, list.each[i].awaited);
    stuck |= list.each[i].waited_ms > STUCK_MS;
  }
  stranded |= stuck && are_all_others_stuck(world);
  *suspicion = (struct rsm_suspicion){rsm_now_ms(), stranded ? strikes + 1 : 0, stuck};
  return suspicion->strikes >= STRIKES;
}
