/* Doorbells are plain memory, so one can overwrite another before it is seen. Any doorbell
 * therefore has the doorbell record read again; without one, no WQE runs. */
#include <string.h>

#include "queues.h"

_Atomic uint64_t softnic_doorbells;

/* Differences of 16-bit counts from here up are taken as negative. */
enum { BACKWARDS = 0xc000 };

static void read_dbrec(struct queue_pair *qp) {
  struct requester *sender = &qp->requester;
  uint32_t dbrec = be32toh(*qp->dbrec), qpn = qp->object.handle;
  if (dbrec == sender->rung)
    return;
  if (qp->state != IBV_QPS_RTS && qp->state != IBV_QPS_ERR)
    die("QP %#x has WQEs in state %u, before it is ready to send", qpn, qp->state);
  if (dbrec > UINT16_MAX || (uint16_t)(dbrec - sender->rung) >= BACKWARDS)
    die("QP %#x: the doorbell record went from %u to %u", qpn, sender->rung, dbrec);
  if ((uint16_t)(dbrec - sender->freed) > qp->ring_wqebbs)
    die("QP %#x overruns its ring of %u WQEBBs: %u are posted, and CQEs cover %u", qpn,
        qp->ring_wqebbs, dbrec, sender->freed);
  sender->rung = dbrec;
  /* Most delays are short, since a test waits for each. */
  if (now >= sender->not_before && one_in(8))
    sender->not_before = now + random_below(one_in(32) ? 400000 : 20000);
}

/* A doorbell is the start of the last WQE's control segment. */
static void check_doorbell(const struct queue_pair *listener, uint64_t word) {
  struct mlx5_wqe_ctrl_seg control;
  memcpy(&control, &word, sizeof word);
  uint32_t qpn = be32toh(control.qpn_ds) >> 8;
  uint16_t wqebb = be32toh(control.opmod_idx_opcode) >> 8;
  const struct queue_pair *qp = find_object(NULL, QUEUE_PAIR, qpn);
  if (!qp && node_of(qpn) == own_node())
    return; /* destroyed since */
  if (!qp || qp->doorbell != listener->doorbell)
    die("the register of QP %#x got a doorbell for QP %#x", listener->object.handle, qpn);
  if (qp->state != IBV_QPS_RESET && (uint16_t)(qp->requester.rung - wqebb - 1) >= BACKWARDS)
    die("QP %#x: the doorbell for WQEBB %u came while the record was %u; store the record first",
        qpn, wqebb, qp->requester.rung);
}

bool answer_doorbell(struct queue_pair *qp) {
  bool rung = false;
  for (int half = 0; half < 2; half++) {
    _Atomic uint64_t *bell = (_Atomic uint64_t *)(qp->doorbell + half * DOORBELL_HALF);
    if (!atomic_load_explicit(bell, memory_order_relaxed))
      continue;
    /* Acquires the record and the WQEs, which the poster released before it rang. */
    uint64_t word = atomic_exchange(bell, 0);
    for (struct queue_pair *sharer = queue_pairs; sharer; sharer = sharer->next)
      if (sharer->doorbell == qp->doorbell)
        read_dbrec(sharer);
    check_doorbell(qp, word);
    softnic_doorbells++;
    rung = true;
  }
  return rung;
}
