/* What the tests see of the library's internals. The linker routes some calls through probes.c. */
#pragma once

#include <wholememory/wholememory.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All that has been asked of hipMalloc and the library's host allocator, less shared memory. */
extern size_t probe_scratch_bytes;

/* If set to n above 0, the nth import of a peer's pages from now on fails. */
extern int probe_imports_until_failure;

/* While set, the library cannot allocate memory that peers map. */
extern bool probe_memory_is_full;

size_t probe_network_bytes(wholememory_comm_t comm);
int probe_open_files(void);

/* Whether the process still holds that page's address. False on a GPU, whose driver may keep it. */
bool probe_is_reserved(void *page);

/* Counts this process's mappings of memory files. */
int probe_shared_mappings(void);

#ifdef __cplusplus
}
#endif
