/* The host's side of ROCSHMEM_CHECK and ROCSHMEM_STATS. With both off, these do nothing. */
#pragma once

#include "world/job.h"
#include <rocshmem/detail/diag/inspection_abi.h>

static inline bool rsm_is_inspected(const struct rsm_job *job) {
  return job->config.check.value || job->config.stats.value;
}

hipError_t rsm_inspection_open(const struct rsm_caller *caller);
void rsm_inspection_close(struct rsm_job *job);

/* Tells host calls and kernels that an allocation has begun or ended. */
void rsm_list_allocation(const struct rsm_caller *caller, uintptr_t start, size_t bytes);
void rsm_unlist_allocation(const struct rsm_caller *caller, uintptr_t start);

/* Ends the job if the bytes start on the heap, and are not all in one live allocation. */
void rsm_check_allocation(const struct rsm_caller *caller, const void *address, size_t bytes);
