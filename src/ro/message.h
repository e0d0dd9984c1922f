/* The messages that RO's proxies send each other. There are two forms:
 *
 *   batch   | header | entry | shape | data | entry | shape | data | ...      sent eagerly
 *   bulk    | header | entry | shape |      +      | up to 1 MiB of data |
 *           |<------- the head ----->|             the receiver fetches this when it has room
 *
 * Only a strided entry has a shape. A get has no data, and an atomic's data is its two operands.
 *
 *   origin                                      target
 *     | -- requests, number n ------------------> |  1. checks all entries (message.c)
 *     |                                           |  2. applies them, after message n - 1
 *     | <-- replies: data of gets and atomics --- |  3. replies, in any order
 *     | <-- any message, with ack = n ----------- |  4. acknowledges, and so completes n */
#pragma once

#include <rocshmem/detail/ro/ring_abi.h>

#include "world/network.h"

enum {
  RSM_RO_BATCH_BYTES = 8000,        /* which UCX sends over TCP in one piece */
  RSM_RO_BATCHED_DATA_BYTES = 7680, /* An entry with more data is sent as bulk. */
  RSM_RO_BULK_BYTES = 1 << 20,
  RSM_RO_MOST_UNACKED = 32, /* request messages to one peer that may be unacknowledged */
};

/* Each message class has its own buffers, and replies never wait behind requests. So two proxies
 * that are both out of room still make progress. */
enum rsm_ro_message_class { RSM_RO_REQUESTS, RSM_RO_REPLIES, RSM_RO_MESSAGE_CLASSES };

struct rsm_ro_header {
  struct rsm_secret secret; /* the job's; a message without it is ignored */
  int32_t from;
  uint32_t message_class;
  uint32_t number; /* of a request message, counted for each pair of PEs; it wraps */
  uint32_t ack;    /* the number of the receiver's last request message that is fully applied */
};

static inline bool rsm_ro_is_after(uint32_t number, uint32_t other) {
  return (int32_t)(number - other) > 0;
}

/* One request, or one reply. A reply is a put whose cookie says where it goes. */
struct rsm_ro_entry {
  uint8_t kind, op, strided;
  /* A bulk put may land before earlier requests for other memory are applied. A put that is
   * `unordered` may land before others of its kind, back to the last that lacks this bit. */
  uint8_t may_pass : 1;
  /* A bulk put whose source is read in place. Its caller either waits for it, or has asked for no
   * order, so two of these may land in the same memory at once. */
  uint8_t is_in_place : 1;
  uint8_t is_unordered : 1; /* a put with its data, for which the caller has asked no order */
  uint32_t bytes;
  uint64_t address; /* an unmapped address, or 0 in a reply */
  uint64_t first;   /* where this piece starts among the transfer's bytes */
  uint64_t cookie;  /* the origin's ring and slot, which a reply repeats */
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

/* The bytes that a request may touch, as offsets from its address. */
static inline struct rsm_span rsm_ro_entry_span(const struct rsm_ro_entry *entry) {
  const struct rsm_span piece = {(int64_t)entry->first, (int64_t)(entry->first + entry->bytes)};
  return entry->strided ? rsm_shape_span(rsm_ro_entry_shape(entry), RSM_REMOTE) : piece;
}

static inline char *rsm_ro_entry_data(const struct rsm_ro_entry *entry) {
  return (char *)entry + rsm_ro_bare_bytes(entry);
}

struct rsm_ro_regions {
  struct rsm_exposed_memory *each;
  size_t count;
};

/* Null if there is no such region. The load pairs with the release in ro.c's expose(). */
static inline const struct rsm_exposed_memory *rsm_ro_region(const struct rsm_ro_regions *regions,
                                                             size_t number) {
  return number < regions->count && __atomic_load_n(&regions->each[number].bytes, __ATOMIC_ACQUIRE)
             ? &regions->each[number]
             : NULL;
}

/* Checks that all of a message's `entries`, which are 8-byte aligned, are whole and of known kinds.
 * Unless `regions` is null, they must also stay within symmetric regions. A bad message leaves a
 * reason. */
rsm_status rsm_ro_check_entries(const struct rsm_ro_regions *regions, const char *entries,
                                size_t bytes, size_t bulk_bytes);
