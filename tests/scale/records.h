/* Reaches the gather of records, which no public call makes with long ones. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Collective. Fills `all` with `bytes` from each PE. */
void test_gather_records(void *all, const void *own, size_t bytes);

#ifdef __cplusplus
}
#endif
