/* Leaving a job without the others, as every open world does when its process exits. */
#pragma once

#include "comm/communicator.h"

/* Tells the others, and stops this PE's threads. A second call does nothing. */
void rsm_take_leave(struct rsm_world *world, int status);

/* True in a forked child, and in an exit handler that runs after the process has left. */
static inline bool rsm_has_left(const struct rsm_world *world) {
  return world->is_inherited || !world->watchdog;
}

/* True from the library's exit handler on. The handlers and destructors that are older than the
 * first world come later, and the GPU runtime's own are among them. */
bool rsm_is_exiting(void);

/* Leaves every open world, if the process is exiting. */
void rsm_leave_at_exit(void);

void rsm_enlist_world(struct rsm_world *world);
void rsm_delist_world(const struct rsm_world *world);
