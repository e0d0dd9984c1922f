/* Leaving a job without the others, as every open world does when its process exits. */
#pragma once

#include "runtime/world.h"

/* Tells the others, and stops this PE's threads. A second call does nothing. */
void rsm_take_leave(struct rsm_job *job, int status);

void rsm_enlist_world(struct rsm_world *world);
void rsm_delist_world(const struct rsm_world *world);
