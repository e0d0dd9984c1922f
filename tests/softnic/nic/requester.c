/* The sending half of a QP: entries become packets, and replies become completions. */
#include <string.h>

#include "queues.h"

_Atomic uint64_t softnic_entries;

static struct entry *entry_at(struct requester *sender, uint32_t ticket) {
  return &sender->window[ticket % WINDOW];
}

static void fetch_entries(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (sender->retired == sender->fetched)
    sender->last_heard = now;
  while (sender->read != sender->rung && sender->fetched - sender->retired < WINDOW) {
    struct entry *entry = entry_at(sender, sender->fetched);
    read_entry(qp, sender->read, entry);
    entry->ticket = sender->fetched++;
    sender->read += entry->blocks;
    softnic_entries++;
    /* Pieces end at multiples of their size in the peer's memory, so that none splits a word. */
    bool whole = entry->is_inline || is_atomic(entry->opcode) || !entry->bytes;
    entry->pieces = whole ? 1 : (entry->remote % PIECE_BYTES + entry->bytes - 1) / PIECE_BYTES + 1;
    entry->backwards = entry->pieces > 1 && one_in(2);
  }
}

/* InfiniBand lets a write or an atomic pass an earlier read or atomic, unless it is fenced. */
static bool may_pass(const struct entry *entry) {
  return !entry->fenced && (entry->opcode == MLX5_OPCODE_RDMA_WRITE || is_atomic(entry->opcode));
}

static struct entry *choose_entry(struct requester *sender) {
  struct entry *next = entry_at(sender, sender->started), *held = sender->held;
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
  return choose_entry(sender);
}

static void describe_piece(const struct queue_pair *qp, const struct entry *entry,
                           struct packet *header) {
  *header = (struct packet){.from_qpn = qp->object.handle,
                            .to_qpn = qp->peer_qpn,
                            .ticket = entry->ticket,
                            .opcode = entry->opcode,
                            .address = entry->remote,
                            .key = entry->rkey,
                            .bytes = entry->bytes,
                            .piece_bytes = entry->bytes};
  if (entry->pieces > 1) {
    uint64_t piece = entry->backwards ? entry->pieces - 1 - entry->pieces_sent : entry->pieces_sent;
    uint64_t skew = entry->remote % PIECE_BYTES, end = (piece + 1) * PIECE_BYTES - skew;
    header->piece_offset = piece ? end - PIECE_BYTES : 0;
    header->piece_bytes = (end < entry->bytes ? end : entry->bytes) - header->piece_offset;
  }
}

static char *local_memory(const struct queue_pair *qp, const struct entry *entry) {
  return reach(&qp->object, entry->lkey, entry->local, entry->bytes,
               fetches(entry->opcode) ? IBV_ACCESS_LOCAL_WRITE : 0);
}

/* Returns false if the ring to the peer filled first. */
static bool send_entry(struct queue_pair *qp, struct entry *entry) {
  if (entry->opcode == MLX5_OPCODE_NOP)
    return entry->finished = true;
  const char *source = NULL;
  if (entry->bytes && !entry->is_inline && !(source = local_memory(qp, entry))) {
    entry->syndrome = MLX5_CQE_SYNDROME_LOCAL_PROT_ERR;
    return qp->requester.halted = true;
  }
  unsigned peer = node_of(qp->peer_qpn);
  for (; entry->pieces_sent < entry->pieces; entry->pieces_sent++) {
    struct packet header;
    describe_piece(qp, entry, &header);
    uint32_t payload_bytes = is_atomic(entry->opcode) ? sizeof entry->operands
                             : fetches(entry->opcode) ? 0
                                                      : header.piece_bytes;
    struct packet *packet = begin_packet(peer, REQUESTS, &header, payload_bytes);
    if (!packet)
      return false;
    if (is_atomic(entry->opcode))
      memcpy(packet->payload, &entry->operands, payload_bytes);
    else if (entry->is_inline)
      read_inline_data(qp, entry, packet->payload);
    else if (payload_bytes && source)
      load_words(packet->payload, source + header.piece_offset, payload_bytes);
    send_packet(peer, REQUESTS);
  }
  return true;
}

