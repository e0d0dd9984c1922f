/* Failing a whole job from any thread of any PE. That ends the processes, except those in which the
 * world is recoverable: there it stops the world's kernels and waits, and leaves a record. */
#pragma once

#include "base/ending.h"
#include "world/world.h"

/* Call this before reporting an error that a peer's death would explain. It gives the watchdog time
 * to fail the world with a message that names the dead PE. It keeps errno. */
void rsm_await_death_notice(const struct rsm_world *world);

/* Tells the kernels that wait for peers to stop. Their streams then end, so the program must by now
 * be unable to take the world for healthy. */
void rsm_end_kernels_waits(const struct rsm_world *world);

/* For a process that is about to end. It tells the kernels that wait for peers to stop, and gives
 * them a moment to do so. */
void rsm_stop_waiting_kernels(struct rsm_world *world);

/* Prints the message and fails the job. It returns only if the world is recoverable, and prints
 * nothing if that has failed already. */
RSM_PRINTF(4)
void rsm_raise_failure(struct rsm_world *world, rocshmem_failure_cause_t cause,
                       const char *call_name, const char *format, ...);

/* The same for a failure whose message is the errors that this thread has logged; see
 * rsm_take_errors. `pe` is as in rocshmem_failure_t. The other PEs are told if `is_own`. */
void rsm_fail_job(struct rsm_world *world, rocshmem_failure_cause_t cause, int pe, bool is_own);

/* Fails if the world has, and then logs why as an error of the call. */
rsm_status rsm_check_world(const struct rsm_call *call);

/* Ends the process with `status`, after it has stopped the kernels that wait. It does not tell the
 * other PEs. `world` may be null. */
__attribute__((noreturn)) void rsm_end_process(struct rsm_world *world, int status);

/* Ends every PE's process with `status`, whether or not its world is recoverable. */
__attribute__((noreturn)) void rsm_global_exit(struct rsm_world *world, int status);
