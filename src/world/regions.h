/* Finds addresses among the heap and the registrations, as regions.hpp does for kernels. */
#pragma once

#include "world/device.h"

/* An address as every PE can name it. */
struct rsm_symmetric {
  char *const *peers; /* each PE's copy of the region; null if the address is not symmetric */
  size_t offset;
  size_t region;
};

static inline size_t rsm_registration_slots(const struct rsm_world *world) {
  return (size_t)(world->config.max_regions.value + world->config.max_buffers.value);
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_world *world, const void *address, size_t bytes);

/* Each PE's copy of a symmetric region. */
char *const *rsm_region_copies(struct rsm_world *world, size_t region);

/* Whether the range is symmetric, or in registered local memory. */
bool rsm_is_registered(struct rsm_world *world, const void *address, size_t bytes);

/* Whether a kernel that is launched on the stream can use the range. The world's device must be
 * current. */
bool rsm_stream_reaches(struct rsm_world *world, hipStream_t stream, const void *address,
                        size_t bytes);

/* Fills a slot, for the host and for later kernels. A registration of 0 bytes frees the slot. The
 * caller holds registrations_lock. */
void rsm_publish_registration(const struct rsm_call *call, size_t slot,
                              struct rsm_registration registration);

/* Sets the entry of each unmapped peer to the region's unmapped address. */
void rsm_mark_unmapped_copies(const struct rsm_world *world, char **copies, size_t region);

/* The kernels' table of a region's copies, in device memory. `peer_tables` holds one for the heap
 * and then one for each symmetric slot, each with its RSM_NETWORK_COPY entry in front. */
static inline char **rsm_device_copies(const struct rsm_world *world, size_t region) {
  size_t table = region == RSM_HEAP_REGION ? 0 : region - RSM_FIRST_REGISTERED_REGION + 1;
  return world->peer_tables + table * ((size_t)world->n_pes + 1) - RSM_NETWORK_COPY;
}

/* Fills that table, and gives it. */
char **rsm_publish_copies(const struct rsm_call *call, size_t region, char *const *copies);