static bool greet(struct queue_pair *qp) {
  struct packet header = {
      .from_qpn = qp->object.handle, .to_qpn = qp->peer_qpn, .opcode = OPCODE_GREETING};
  unsigned peer = node_of(qp->peer_qpn);
  struct packet *packet = begin_packet(peer, REQUESTS, &header, sizeof qp->greeting);
  if (!packet)
    return false;
  memcpy(packet->payload, &qp->greeting, sizeof qp->greeting);
  send_packet(peer, REQUESTS);
  return true;
}

static void send_entries(struct queue_pair *qp) {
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
  if (!sender->greeted && !(sender->greeted = greet(qp)))
    return;
  while ((sender->sending || (sender->sending = choose_entry(sender))) &&
         send_entry(qp, sender->sending))
    sender->sending = NULL;
}

static void retire_entries(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  for (; sender->retired != sender->fetched; sender->retired++) {
    struct entry *entry = entry_at(sender, sender->retired);
    if (qp->state == IBV_QPS_ERR)
      entry->syndrome = MLX5_CQE_SYNDROME_WR_FLUSH_ERR;
    else if (entry->syndrome)
      qp->state = IBV_QPS_ERR;
    else if (!entry->finished)
      return;
    if (entry->signalled || entry->syndrome) {
      write_completion(qp, entry);
      sender->freed = entry->first_block + entry->blocks;
    }
  }
}

/* Replies come in order, so a failure is the oldest open entry's, unless that was passed. */
static void fail(struct queue_pair *qp, uint8_t syndrome) {
  retire_entries(qp);
  if (qp->requester.retired != qp->requester.fetched)
    entry_at(&qp->requester, qp->requester.retired)->syndrome = syndrome;
  retire_entries(qp);
}

/* A peer that is merely slow is waited for: its NIC is a thread that shares the cores. */
static void check_patience(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (!qp->patience || now - sender->last_heard < qp->patience)
    return;
  sender->last_heard = now;
  if (sender->unheard || !node_is_alive(node_of(qp->peer_qpn), qp->peer_tenure))
    fail(qp, MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR);
}

bool advance(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  if (sender->read == sender->rung && sender->retired == sender->fetched)
    return false;
  if (now < sender->not_before)
    return true;
  uint32_t steps_before = sender->fetched + sender->started + sender->retired;
  fetch_entries(qp);
  if (qp->state == IBV_QPS_RTS)
    send_entries(qp);
  retire_entries(qp);
  check_patience(qp);
  return sender->fetched + sender->started + sender->retired != steps_before;
}

bool take_reply(const struct packet *reply) {
  struct queue_pair *qp = find_object(NULL, QUEUE_PAIR, reply->to_qpn);
  if (!qp || qp->state != IBV_QPS_RTS)
    return true;
  struct requester *sender = &qp->requester;
  struct entry *entry = entry_at(sender, reply->ticket);
  if (reply->ticket - sender->retired >= sender->started - sender->retired)
    return true; /* from before a reset */
  if (reply->syndrome == MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR) {
    sender->unheard = true;
    return true;
  }
  sender->last_heard = now;
  char *destination = reply->payload_bytes ? local_memory(qp, entry) : NULL;
  if (reply->syndrome || (reply->payload_bytes && !destination)) {
    fail(qp, reply->syndrome ? reply->syndrome : MLX5_CQE_SYNDROME_LOCAL_PROT_ERR);
    return true;
  }
  if (destination)
    store_words(destination + reply->piece_offset, reply->payload, reply->payload_bytes);
  if (++entry->pieces_answered == entry->pieces) {
    entry->finished = true;
    sender->fetches_in_flight -= fetches(entry->opcode);
  }
  return true;
}
