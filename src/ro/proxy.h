/* The thread that carries out a PE's commands, and its peers' requests. */
#pragma once

#include "ro/memory.h"
#include "ro/wire.h"

/* For each lane. These bound the proxy's memory, whatever the size of a transfer. */
enum { RSM_RO_BATCHES = 64, RSM_RO_BOUNCES = 3 };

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
  const char *cargo;
  size_t cargo_bytes;
  char *bounce;
  int pe;
  struct rsm_wire_work work;
};

/* A message that has come, and has not had its whole effect. */
struct rsm_ro_incoming {
  struct rsm_ro_incoming *next;
  struct rsm_wire_cargo cargo;
  bool fetching;
  char *bounce;
  struct rsm_wire_work work;
  size_t bytes, done; /* of the entries */
  struct rsm_ro_header header;
  char entries[];
};

struct rsm_ro_peer {
  struct rsm_ro_outgoing *filling[RSM_RO_LANES];
  struct rsm_ro_incoming *requests; /* in order of their numbers */
  /* Numbers of messages of requests: this PE's to the peer, and the peer's to this PE. */
  uint32_t sent, confirmed;
  uint32_t applied, announced;
  int open_reads;    /* replies that the wire has yet to read from a region */
  bool listed;       /* among the proxy's busy peers */
  int64_t silent_ms; /* for which it has owed an answer, not counting any pause */
  const char *broken;
};

/* What the proxy knows of a command that it has begun. */
struct rsm_ro_flight {
  uint32_t number;  /* of its last message */
  uint64_t awaited; /* bytes of replies */
};

/* The proxy's side of a ring. freed <= completed <= issued. */
struct rsm_ro_queue {
  struct rsm_ro_ring ring;
  struct rsm_ro_flight *flights; /* by slot */
  uint64_t issued, completed, freed;
  uint64_t issued_bytes; /* of the command at `issued` */
};

enum { RSM_RO_KERNELS, RSM_RO_HOST, RSM_RO_QUEUES };

struct rsm_ro_proxy {
  struct rsm_call call;
  const struct rsm_wire_module *module;
  struct rsm_wire *wire;
  bool wire_reaches_device;
  struct rsm_ro_memory memory;
  struct rsm_ro_queue queues[RSM_RO_QUEUES];

  struct rsm_ro_peer *peers;
  int *busy_peers; /* those with anything to send, serve or await */
  int busy_count;
  int first_served; /* among them; it moves on, so that none keeps the buffers to itself */
  struct rsm_ro_incoming *replies;
  struct rsm_ro_pool batches[RSM_RO_LANES], send_bounces[RSM_RO_LANES], fetch_bounces[RSM_RO_LANES];
  struct rsm_ro_outgoing outgoing[RSM_RO_LANES][RSM_RO_BATCHES];
  int outgoing_count;
  bool worked; /* in this round */

  struct rsm_traffic traffic;
  pthread_t thread;
  atomic_bool asleep, leaving;
};

/* proxy.c */
void *rsm_ro_run(void *owner);
void rsm_ro_mark_busy(struct rsm_ro_proxy *proxy, int pe);
void rsm_ro_broken(void *owner, int pe, const char *why);
__attribute__((noreturn)) void rsm_ro_reject(struct rsm_ro_proxy *proxy, int pe, const char *why);

/* Where the wire can reach `place` itself, or null. */
char *rsm_ro_direct(const struct rsm_ro_proxy *proxy, struct rsm_ro_place place);

/* outbox.c. Both give false, and change nothing, if there is no room yet. */

/* Adds an entry, and copies its data, if it has any, from `source`. */
bool rsm_ro_send(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane,
                 struct rsm_ro_entry entry, const struct rsm_shape *shape,
                 struct rsm_ro_place source);
/* Makes sure that an entry of that many bytes can be added. */
bool rsm_ro_make_room(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane, size_t bytes);
/* Sends what has been added for `pe`, and word of what has been applied. */
void rsm_ro_flush(struct rsm_ro_proxy *proxy, int pe);
void rsm_ro_recycle(struct rsm_ro_proxy *proxy);

/* inbox.c */
bool rsm_ro_arrived(void *owner, const void *head, size_t head_bytes, struct rsm_wire_cargo cargo);
/* Brings an entry's data to `dest`. False until it is there. */
bool rsm_ro_land(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                 const struct rsm_ro_entry *entry, struct rsm_ro_place dest);
/* Starts to fetch cargo that will not land directly, ahead of its turn. */
void rsm_ro_prefetch(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                     struct rsm_ro_place dest);
/* Calls `apply` on each entry that is left. False if one must wait. */
bool rsm_ro_each_entry(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                       bool (*apply)(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                                     const struct rsm_ro_entry *entry));
void rsm_ro_drop_cargo(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *list);

/* target.c */
void rsm_ro_serve(struct rsm_ro_proxy *proxy, int pe);

/* origin.c */
void rsm_ro_issue(struct rsm_ro_proxy *proxy, int index);
void rsm_ro_take_replies(struct rsm_ro_proxy *proxy);
/* The peer of the oldest command that is not complete, or -1. */
int rsm_ro_oldest_peer(const struct rsm_ro_queue *queue);
void rsm_ro_retire(struct rsm_ro_proxy *proxy, int index);
