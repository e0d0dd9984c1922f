/* Chooses which ranks of a world make a new one, and in what order. */
#pragma once

#include "world/world.h"

struct rsm_members {
  int *ranks; /* in the old world, by new rank; the caller frees it */
  int count;
  int own; /* the caller's new rank */
};

/* Local. Takes every rank but the excluded ones, which may repeat but must not include the caller.
 */
rsm_status rsm_members_without(const struct rsm_call *call, const int *excluded, int count,
                               struct rsm_members *members);

enum { RSM_NO_COLOR = -1 };

/* Collective. Takes the ranks that give the caller's color, in the order of their keys and then of
 * their ranks. RSM_NO_COLOR gives none. It fails only if the world does. */
rsm_status rsm_members_by_color(const struct rsm_call *call, int color, int key,
                                struct rsm_members *members);
