/* Device memory on the host: nameless files, and the ranges that they are mapped into. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* These give -1 on failure. */
int rsm_cpu_make_memory_file(size_t bytes);
/* Gives a duplicate that is out of the program's way. */
int rsm_cpu_keep_file(int file);

/* Gives a range with no access, or null. `alignment` is 0 or a power of two. */
void *rsm_cpu_reserve_addresses(void *hint, size_t bytes, size_t alignment);
/* Unmaps a part of such a range, which stays reserved. */
bool rsm_cpu_vacate_addresses(void *base, size_t bytes);
