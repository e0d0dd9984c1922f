/* Decides whether a wait is stranded: it cannot end, because a PE that it needs has left. */
#pragma once

#include "diag/stalls.h"

/* What the surveys of this PE's waits have shown so far. */
struct rsm_suspicion {
  int64_t surveyed_at;
  int strikes;   /* the surveys in a row that have found such a wait */
  bool is_stuck; /* in the last one */
};

/* Judges the waits that a survey has found. True once several surveys agree, since a single one may
 * come just as a paused PE goes on. */
bool rsm_is_stranded(struct rsm_world *world, struct rsm_suspicion *suspicion,
                     struct rsm_stall_list list);

/* Whether this PE has been in a wait for so long that it is not expected to end another's. */
bool rsm_is_stuck(const struct rsm_suspicion *suspicion);
