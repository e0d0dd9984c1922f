/* RO's proxy: a host thread that carries out this PE's commands and its peers' requests.
 *
 *                           origin's proxy                   target's proxy
 *   kernels --> ring --+                        requests
 *                      +--> origin.c --> outbox.c ------> inbox.c --> target.c <--> memory.c
 *   host -----> ring --+       ^                                         |
 *                              +-------- inbox.c <------- outbox.c <-----+
 *                                            replies and acks
 *
 * Every proxy plays both roles. One pass of its loop, make_progress(), never waits for a peer:
 *
 *   1. Let the wire deliver messages, and recycle the buffers of those that have been sent.
 *   2. Take the replies to this PE's gets and atomics.
 *   3. Serve the peers' requests.
 *   4. For each ring, retire the commands that are complete, and issue new ones.
 *   5. Send the messages that steps 3 and 4 have filled, and any acks that are due. */
#pragma once

#include "ro/memory.h"
#include "ro/wire.h"

/* The buffers of each message class. These bound the proxy's memory, whatever the size of a
 * transfer. */
enum { RSM_RO_BATCHES = 64, RSM_RO_BOUNCES = 3 };

/* The most bulk puts from one peer that land at once. */
enum { RSM_RO_OPEN_FETCHES = 8 };

/* Pinned buffers of one size. */
struct rsm_ro_pool {
  char *free[RSM_RO_BATCHES];
  int count;
};

static inline char *rsm_ro_take(struct rsm_ro_pool *pool) {
  return pool->count > 0 ? pool->free[--pool->count] : NULL;
}

static inline void rsm_ro_give_back(struct rsm_ro_pool *pool, char *buffer) {
  if (buffer)
    pool->free[pool->count++] = buffer;
}

/* A message that is being filled or sent. */
struct rsm_ro_outgoing {
  char *head; /* null if this record is free */
  size_t head_bytes;
  const char *bulk;
  size_t bulk_bytes;
  char *bounce; /* holds the bulk data if the wire cannot read it in place */
  int pe;
  struct rsm_wire_work work;
};

/* A message that has arrived, and is not yet fully applied. */
struct rsm_ro_incoming {
  struct rsm_ro_incoming *next;
  struct rsm_wire_bulk bulk;
  bool fetching;
  char *bounce;
  struct rsm_wire_work work;
  size_t bytes, done; /* all bytes of the entries, and those that have been applied */
  uint64_t low, high; /* the unmapped addresses between which its requests lie */
  struct rsm_ro_header header;
  char entries[];
};

struct rsm_ro_peer {
  struct rsm_ro_outgoing *filling[RSM_RO_MESSAGE_CLASSES];
  struct rsm_ro_incoming *requests; /* in order of their numbers */
  uint32_t sent, acked;             /* numbers of this PE's request messages to the peer */
  uint32_t applied, ack_sent;       /* numbers of the peer's request messages to this PE */
  uint64_t ordered;       /* the position of the kernels' last bulk put that may pass nothing */
  uint64_t ordered_small; /* the same among their small non-blocking puts */
  int open_reads;         /* replies that the wire has yet to read from a region */
  bool is_connected;
  bool listed;        /* among the proxy's busy peers */
  int64_t silent_ms;  /* how long it has owed an answer, not counting any pause */
  const char *broken; /* why the connection has failed, or null */
};

/* What the proxy knows of a command that it has begun. */
struct rsm_ro_in_flight {
  uint32_t number;      /* of its last message */
  uint64_t reply_bytes; /* that have yet to arrive */
};

/* The proxy's side of a ring. freed <= completed <= issued. */
struct rsm_ro_consumer {
  struct rsm_ro_ring ring;
  struct rsm_ro_in_flight *in_flight; /* by slot */
  uint64_t issued, completed, freed;
  uint64_t issued_bytes; /* how much of the command at `issued` has been sent */
};

