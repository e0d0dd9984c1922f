/* What the library asks of the operating system: the clock, host memory, file limits, the node's
 * identity and SIGUSR1. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "platform/common/threads.h"

/* rsm_now_us in milliseconds. */
int64_t rsm_now_ms(void);

/* Gives zeroed host memory. If none is left, these two end the process, and so the job. */
__attribute__((returns_nonnull, malloc)) void *rsm_allocate(size_t count, size_t size);
/* Resizes `memory`, which may be NULL, to `count` items. Items that it adds are not zeroed. */
__attribute__((returns_nonnull)) void *rsm_reallocate(void *memory, size_t count, size_t size);

/* How many open files a PE should be allowed in a job of `n_pes`. */
int rsm_files_for(int n_pes);
/* Raises the soft limit to that number, or as near as the hard limit allows. */
void rsm_allow_files(int n_pes);
/* Whether this process may hold a connection to each of `n_pes` PEs. */
bool rsm_has_files_for(int n_pes);

/* Identifies a node. Processes with equal ids can pass file descriptors to each other. */
struct rsm_node_id {
  char name[64];    /* from gethostname, or ROCSHMEM_BOOTSTRAP_HOSTID */
  char boot[40];    /* Linux's boot id */
  uint64_t network; /* the inode of the network namespace */
};

struct rsm_node_id rsm_this_node(const char *name_override);
bool rsm_same_node(const struct rsm_node_id *one, const struct rsm_node_id *other);

/* SIGUSR1 asks every PE to list its waits. The library handles it only while a world is opening or
 * open, and only if the program has left it at its default action. Calls of these two come in
 * pairs, which may nest: there is a pair around each init, and a pair for each watchdog. */
void rsm_take_status_signal(void);
void rsm_return_status_signal(void);

/* How many times SIGUSR1 has arrived. */
unsigned rsm_status_signals(void);
