/* Finds addresses among the heap and the registrations, as rma/route.hpp does for kernels. */
#pragma once

#include "core/transport.h"

static inline size_t rsm_segment_places(const struct rsm_job *job) {
  return (size_t)(job->config.max_regions.value + job->config.max_buffers.value);
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_job *job, const void *address, size_t bytes);

/* Symmetric, or in registered local memory. */
bool rsm_is_known(struct rsm_job *job, const void *address, size_t bytes);

/* Fills or, with 0 bytes, frees a place, for the host and for later kernels. The caller holds
 * segments_lock. */
void rsm_publish_segment(const struct rsm_caller *caller, size_t place,
                         struct rsm_host_segment segment);
