/* Small services of the operating system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "platform/common/threads.h"

/* Every allocation on the symmetric heap is a multiple of this many bytes. */
enum { RSM_HEAP_GRAIN = 128 };

int64_t rsm_now_us(void);
int64_t rsm_now_ms(void);

/* Zeroed host memory for bookkeeping. Running out ends the process, and so the job. */
__attribute__((returns_nonnull, malloc)) void *rsm_allocate(size_t count, size_t size);
/* Resizes `memory`, which may be NULL, to `count` items. Items that it adds are not zeroed. */
__attribute__((returns_nonnull)) void *rsm_reallocate(void *memory, size_t count, size_t size);

/* Open files. A PE of a job of `n_pes` should be allowed rsm_files_for() of them, and
 * rsm_allow_files() raises the soft limit that far if it can. A process that all PEs connect to
 * cannot do without rsm_has_files_for(). */
int rsm_files_for(int n_pes);
void rsm_allow_files(int n_pes);
bool rsm_has_files_for(int n_pes);

/* Equal for processes that can pass files to each other: host name, boot and network namespace. */
struct rsm_node_id {
  char name[64];
  char boot[40];
  uint64_t network;
};

struct rsm_node_id rsm_this_node(const char *name_override);
bool rsm_same_node(const struct rsm_node_id *one, const struct rsm_node_id *other);
