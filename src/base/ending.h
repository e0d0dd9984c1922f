/* Ending the process, which several threads may try at the same time. */
#pragma once

#include "base/log.h"
#include <stdbool.h>

/* True for the one thread that gets to end the process, however often it asks. */
bool rsm_claim_ending(void);

/* Never returns if a thread is ending the process, lest the program exit with another status. */
void rsm_yield_to_ending(void);

/* Flushes the standard streams, but gives up after a second. */
void rsm_flush_output(void);

/* Prints the message and exits. For where there is no world whose other PEs must be told. */
__attribute__((noreturn)) RSM_PRINTF(2) void rsm_fatal(const char *call_name, const char *format,
                                                       ...);
