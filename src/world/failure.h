/* Ending a whole job from any thread of any PE. */
#pragma once

#include "world/job.h"

/* True for the one thread that gets to end the process. */
bool rsm_claim_ending(void);

/* Never returns if a thread is ending the process, lest the program exit with another status. */
void rsm_yield_to_ending(void);

/* For an error that a peer's death would explain. It gives the watchdog time to end the process
 * with that PE's number, and keeps errno. */
void rsm_await_news_of_death(void);

void rsm_stop_waiting_kernels(struct rsm_job *job);

/* For the thread that has the claim: stops waiting kernels, and exits. */
__attribute__((noreturn)) void rsm_end_process(struct rsm_job *job, int status);

/* Ends this PE, and the rest of `job` if any. `kind` is RSM_NOTICE_FAILED or RSM_NOTICE_EXIT. */
__attribute__((noreturn)) void rsm_end_job(struct rsm_job *job, int kind, int status);
