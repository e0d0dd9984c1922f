/* Ending the process, which several threads may try at the same time. */
#pragma once

#include "base/log.h"

/* True for the one thread that gets to end the process, however often it asks. */
bool rsm_claim_ending(void);

/* Blocks for ever if another thread is ending the process, so that the caller cannot exit first
 * with a different status. */
void rsm_yield_to_ending(void);

/* Flushes the standard streams, but gives up after a second. */
void rsm_flush_output(void);

/* Prints the message and exits. Where there is a world, use rsm_fail, which tells the other PEs. */
__attribute__((noreturn)) RSM_PRINTF(2) void rsm_fatal(const char *call_name, const char *format,
                                                       ...);
