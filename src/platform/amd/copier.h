/* What blocking_copier.c needs from copier.c beyond platform.h. */
#pragma once

#include "platform/platform.h"

/* HIP runs a copy of one row up to this size as a kernel, in its stream's own hardware queue. */
enum { RSM_MOST_BLIT_BYTES = 16 << 10 };

enum rsm_location {
  RSM_IN_PINNED_MEMORY,
  RSM_IN_OWN_GPU,
  /* A peer GPU's memory, a virtual-memory mapping, or pageable memory. HSA does not say which. */
  RSM_ELSEWHERE
};

/* The source or the destination of a copy. */
struct rsm_copy_side {
  char *address;
  char *for_gpu; /* The GPU's address, which differs for some registered host memory. */
  enum rsm_location location;
  bool fine_grained; /* The GPU's caches then stay coherent with other writers. */
};

struct rsm_copy_side rsm_copier_locate(const struct rsm_copier *copier, const void *address);

/* As rsm_copier_open, for a copier that shares the caller's stream. */
hipError_t rsm_copier_open_on(struct rsm_copier **copier, int device, hipStream_t stream);
