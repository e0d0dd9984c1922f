/* The sending half of a QP: WQEs become packets, and replies become CQEs. */
#include <string.h>

#include "queues.h"

_Atomic uint64_t softnic_wqes;

static struct wqe *wqe_at(struct requester *sender, uint32_t serial_number) {
  return &sender->window[serial_number % WINDOW];
}

static void fetch_wqes(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (sender->retired == sender->fetched)
    sender->last_heard = now;
  while (sender->read != sender->rung && sender->fetched - sender->retired < WINDOW) {
    struct wqe *wqe = wqe_at(sender, sender->fetched);
    read_wqe(qp, sender->read, wqe);
    wqe->serial_number = sender->fetched++;
    sender->read += wqe->wqebbs;
    softnic_wqes++;
    /* Pieces end at multiples of their size in the peer's memory, so that none splits a word. */
    bool whole = wqe->is_inline || is_atomic(wqe->opcode) || !wqe->bytes;
    wqe->pieces = whole ? 1 : (wqe->remote % PIECE_BYTES + wqe->bytes - 1) / PIECE_BYTES + 1;
    wqe->backwards = wqe->pieces > 1 && one_in(2);
  }
}

/* InfiniBand lets a write or an atomic pass an earlier read or atomic, unless it is fenced. */
static bool may_pass(const struct wqe *wqe) {
  return !wqe->fenced && (wqe->opcode == MLX5_OPCODE_RDMA_WRITE || is_atomic(wqe->opcode));
}

static struct wqe *choose_wqe(struct requester *sender) {
  struct wqe *next = wqe_at(sender, sender->started), *held = sender->held;
  if (sender->started == sender->fetched || sender->halted || next->syndrome)
    next = NULL;
  if (held && !(next && may_pass(next) && one_in(2))) {
    sender->held = NULL;
    return held;
  }
  if (!next || (next->fenced && sender->fetches_in_flight))
    return NULL;
  sender->started++;
  sender->fetches_in_flight += fetches(next->opcode);
  if (held || !fetches(next->opcode) || !one_in(2))
    return next;
  sender->held = next;
  return choose_wqe(sender);
}

static void describe_piece(const struct queue_pair *qp, const struct wqe *wqe,
                           struct packet *header) {
  *header = (struct packet){.from_qpn = qp->object.handle,
                            .to_qpn = qp->peer_qpn,
                            .serial_number = wqe->serial_number,
                            .opcode = wqe->opcode,
                            .address = wqe->remote,
                            .key = wqe->rkey,
                            .bytes = wqe->bytes,
                            .piece_bytes = wqe->bytes};
  if (wqe->pieces > 1) {
    uint64_t piece = wqe->backwards ? wqe->pieces - 1 - wqe->pieces_sent : wqe->pieces_sent;
    uint64_t skew = wqe->remote % PIECE_BYTES, end = (piece + 1) * PIECE_BYTES - skew;
    header->piece_offset = piece ? end - PIECE_BYTES : 0;
    header->piece_bytes = (end < wqe->bytes ? end : wqe->bytes) - header->piece_offset;
  }
}

static char *local_memory(const struct queue_pair *qp, const struct wqe *wqe) {
  return reach(&qp->object, wqe->lkey, wqe->local, wqe->bytes,
               fetches(wqe->opcode) ? IBV_ACCESS_LOCAL_WRITE : 0);
}

/* Returns false if the ring to the peer filled first. */
static bool send_wqe(struct queue_pair *qp, struct wqe *wqe) {
  if (wqe->opcode == MLX5_OPCODE_NOP)
    return wqe->finished = true;
  const char *source = NULL;
  if (wqe->bytes && !wqe->is_inline && !(source = local_memory(qp, wqe))) {
    wqe->syndrome = MLX5_CQE_SYNDROME_LOCAL_PROT_ERR;
    return qp->requester.halted = true;
  }
  unsigned peer = node_of(qp->peer_qpn);
  for (; wqe->pieces_sent < wqe->pieces; wqe->pieces_sent++) {
    struct packet header;
    describe_piece(qp, wqe, &header);
    uint32_t payload_bytes = is_atomic(wqe->opcode) ? sizeof wqe->operands
                             : fetches(wqe->opcode) ? 0
                                                    : header.piece_bytes;
    struct packet *packet = begin_packet(peer, REQUESTS, &header, payload_bytes);
    if (!packet)
      return false;
    if (is_atomic(wqe->opcode))
      memcpy(packet->payload, &wqe->operands, payload_bytes);
    else if (wqe->is_inline)
      read_inline_data(qp, wqe, packet->payload);
    else if (payload_bytes && source)
      load_words(packet->payload, source + header.piece_offset, payload_bytes);
    depart(qp, packet, wqe->pieces_sent == 0);
    send_packet(peer, REQUESTS);
  }
  return true;
}

