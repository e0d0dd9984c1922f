/* Leaving a job without the others, as every open world does when its process exits. */
#pragma once

#include "runtime/world.h"

/* Tells the others, and stops this PE's threads. A second call does nothing. */
void rsm_take_leave(struct rsm_job *job, int status);

/* True in an exit handler that runs after the library's own. The GPU's runtime may be gone too. */
static inline bool rsm_has_left(const struct rsm_job *job) { return !job->watchdog; }

void rsm_enlist_world(struct rsm_world *world);
void rsm_delist_world(const struct rsm_world *world);
