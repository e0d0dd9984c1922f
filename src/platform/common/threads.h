/* The library's threads on the host. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts a thread that leaves the process's signals to the program's own. With a null `thread` it
 * is detached. */
bool rsm_start_thread(pthread_t *thread, void *(*run)(void *), void *data, const char *name);

#ifdef __cplusplus
}
#endif
