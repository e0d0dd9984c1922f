/* The receiving half of a QP: it checks a request, carries it out, and replies. */
#include <string.h>

#include "queues.h"

static bool is_listening(const struct queue_pair *qp) {
  return qp && (qp->state == IBV_QPS_RTR || qp->state == IBV_QPS_RTS);
}

static const char *difference(const struct path *got, const struct path *expected) {
  if (got->from_qpn != expected->from_qpn)
    return "QP number";
  if (memcmp(&got->from, &expected->from, sizeof got->from) != 0 ||
      memcmp(&got->to, &expected->to, sizeof got->to) != 0)
    return "LID, GID or RoCE version";
  if (got->first_psn != expected->first_psn)
    return "packet sequence number";
  return got->mtu != expected->mtu ? "MTU" : NULL;
}

static void take_handshake(struct queue_pair *qp, const struct packet *request) {
  struct handshake handshake;
  memcpy(&handshake, request->payload, sizeof handshake);
  if (!is_listening(qp)) {
    refuse(0, "QP %#x sends to QP %#x, which is missing or not ready to receive", request->from_qpn,
           request->to_qpn);
    return;
  }
  const char *fault = difference(&handshake.path, &qp->expected);
  if (fault) {
    refuse(0, "QP %#x and QP %#x disagree on a %s", request->from_qpn, request->to_qpn, fault);
    return;
  }
  qp->connected = true;
  qp->accepts_reads = qp->reads_accepted && qp->reads_accepted >= handshake.reads_at_once;
}

/* A set bit of the boundary ends a field: the carry out of it is dropped. */
static uint64_t add_fields(uint64_t a, uint64_t b, uint64_t boundary) {
  return ((a & ~boundary) + (b & ~boundary)) ^ ((a ^ b) & boundary);
}

/* A load and then a store, as on a real NIC: atomic only against this NIC's other atomics. */
static void perform_atomic(const struct packet *request, char *target, char *result) {
  struct operands operands;
  memcpy(&operands, request->payload, sizeof operands);
  uint64_t old = 0, value, mask = operands.swap_mask_or_boundary;
  load_words((char *)&old, target, request->bytes);
  if (request->opcode == MLX5_OPCODE_ATOMIC_FA || request->opcode == MLX5_OPCODE_ATOMIC_MASKED_FA)
    value = add_fields(old, operands.swap_or_add, mask);
  else if ((old ^ operands.compare) & operands.compare_mask)
    value = old;
  else
    value = (old & ~mask) | (operands.swap_or_add & mask);
  if (value != old)
    store_words(target, (const char *)&value, request->bytes);
  /* The NIC turns only 8-byte results to the host's order. */
  if (request->bytes == 4)
    old = htobe32(old);
  memcpy(result, &old, request->bytes);
}

static struct {
  char *target; /* or null */
  uint32_t bytes;
  _Alignas(8) char payload[PIECE_BYTES];
} held;

void land_held_write(void) {
  if (held.target)
    store_words(held.target, held.payload, held.bytes);
  held.target = NULL;
}

/* A relaxed write may pass earlier writes. So one is sometimes held back until a request comes that
 * may not, or until the engine's round ends. */
static void write_relaxed(struct queue_pair *qp, const struct packet *request, char *target) {
  qp->link->relaxed_bytes += request->piece_bytes;
  if (held.target || !one_in(2)) {
    store_words(target, request->payload, request->piece_bytes);
    return;
  }
  held.target = target;
  held.bytes = request->piece_bytes;
  memcpy(held.payload, request->payload, held.bytes);
}

/* Every piece checks the whole range, so that a bad request changes nothing. */
static uint8_t perform(struct queue_pair *qp, const struct packet *request, char *result) {
  unsigned right = is_atomic(request->opcode) ? IBV_ACCESS_REMOTE_ATOMIC
                   : fetches(request->opcode) ? IBV_ACCESS_REMOTE_READ
                                              : IBV_ACCESS_REMOTE_WRITE;
  if (!(qp->rights & right))
    return refuse(MLX5_CQE_SYNDROME_REMOTE_ACCESS_ERR, "QP %#x does not allow access %#x",
                  request->to_qpn, right);
  if (fetches(request->opcode) && !qp->accepts_reads)
    return refuse(MLX5_CQE_SYNDROME_REMOTE_INVAL_REQ_ERR,
                  "QP %#x: max_dest_rd_atomic is 0, or below the peer's max_rd_atomic",
                  request->to_qpn);
  if (is_atomic(request->opcode) && request->address % request->bytes)
    return refuse(MLX5_CQE_SYNDROME_REMOTE_INVAL_REQ_ERR, "QP %#x: an atomic is misaligned",
                  request->to_qpn);
  if (!request->bytes)
    return 0;
  char *target = reach(&qp->object, request->key, request->address, request->bytes, right);
  if (!target)
    return MLX5_CQE_SYNDROME_REMOTE_ACCESS_ERR;
  target += request->piece_offset;
  if (!fetches(request->opcode) && is_relaxed(&qp->object, request->key)) {
    write_relaxed(qp, request, target);
    return 0;
  }
  land_held_write();
  if (is_atomic(request->opcode))
    perform_atomic(request, target, result);
  else if (fetches(request->opcode))
    load_words(result, target, request->piece_bytes);
  else
    store_words(target, request->payload, request->piece_bytes);
  return 0;
}

bool take_request(struct packet *request) {
  struct queue_pair *qp = find_object(NULL, QUEUE_PAIR, request->to_qpn);
  if (request->opcode == OPCODE_HANDSHAKE) {
    take_handshake(qp, request);
    return true;
  }
  if (!has_arrived(qp, request))
    return false;
  unsigned peer = node_of(request->from_qpn);
  struct packet *reply =
      begin_packet(peer, REPLIES, request, fetches(request->opcode) ? request->piece_bytes : 0);
  if (!reply)
    return false;
  reply->to_qpn = request->from_qpn;
  /* A real NIC would stay silent; the requester acts as if this one had. */
  if (!is_listening(qp) || !qp->connected || qp->peer_qpn != request->from_qpn)
    reply->syndrome = MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR;
  else if ((reply->syndrome = perform(qp, request, reply->payload)) &&
           qp->peer_qpn != request->to_qpn)
    qp->state = IBV_QPS_ERR; /* a QP joined to itself gets there by the reply */
  if (reply->syndrome)
    reply->payload_bytes = 0;
  if (is_listening(qp))
    depart(qp, reply, false);
  send_packet(peer, REPLIES);
  return true;
}
