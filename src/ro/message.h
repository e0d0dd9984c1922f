/* What proxies send each other. A message is a header and entries. Either each entry's data follows
 * it, or there is one entry, whose data is the wire's cargo. */
#pragma once

#include <rocshmem/detail/ro/ring_abi.h>

#include "world/network.h"

enum {
  RSM_RO_BATCH_BYTES = 8000, /* which UCX sends over TCP in one piece */
  RSM_RO_BATCHED_DATA_BYTES = 7680,
  RSM_RO_CARGO_BYTES = 1 << 20,
  RSM_RO_WINDOW = 32, /* messages of requests to one peer that may await its word */
};

/* Replies never wait behind requests, nor for their buffers. So two proxies that are both out of
 * room still make progress. */
enum rsm_ro_lane { RSM_RO_REQUESTS, RSM_RO_REPLIES, RSM_RO_LANES };

struct rsm_ro_header {
  struct rsm_secret secret;
  int32_t from;
  uint32_t lane;
  uint32_t number;  /* of a message of requests, counted for each pair of PEs; it wraps */
  uint32_t applied; /* the number of the receiver's last one that has had its whole effect */
};

/* Its layout follows, if it is strided. A reply is a put whose cookie says where it goes. */
struct rsm_ro_entry {
  uint8_t kind, op, strided, unused;
  uint32_t bytes;
  uint64_t address; /* far; or a reply's 0 */
  uint64_t first;   /* of the layout's bytes, or the buffer's */
  uint64_t cookie;
};

/* The bytes of data that travel with an entry. */
static inline size_t rsm_ro_data_bytes(const struct rsm_ro_entry *entry) {
  return entry->kind == RSM_RO_PUT   ? entry->bytes
         : entry->kind == RSM_RO_GET ? 0
                                     : 2 * sizeof(uint64_t);
}

/* The room that an entry takes in a message, without and with its data. */
static inline size_t rsm_ro_bare_bytes(const struct rsm_ro_entry *entry) {
  return sizeof *entry + (entry->strided ? sizeof(struct rsm_shape) : 0);
}

static inline size_t rsm_ro_entry_bytes(const struct rsm_ro_entry *entry) {
  return rsm_ro_bare_bytes(entry) + (rsm_ro_data_bytes(entry) + 7) / 8 * 8;
}

static inline const struct rsm_shape *rsm_ro_entry_shape(const struct rsm_ro_entry *entry) {
  return entry->strided ? (const struct rsm_shape *)(entry + 1) : NULL;
}

static inline char *rsm_ro_entry_data(const struct rsm_ro_entry *entry) {
  return (char *)entry + rsm_ro_bare_bytes(entry);
}

struct rsm_ro_regions {
  struct rsm_exposed_memory *each;
  size_t count;
};

/* Null if there is none of that number. Pairs with the release that exposes one. */
static inline const struct rsm_exposed_memory *rsm_ro_region(const struct rsm_ro_regions *regions,
                                                             size_t number) {
  return number < regions->count && __atomic_load_n(&regions->each[number].bytes, __ATOMIC_ACQUIRE)
             ? &regions->each[number]
             : NULL;
}

/* Checks that all of a message's `entries`, which are 8-byte aligned, are whole and of known kinds;
 * and unless `regions` is null, that they stay within those that peers may reach. A bad message
 * leaves a reason. */
rsm_status rsm_ro_check_entries(const struct rsm_ro_regions *regions, const char *entries,
                                size_t bytes, size_t cargo_bytes);
