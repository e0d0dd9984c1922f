/* Making queues, and writing CQEs. */
#include <errno.h>
#include <string.h>

#include "queues.h"

struct queue_pair *queue_pairs;

static bool is_placed_well(uint64_t ring, uint64_t dbrec) {
  return ring % 64 == 0 && dbrec % 8 == 0;
}

int create_cq(const struct command *command) {
  const struct ib_uverbs_create_cq *request = command->request;
  const struct mlx5_ib_create_cq *mlx5 = (const void *)(request + 1);
  struct ib_uverbs_create_cq_resp *reply = command->reply;
  if (!is_placed_well(mlx5->buf_addr, mlx5->db_addr))
    return refuse(EINVAL, "a completion queue's ring or record is misaligned");
  struct completion_queue *queue =
      new_object(command->context, COMPLETION_QUEUE, sizeof *queue, NULL, NULL);
  if (!queue)
    return ENOMEM;
  queue->ring = (char *)mlx5->buf_addr;
  queue->slots = request->cqe + 1;
  queue->slot_bytes = mlx5->cqe_size;
  queue->consumed = (_Atomic uint32_t *)mlx5->db_addr;
  reply->cq_handle = ((struct mlx5_ib_create_cq_resp *)(reply + 1))->cqn = queue->object.handle;
  reply->cqe = request->cqe;
  return 0;
}

int create_qp(const struct command *command) {
  const struct ib_uverbs_create_qp *request = command->request;
  const struct mlx5_ib_create_qp *mlx5 = (const void *)(request + 1);
  struct ib_uverbs_create_qp_resp *reply = command->reply;
  struct context *context = command->context;
  if (settings.no_create_qp)
    return ENOMEM;
  bool scatters = mlx5->flags & MLX5_QP_FLAG_SCATTER_CQE &&
                  (request->sq_sig_all || mlx5->flags & MLX5_QP_FLAG_ALLOW_SCATTER_CQE);
  if (request->qp_type != IBV_QPT_RC || scatters)
    return refuse(EOPNOTSUPP, "only RC QPs that put no data in their CQEs are modelled");

  /* Without a thread domain, QPs share the second register of the first page. */
  bool dedicated = mlx5->flags & MLX5_QP_FLAG_BFREG_INDEX;
  unsigned register_index = dedicated ? mlx5->bfreg_index : 1;
  char *doorbell = doorbell_register(context, dedicated, register_index);
  struct object *domain = find_object(context, DOMAIN, request->pd_handle);
  struct object *cq = find_object(context, COMPLETION_QUEUE, request->send_cq_handle);
  if (!doorbell || !domain || !cq || !is_placed_well(mlx5->buf_addr, mlx5->db_addr))
    return refuse(EINVAL,
                  "a QP needs a domain, a completion queue, and an aligned ring and record");

  struct queue_pair *qp = new_object(context, QUEUE_PAIR, sizeof *qp, domain, cq);
  if (!qp)
    return ENOMEM;
  qp->cq = (struct completion_queue *)cq;
  qp->ring = (const char *)mlx5->buf_addr + ((size_t)mlx5->rq_wqe_count << mlx5->rq_wqe_shift);
  qp->ring_wqebbs = mlx5->sq_wqe_count;
  qp->user_index = mlx5->uidx;
  qp->dbrec = (_Atomic uint32_t *)mlx5->db_addr + MLX5_SND_DBR;
  qp->doorbell = doorbell;
  qp->next = queue_pairs;
  queue_pairs = qp;

  *reply = (struct ib_uverbs_create_qp_resp){.qp_handle = qp->object.handle,
                                             .qpn = qp->object.handle,
                                             .max_send_wr = request->max_send_wr,
                                             .max_recv_wr = request->max_recv_wr,
                                             .max_send_sge = request->max_send_sge,
                                             .max_recv_sge = request->max_recv_sge,
                                             .max_inline_data = request->max_inline_data};
  ((struct mlx5_ib_create_qp_resp *)(reply + 1))->bfreg_index = register_index;
  return 0;
}

void release_queue_pair(struct queue_pair *qp) {
  struct queue_pair **link = &queue_pairs;
  while (*link != qp)
    link = &(*link)->next;
  *link = qp->next;
}

void write_cqe(struct queue_pair *qp, const struct wqe *wqe) {
  struct completion_queue *queue = qp->cq;
  if (((queue->produced - be32toh(*queue->consumed)) & 0xffffff) >= queue->slots)
    die("QP %#x overruns its completion queue: %u CQEs are written, the record says that "
        "%u are consumed, and there are %u slots",
        qp->object.handle, queue->produced, be32toh(*queue->consumed), queue->slots);

  union {
    struct mlx5_cqe64 any;
    struct mlx5_err_cqe error;
  } completion = {.any = {
                      .srqn_uidx = htobe32(qp->user_index),
                      .byte_cnt = htobe32(wqe->bytes),
                      .sop_drop_qpn = htobe32((uint32_t)wqe->opcode << 24 | qp->object.handle),
                      .wqe_counter = htobe16(wqe->first_wqebb),
                  }};
  completion.error.syndrome = wqe->syndrome;
  completion.any.op_own = (wqe->syndrome ? MLX5_CQE_REQ_ERR : MLX5_CQE_REQ) << 4 |
                          (queue->produced / queue->slots & MLX5_CQE_OWNER_MASK);

  /* In a 128-byte slot it is the second half. */
  char *slot =
      queue->ring + (queue->produced % queue->slots + 1) * queue->slot_bytes - sizeof completion;
  uint64_t last_word;
  size_t body = sizeof completion - sizeof last_word;
  memcpy(slot, &completion, body);
  memcpy(&last_word, (char *)&completion + body, sizeof last_word);
  /* Publishes the body and any data read; pairs with the poller's acquire of the owner bit. */
  atomic_store_explicit((_Atomic uint64_t *)(slot + body), last_word, memory_order_release);
  queue->produced++;
}
