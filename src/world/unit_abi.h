/* How each translation unit with kernels makes itself known to the library. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RSM_MAPPED_HEAPS = 64 };

/* What the usual put or get needs of the default world. It lies in constant memory, because every
 * wait drops the world's record from the cache. */
struct rsm_mapped_heaps {
  uintptr_t base;
  size_t bytes; /* 0 in an inspected job, whose calls must all take the long way */
  int first_pe;
  char *copies[RSM_MAPPED_HEAPS]; /* from that PE on; null unless mapped */
};

struct rsm_unit_values {
  void *context[2];
  void *context_array;
  struct rsm_mapped_heaps mapped_heaps;
};

struct rsm_unit {
  hipError_t (*fill)(const struct rsm_unit_values *values, hipStream_t stream);
  struct rsm_unit *next;
  bool filled;
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* These run before the unit's device code is registered, so they touch no device. */
void rocshmem_internal_add_unit(struct rsm_unit *unit);
void rocshmem_internal_remove_unit(struct rsm_unit *unit);

/* Each unit's last constructor. It gives a running job to the units that have been added since. */
void rocshmem_internal_fill_new_units(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
