/* SIGUSR1 asks for every PE's waits. The library takes it only while a world is opening or open,
 * and only if the program has left it at its default. */
#pragma once

/* Calls come in pairs, which may nest: one around each init, and one for each watchdog. */
void rsm_take_status_signal(void);
void rsm_return_status_signal(void);

/* How often it has come. */
unsigned rsm_status_signals(void);