enum { RSM_RO_KERNEL_RING, RSM_RO_HOST_RING, RSM_RO_RINGS };

struct rsm_ro_proxy {
  struct rsm_call call;
  const struct rsm_wire_module *module;
  struct rsm_wire *wire;
  bool wire_reaches_device;
  struct rsm_ro_memory memory;
  struct rsm_ro_consumer consumers[RSM_RO_RINGS];

  struct rsm_ro_peer *peers;
  int *busy_peers; /* those with anything to send, serve or await */
  int busy_count;
  int first_served; /* an index into busy_peers; it rotates, so that all get buffers */
  struct rsm_ro_incoming *replies;
  struct rsm_ro_pool batches[RSM_RO_MESSAGE_CLASSES], send_bounces[RSM_RO_MESSAGE_CLASSES],
      fetch_bounces[RSM_RO_MESSAGE_CLASSES];
  struct rsm_ro_outgoing outgoing[RSM_RO_MESSAGE_CLASSES][RSM_RO_BATCHES];
  int outgoing_count;
  struct rsm_wire_address *addresses; /* by PE */
  bool worked;                        /* whether this pass has done anything */

  struct rsm_traffic traffic;
  pthread_t thread;
  atomic_bool asleep, leaving;
};

/* proxy.c */
void *rsm_ro_run(void *owner);
void rsm_ro_mark_busy(struct rsm_ro_proxy *proxy, int pe);
/* Connects to a peer, unless that has been done. A failure leaves a reason. */
rsm_status rsm_ro_connect(struct rsm_ro_proxy *proxy, int pe);
void rsm_ro_on_broken(void *owner, int pe, const char *why);
__attribute__((noreturn)) void rsm_ro_reject(struct rsm_ro_proxy *proxy, int pe, const char *why);

/* The address at which the wire can access `view` in place, or null if it needs a bounce buffer. */
static inline char *rsm_ro_direct_address(const struct rsm_ro_proxy *proxy,
                                          struct rsm_ro_view view) {
  return !view.shape && (view.on_host || proxy->wire_reaches_device) ? view.origin + view.first
                                                                     : NULL;
}

/* outbox.c. The first two give false, and change nothing, if there is no room yet. */

/* Adds an entry, and copies its data, if it has any, from `source`. */
bool rsm_ro_send(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_message_class message_class,
                 struct rsm_ro_entry entry, const struct rsm_shape *shape,
                 struct rsm_ro_view source);
/* Makes sure that an entry of that many bytes can be added. */
bool rsm_ro_make_room(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_message_class message_class,
                      size_t bytes);
/* Sends what has been added for `pe`, and an ack if one is due. */
void rsm_ro_flush(struct rsm_ro_proxy *proxy, int pe);
/* Takes back the buffers of messages that have been sent. */
void rsm_ro_recycle(struct rsm_ro_proxy *proxy);

/* inbox.c */
bool rsm_ro_on_message(void *owner, const void *head, size_t head_bytes, struct rsm_wire_bulk bulk);
/* Brings an entry's data to `dest`. False until it is there. */
bool rsm_ro_deliver(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                    const struct rsm_ro_entry *entry, struct rsm_ro_view dest);
/* Starts to fetch bulk data, unless that has begun: into `dest` if the wire can write it, and else
 * into a bounce buffer. False if none is free. */
bool rsm_ro_fetch(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                  struct rsm_ro_view dest);
/* Calls `apply` on each entry that is left. False if one must wait. */
bool rsm_ro_each_entry(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                       bool (*apply)(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                                     const struct rsm_ro_entry *entry));

/* target.c */
void rsm_ro_serve(struct rsm_ro_proxy *proxy, int pe);

/* origin.c. `index` names a ring. */
void rsm_ro_issue(struct rsm_ro_proxy *proxy, int index);
void rsm_ro_take_replies(struct rsm_ro_proxy *proxy);
void rsm_ro_retire(struct rsm_ro_proxy *proxy, int index);
