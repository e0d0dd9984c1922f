/* Parses WQEs, with the structures and constants of rdma-core. */
#include <string.h>

#include "queues.h"

enum { SEGMENT = 16, MAX_SEGMENTS = 63, OPMOD_MASKED_32 = 8, OPMOD_MASKED_64 = 9 };

/* All but the initiator's small fence hold a WQE behind earlier reads and atomics. */
enum { FENCE_MODES = 7 << 5 };

struct cursor {
  const struct queue_pair *qp;
  size_t position; /* bytes into the ring, which a WQE may wrap around */
  size_t end;
};

static void take(struct cursor *cursor, void *out, size_t bytes) {
  size_t ring_bytes = (size_t)cursor->qp->ring_wqebbs * MLX5_SEND_WQE_BB;
  size_t start = cursor->position % ring_bytes;
  size_t first = bytes < ring_bytes - start ? bytes : ring_bytes - start;
  memcpy(out, cursor->qp->ring + start, first);
  memcpy((char *)out + first, cursor->qp->ring, bytes - first);
  cursor->position += bytes;
}

/* Each of these returns what is wrong, or null. */

static const char *take_remote(struct cursor *cursor, struct wqe *wqe) {
  struct mlx5_wqe_raddr_seg segment;
  take(cursor, &segment, sizeof segment);
  wqe->remote = be64toh(segment.raddr);
  wqe->rkey = be32toh(segment.rkey);
  return segment.reserved ? "a reserved field is not zero" : NULL;
}

static const char *take_data(struct cursor *cursor, struct wqe *wqe) {
  if (cursor->position == cursor->end)
    return NULL;
  struct mlx5_wqe_data_seg segment;
  take(cursor, &segment, sizeof segment);
  wqe->is_inline = be32toh(segment.byte_count) & MLX5_INLINE_SEG;
  wqe->bytes = be32toh(segment.byte_count) & ~MLX5_INLINE_SEG;
  wqe->lkey = be32toh(segment.lkey);
  wqe->local = be64toh(segment.addr);
  if (!wqe->is_inline)
    return wqe->bytes ? NULL : "a data segment of length 0 means 2 GiB";
  size_t with_count = sizeof(struct mlx5_wqe_inl_data_seg) + wqe->bytes;
  cursor->position += (with_count - 1) / SEGMENT * SEGMENT;
  return wqe->opcode == MLX5_OPCODE_RDMA_WRITE ? NULL : "only a write can be inline";
}

/* libmlx5 has no masked atomics, so rdma-core has no structure for them. Their operands follow
 * each other: addend and boundary, or swap, compare and the masks of those two. */
static void take_masked_operands(struct cursor *cursor, struct wqe *wqe, size_t width) {
  bool swaps = wqe->opcode == MLX5_OPCODE_ATOMIC_MASKED_CS;
  uint64_t values[4] = {0};
  for (int i = 0; i < (swaps ? 4 : 2); i++) {
    take(cursor, &values[i], width);
    values[i] = be64toh(values[i]) >> (64 - 8 * width);
  }
  cursor->position = (cursor->position + SEGMENT - 1) / SEGMENT * SEGMENT;
  wqe->operands = swaps ? (struct operands){values[0], values[1], values[2], values[3]}
                        : (struct operands){values[0], 0, values[1], 0};
}

static void take_plain_operands(struct cursor *cursor, struct wqe *wqe) {
  struct mlx5_wqe_atomic_seg segment;
  take(cursor, &segment, sizeof segment);
  uint64_t mask = wqe->opcode == MLX5_OPCODE_ATOMIC_CS ? UINT64_MAX : 0;
  wqe->operands =
      (struct operands){be64toh(segment.swap_add), be64toh(segment.compare), mask, mask};
}

static bool is_masked(uint8_t opcode) {
  return opcode == MLX5_OPCODE_ATOMIC_MASKED_CS || opcode == MLX5_OPCODE_ATOMIC_MASKED_FA;
}