static bool send_handshake(struct queue_pair *qp) {
  struct packet header = {
      .from_qpn = qp->object.handle, .to_qpn = qp->peer_qpn, .opcode = OPCODE_HANDSHAKE};
  unsigned peer = node_of(qp->peer_qpn);
  struct packet *packet = begin_packet(peer, REQUESTS, &header, sizeof qp->handshake);
  if (!packet)
    return false;
  memcpy(packet->payload, &qp->handshake, sizeof qp->handshake);
  send_packet(peer, REQUESTS);
  return true;
}

static void send_wqes(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (!qp->has_route) {
    if (!sender->unheard)
      refuse(0,
             "QP %#x has no route: its port is down, or it needs a router and lacks a routable "
             "RoCE v2 GID or a hop_limit above 1",
             qp->object.handle);
    sender->unheard = true;
    return;
  }
  if (!sender->sent_handshake && !(sender->sent_handshake = send_handshake(qp)))
    return;
  while ((sender->sending || (sender->sending = choose_wqe(sender))) &&
         send_wqe(qp, sender->sending))
    sender->sending = NULL;
}

static void retire_wqes(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  for (; sender->retired != sender->fetched; sender->retired++) {
    struct wqe *wqe = wqe_at(sender, sender->retired);
    if (qp->state == IBV_QPS_ERR)
      wqe->syndrome = MLX5_CQE_SYNDROME_WR_FLUSH_ERR;
    else if (wqe->syndrome)
      qp->state = IBV_QPS_ERR;
    else if (!wqe->finished)
      return;
    if (wqe->signalled || wqe->syndrome) {
      write_cqe(qp, wqe);
      sender->freed = wqe->first_wqebb + wqe->wqebbs;
    }
  }
}

/* Replies come in order, so a failure is the oldest open WQE's, unless that was passed. */
static void fail(struct queue_pair *qp, uint8_t syndrome) {
  retire_wqes(qp);
  if (qp->requester.retired != qp->requester.fetched)
    wqe_at(&qp->requester, qp->requester.retired)->syndrome = syndrome;
  retire_wqes(qp);
}

/* A peer that is merely slow is waited for: its NIC is a thread that shares the cores. */
static void check_timeout(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (!qp->timeout_ns || now - sender->last_heard < qp->timeout_ns)
    return;
  sender->last_heard = now;
  if (sender->unheard || !node_is_alive(node_of(qp->peer_qpn), qp->peer_generation))
    fail(qp, MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR);
}

bool advance(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (sender->read == sender->rung && sender->retired == sender->fetched)
    return false;
  if (now < sender->not_before)
    return true;
  uint32_t steps_before = sender->fetched + sender->started + sender->retired;
  fetch_wqes(qp);
  if (qp->state == IBV_QPS_RTS)
    send_wqes(qp);
  retire_wqes(qp);
  check_timeout(qp);
  return sender->fetched + sender->started + sender->retired != steps_before;
}

bool take_reply(struct packet *reply) {
  struct queue_pair *qp = find_object(NULL, QUEUE_PAIR, reply->to_qpn);
  if (!has_arrived(qp, reply))
    return false;
  if (!qp || qp->state != IBV_QPS_RTS)
    return true;
  struct requester *sender = &qp->requester;
  struct wqe *wqe = wqe_at(sender, reply->serial_number);
  if (reply->serial_number - sender->retired >= sender->started - sender->retired)
    return true; /* from before a reset */
  if (reply->syndrome == MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR) {
    sender->unheard = true;
    return true;
  }
  sender->last_heard = now;
  char *destination = reply->payload_bytes ? local_memory(qp, wqe) : NULL;
  if (reply->syndrome || (reply->payload_bytes && !destination)) {
    fail(qp, reply->syndrome ? reply->syndrome : MLX5_CQE_SYNDROME_LOCAL_PROT_ERR);
    return true;
  }
  if (destination)
    store_words(destination + reply->piece_offset, reply->payload, reply->payload_bytes);
  if (++wqe->pieces_answered == wqe->pieces) {
    wqe->finished = true;
    sender->fetches_in_flight -= fetches(wqe->opcode);
  }
  return true;
}
