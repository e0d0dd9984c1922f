/* How each translation unit with kernels registers with the library, which then fills its
 * constants; see context.hpp. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RSM_MAPPED_HEAPS = 64 };

/* All that the fast path of a put or get needs to know of the default world. It is kept in constant
 * memory, because the acquire after every wait evicts the world's record from the cache. */
struct rsm_mapped_heaps {
  uintptr_t base;
  size_t bytes; /* 0 in an inspected job, so that every call takes the slow path */
  int first_pe;
  char *copies[RSM_MAPPED_HEAPS]; /* the heaps of first_pe and those after it; null unless mapped */
};

struct rsm_unit_values {
  void *context[2];
  void *context_array;
  struct rsm_mapped_heaps mapped_heaps;
};

struct rsm_translation_unit {
  hipError_t (*fill)(const struct rsm_unit_values *values, hipStream_t stream);
  struct rsm_translation_unit *next;
  bool filled;
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Ends the process unless `layouts` is the library's RSM_LAYOUTS. `inside` is any address in the
 * caller's program or shared library, by which the message names that file. */
void rocshmem_internal_check_layouts(uint64_t layouts, const void *inside);

/* A unit's constructor and destructor call these. Its device code is not registered at either time,
 * so they touch no device. */
void rocshmem_internal_add_unit(struct rsm_translation_unit *unit);
void rocshmem_internal_remove_unit(struct rsm_translation_unit *unit);

/* Each unit's last constructor. If a job is running, it fills the units that are not yet filled. */
void rocshmem_internal_fill_new_units(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
