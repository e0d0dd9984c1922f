/* Leaves a job without waiting for the other PEs, as every open world does when its process exits.
 */
#pragma once

#include "comm/worlds.h"

/* Tells the other PEs, and stops this PE's threads. A `status` other than 0 ends the whole job. A
 * second call does nothing. */
void rsm_leave_job(struct rsm_world *world, int status);

/* True in a forked child, and in an exit handler that runs after the process has left. */
static inline bool rsm_has_left(const struct rsm_world *world) {
  return world->is_inherited || !world->watchdog;
}

/* True once the library's exit handler has started. Handlers and destructors that were registered
 * before the first world opened run after it. The GPU runtime's own are among those. */
bool rsm_is_exiting(void);

/* Leaves every open world, if the process is exiting. */
void rsm_leave_at_exit(void);

/* These keep the list of the worlds that must be left at exit. */
void rsm_add_open_world(struct rsm_world *world);
void rsm_remove_open_world(const struct rsm_world *world);
