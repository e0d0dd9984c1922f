/* Ending a whole job from any thread of any PE. */
#pragma once

#include "base/ending.h"
#include "world/world.h"

/* Call this before reporting an error that a peer's death would explain. It gives the watchdog time
 * to end the process with a message that names the dead PE. It keeps errno. */
void rsm_await_death_notice(void);

/* Tells the kernels that wait for peers to stop, and gives them a moment to do so. */
void rsm_stop_waiting_kernels(struct rsm_world *world);

enum rsm_failure {
  RSM_OWN_FAILURE,   /* This PE has printed an error. */
  RSM_GLOBAL_EXIT,   /* This PE has called rocshmem_global_exit. */
  RSM_ENDED_BY_PEER, /* Another PE has done either, or has died. */
};

/* The one way in which a world ends other than by being closed or left: every fatal error, from the
 * host, a kernel or a peer, comes here. (rsm_fatal is for a process with no world, or no memory
 * left.) It tells the other PEs, stops the kernels that wait, and exits with `status`. `world` may
 * be null. */
__attribute__((noreturn)) void rsm_fail_world(struct rsm_world *world, enum rsm_failure cause,
                                              int status);
