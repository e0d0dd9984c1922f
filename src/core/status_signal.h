/* SIGUSR1 asks for every PE's waits. The library takes it only while a world is open, and only if
 * the program has left it at its default. */
#pragma once

/* Each world calls these in turn. */
void rsm_take_status_signal(void);
void rsm_return_status_signal(void);

/* How often it has come. */
unsigned rsm_status_signals(void);
