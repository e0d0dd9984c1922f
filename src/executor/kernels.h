/* What the executor knows of a kernel, from the kernel's address. */
#pragma once

#include "executor/executor.h"

/* Gives null unless rocshmem-cc has described the kernel. The result stays valid. */
hipFunction_t rsm_cpu_find_kernel(const void *address);

/* A kernel that has not been described has the device's limits. */
hipFuncAttributes rsm_cpu_limits_of(const void *address);

static inline bool rsm_cpu_fits(const void *address, uint64_t threads, size_t shared_bytes) {
  const hipFuncAttributes limits = rsm_cpu_limits_of(address);
  return threads <= (uint64_t)limits.maxThreadsPerBlock && limits.maxDynamicSharedSizeBytes >= 0 &&
         shared_bytes <= (size_t)limits.maxDynamicSharedSizeBytes;
}
