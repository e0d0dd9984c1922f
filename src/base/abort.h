/* Lets one thread abort another's start-up, which has no world yet that could fail. */
#pragma once

#include <stdbool.h>

/* From now on, this thread's waits for other PEs end soon after `is_aborted(data)` turns true, and
 * it prints no RSM_ERROR. A null function ends that. */
void rsm_watch_for_abort(bool (*is_aborted)(const void *data), const void *data);

bool rsm_is_aborted(void);
