/* Queue pairs, completion queues and the WQEs between them. */
#pragma once

#include "softnic.h"

struct completion_queue {
  struct object object;
  char *ring;
  uint32_t slots, slot_bytes, produced;
  _Atomic uint32_t *consumed; /* the doorbell record */
};

/* A WQE in host byte order, and how far it has got. */
struct wqe {
  uint16_t first_wqebb;
  uint8_t wqebbs, opcode, syndrome;
  bool signalled, fenced, is_inline, backwards, finished;
  uint32_t serial_number, bytes, rkey, lkey;
  uint64_t remote, local;
  struct operands operands;
  uint32_t pieces, pieces_sent, pieces_answered;
};

enum { WINDOW = 128 };

/* The sending half of a QP. */
struct requester {
  /* Counts of WQEBBs: announced by a doorbell, read, and covered by a CQE. */
  uint16_t rung, read, freed;
  /* Serial numbers, which count WQEs. Those from `retired` up to `fetched` are in the window. */
  uint32_t retired, started, fetched;
  struct wqe *sending;
  struct wqe *held; /* a read or atomic that later WQEs are passing */
  unsigned fetches_in_flight;
  bool sent_handshake, halted, unheard;
  uint64_t not_before, last_heard;
  struct wqe window[WINDOW];
};

struct queue_pair {
  struct object object;
  struct queue_pair *next;
  struct completion_queue *cq;
  const char *ring;
  uint32_t ring_wqebbs, user_index;
  _Atomic uint32_t *dbrec;
  char *doorbell;

  enum ibv_qp_state state;
  struct link *link;
  unsigned port, rights, reads_accepted;
  uint32_t peer_qpn, peer_generation;
  struct handshake handshake;
  struct path expected;
  bool has_route, connected, accepts_reads;
  uint64_t timeout_ns; /* nanoseconds until the retries are used up; 0 is for ever */

  struct requester requester;
};

/* queues.c */
extern struct queue_pair *queue_pairs;
int create_cq(const struct command *command);
int create_qp(const struct command *command);
void release_queue_pair(struct queue_pair *qp);
void write_cqe(struct queue_pair *qp, const struct wqe *wqe);

/* states.c */
int modify_qp(const struct command *command);

/* doorbells.c: returns whether one had been rung. */
bool answer_doorbell(struct queue_pair *qp);

/* wqes.c. A bad WQE gets a syndrome. */
void read_wqe(const struct queue_pair *qp, uint16_t first_wqebb, struct wqe *wqe);
void read_inline_data(const struct queue_pair *qp, const struct wqe *wqe, char *data);

static inline bool is_atomic(uint8_t opcode) {
  return opcode == MLX5_OPCODE_ATOMIC_CS || opcode == MLX5_OPCODE_ATOMIC_FA ||
         opcode == MLX5_OPCODE_ATOMIC_MASKED_CS || opcode == MLX5_OPCODE_ATOMIC_MASKED_FA;
}
static inline bool fetches(uint8_t opcode) {
  return opcode == MLX5_OPCODE_RDMA_READ || is_atomic(opcode);
}

/* requester.c: advance() returns whether anything moved, or is about to. */
bool advance(struct queue_pair *qp);
bool take_reply(struct packet *reply);

/* responder.c */
bool take_request(struct packet *request);
/* Stores the write that relaxed ordering has held back, if there is one. */
void land_held_write(void);

/* links.c */
void depart(const struct queue_pair *qp, struct packet *packet, bool starts_request);
/* `qp` is the receiver, or null. */
bool has_arrived(const struct queue_pair *qp, struct packet *packet);
/* The earliest time at which a packet that was declined in this round will have arrived. */
extern uint64_t next_arrival;