static const char *take_segments(struct cursor *cursor, struct wqe *wqe, uint8_t opmod) {
  if (wqe->opcode == MLX5_OPCODE_NOP)
    return NULL;
  if (wqe->opcode != MLX5_OPCODE_RDMA_WRITE && !fetches(wqe->opcode))
    return "this opcode is not modelled";
  if (is_masked(wqe->opcode) ? opmod != OPMOD_MASKED_32 && opmod != OPMOD_MASKED_64 : opmod != 0)
    return "the opcode has no such modifier";
  const char *fault = take_remote(cursor, wqe);
  size_t width = opmod == OPMOD_MASKED_32 ? 4 : 8;
  if (is_masked(wqe->opcode))
    take_masked_operands(cursor, wqe, width);
  else if (is_atomic(wqe->opcode))
    take_plain_operands(cursor, wqe);
  if (fault || (fault = take_data(cursor, wqe)))
    return fault;
  if (cursor->position != cursor->end)
    return "its count of segments is wrong, or it has more than one data segment";
  return is_atomic(wqe->opcode) && wqe->bytes != width ? "its result has the wrong size" : NULL;
}

static uint8_t syndrome_by_settings(const struct queue_pair *qp, const struct wqe *wqe) {
  if ((settings.no_atomics && is_atomic(wqe->opcode)) ||
      (settings.no_masked_atomics && is_masked(wqe->opcode)))
    return MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR;
  if (wqe->bytes > settings.max_message)
    return refuse(MLX5_CQE_SYNDROME_LOCAL_LENGTH_ERR, "QP %#x: %u bytes exceed max_msg_sz",
                  qp->object.handle, wqe->bytes);
  return wqe->bytes == settings.failing_bytes ? settings.failing_syndrome : 0;
}

void read_wqe(const struct queue_pair *qp, uint16_t first_wqebb, struct wqe *wqe) {
  size_t start = (size_t)first_wqebb * MLX5_SEND_WQE_BB;
  struct cursor cursor = {qp, start, 0};
  struct mlx5_wqe_ctrl_seg control;
  take(&cursor, &control, sizeof control);
  uint32_t head = be32toh(control.opmod_idx_opcode), segments = be32toh(control.qpn_ds) & 0xff;
  cursor.end = start + segments * SEGMENT;
  *wqe = (struct wqe){
      .first_wqebb = first_wqebb,
      .wqebbs = (segments * SEGMENT + MLX5_SEND_WQE_BB - 1) / MLX5_SEND_WQE_BB,
      .opcode = head & 0xff,
      .signalled = control.fm_ce_se & MLX5_WQE_CTRL_CQ_UPDATE,
      .fenced = (control.fm_ce_se & FENCE_MODES) > MLX5_WQE_CTRL_INITIATOR_SMALL_FENCE,
  };

  const char *fault;
  if ((uint16_t)(head >> 8) != first_wqebb || be32toh(control.qpn_ds) >> 8 != qp->object.handle)
    fault = "it has another counter or QP number; was it written before the doorbell record?";
  else if (!segments || segments > MAX_SEGMENTS ||
           wqe->wqebbs > (uint16_t)(qp->requester.rung - first_wqebb))
    fault = "its length is 0, or reaches past the doorbell record";
  else
    fault = take_segments(&cursor, wqe, head >> 24);

  if (!fault) {
    wqe->syndrome = syndrome_by_settings(qp, wqe);
    return;
  }
  if (!wqe->wqebbs || wqe->wqebbs > (uint16_t)(qp->requester.rung - first_wqebb))
    wqe->wqebbs = 1;
  wqe->syndrome = refuse(MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR, "QP %#x: WQE %08x at WQEBB %u: %s",
                         qp->object.handle, head, first_wqebb, fault);
}

void read_inline_data(const struct queue_pair *qp, const struct wqe *wqe, char *data) {
  size_t headers = sizeof(struct mlx5_wqe_ctrl_seg) + sizeof(struct mlx5_wqe_raddr_seg) +
                   sizeof(struct mlx5_wqe_inl_data_seg);
  struct cursor cursor = {qp, (size_t)wqe->first_wqebb * MLX5_SEND_WQE_BB + headers, 0};
  take(&cursor, data, wqe->bytes);
}
