/* Finds addresses among the heap and the registrations, as segments.hpp does for kernels. */
#pragma once

#include "world/device.h"

/* An address as every PE can name it. */
struct rsm_symmetric {
  char *const *peers; /* null if the address is not symmetric */
  size_t offset;
  size_t region;
};

static inline size_t rsm_registration_slots(const struct rsm_world *world) {
  return (size_t)(world->config.max_regions.value + world->config.max_buffers.value);
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_world *world, const void *address, size_t bytes);

/* Each PE's copy of a symmetric region. */
char *const *rsm_region_copies(struct rsm_world *world, size_t region);

/* Symmetric, or in registered local memory. */
bool rsm_is_known(struct rsm_world *world, const void *address, size_t bytes);

/* Under registrations_lock. Fills a place for the host and later kernels, or with 0 bytes frees it.
 */
void rsm_publish_registration(const struct rsm_call *call, size_t place,
                              struct rsm_registration segment);

/* Gives each peer that is not mapped the region's far address. */
void rsm_mark_unmapped_copies(const struct rsm_world *world, char **copies, size_t region);

/* Kernels' table of a region's copies, in device memory: for the heap, or a symmetric place. */
static inline char **rsm_device_copies(const struct rsm_world *world, size_t region) {
  size_t table = region == RSM_HEAP_REGION ? 0 : region - RSM_FIRST_REGISTERED_REGION + 1;
  return world->peer_tables + table * ((size_t)world->n_pes + 1) - RSM_NETWORK_COPY;
}

/* Fills that table, and gives it. */
char **rsm_publish_copies(const struct rsm_call *call, size_t region, char *const *copies);
