/* Device memory on the host: anonymous files, and the ranges that they are mapped into. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Gives an anonymous file of that size, or -1. */
int rsm_cpu_make_memory_file(size_t bytes);
/* Duplicates a descriptor to a high number, so that the program keeps the low ones. Gives -1 on
 * failure. */
int rsm_cpu_keep_file(int file);

/* Reserves addresses with no access, or gives null. `alignment` is 0 or a power of two. */
void *rsm_cpu_reserve_addresses(void *hint, size_t bytes, size_t alignment);
/* Unmaps a part of a reserved range, and keeps its addresses reserved. */
bool rsm_cpu_vacate_addresses(void *base, size_t bytes);
