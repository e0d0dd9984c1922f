/* The library's threads on the host. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts a thread, detached if `thread` is null, that leaves signals to the program's threads. */
bool rsm_start_thread(pthread_t *thread, void *(*run)(void *), void *data, const char *name);

#ifdef __cplusplus
}
#endif
