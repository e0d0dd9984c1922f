/* A QP's way from RESET to RTS, held to the kernel's rules. */
#include <errno.h>
#include <netinet/in.h>
#include <string.h>

#include "queues.h"

enum { PSN_MASK = 0xffffff };

static const struct step {
  enum ibv_qp_state from;
  unsigned needed, optional;
} steps[] = {
    [IBV_QPS_INIT] = {IBV_QPS_RESET, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS, 0},
    [IBV_QPS_RTR] = {IBV_QPS_INIT,
                     IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                         IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER,
                     IBV_QP_ACCESS_FLAGS | IBV_QP_PKEY_INDEX},
    [IBV_QPS_RTS] = {IBV_QPS_RTR,
                     IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                         IBV_QP_MAX_QP_RD_ATOMIC,
                     IBV_QP_ACCESS_FLAGS | IBV_QP_MIN_RNR_TIMER | IBV_QP_CUR_STATE},
};

static struct in6_addr ip_of(const struct address *address) {
  struct in6_addr ip;
  memcpy(&ip, address->gid, sizeof ip);
  return ip;
}

/* Two machines are taken to have a router between them. */
static int find_roce_path(struct queue_pair *qp, const struct ib_uverbs_qp_dest *wanted,
                          unsigned peer, struct path *path) {
  if (!wanted->is_global ||
      !read_gid(qp->object.context, qp->port, wanted->sgid_index, &path->from))
    return refuse(EINVAL, "RoCE needs is_global and a GID; is_global is %u, and the slot is %u",
                  wanted->is_global, wanted->sgid_index);
  path->to.roce_version = path->from.roce_version;
  memcpy(path->to.gid, wanted->dgid, sizeof path->to.gid);
  struct in6_addr from = ip_of(&path->from), to = ip_of(&path->to);
  if (IN6_IS_ADDR_V4MAPPED(&from) != IN6_IS_ADDR_V4MAPPED(&to))
    return refuse(EINVAL, "one GID of the path is IPv4, and the other is not");
  qp->has_route &=
      node_is_on_this_host(peer) ||
      (path->from.roce_version == 2 && !IN6_IS_ADDR_LINKLOCAL(&from) && wanted->hop_limit > 1);
  return 0;
}

static int to_init(struct queue_pair *qp, const struct ib_uverbs_modify_qp *request) {
  struct port port;
  if (!read_port(qp->object.context, request->port_num, &port) || request->pkey_index != 0)
    return refuse(EINVAL, "there is no port %u with a partition key %u", request->port_num,
                  request->pkey_index);
  qp->port = request->port_num;
  qp->link = find_link(qp->object.context->index, qp->port);
  return 0;
}

static int to_ready_to_receive(struct queue_pair *qp, const struct ib_uverbs_modify_qp *request) {
  const struct ib_uverbs_qp_dest *wanted = &request->dest;
  unsigned peer = node_of(request->dest_qp_num);
  struct port port;
  if (wanted->port_num != qp->port || !read_port(qp->object.context, qp->port, &port))
    return refuse(EINVAL, "the path leaves port %u, but the QP is on port %u", wanted->port_num,
                  qp->port);
  if (request->path_mtu < IBV_MTU_256 || request->path_mtu > port.mtu ||
      request->max_dest_rd_atomic > MAX_READS)
    return refuse(EINVAL, "path_mtu %u or max_dest_rd_atomic %u is beyond the port's",
                  request->path_mtu, request->max_dest_rd_atomic);

  struct path path = {.from_qpn = qp->object.handle, .mtu = request->path_mtu};
  qp->has_route = port.active;
  if (port.ethernet) {
    int error = find_roce_path(qp, wanted, peer, &path);
    if (error)
      return error;
  } else {
    path.from.lid = port.lid;
    path.to.lid = wanted->dlid;
  }
  qp->handshake.path = path;
  qp->expected = (struct path){.from = path.to,
                               .to = path.from,
                               .from_qpn = request->dest_qp_num,
                               .first_psn = request->rq_psn & PSN_MASK,
                               .mtu = path.mtu};
  qp->peer_qpn = request->dest_qp_num;
  qp->peer_generation = node_generation(peer);
  qp->reads_accepted = request->max_dest_rd_atomic;
  trace("%s port %u connected with GID index %u, traffic class %u", qp->object.context->name,
        qp->port, wanted->sgid_index, wanted->traffic_class);
  return 0;
}

static int to_ready_to_send(struct queue_pair *qp, const struct ib_uverbs_modify_qp *request) {
  if (request->max_rd_atomic > MAX_READS || request->timeout > 31 || request->retry_cnt > 7)
    return refuse(EINVAL, "max_rd_atomic %u, timeout %u or retry_cnt %u is too large",
                  request->max_rd_atomic, request->timeout, request->retry_cnt);
  qp->handshake.path.first_psn = request->sq_psn & PSN_MASK;
  qp->handshake.reads_at_once = request->max_rd_atomic;
  qp->timeout_ns = request->timeout ? (4096ull << request->timeout) * (request->retry_cnt + 1) : 0;
  return 0;
}

static int take_step(struct queue_pair *qp, const struct ib_uverbs_modify_qp *request) {
  unsigned to = request->qp_state, given = request->attr_mask & ~IBV_QP_STATE;
  if (to == IBV_QPS_RESET || to == IBV_QPS_ERR)
    return given ? refuse(EINVAL, "a QP enters state %u with no other attribute", to) : 0;
  if (to > IBV_QPS_RTS || steps[to].from != qp->state)
    return refuse(EINVAL, "a QP cannot go from state %u to state %u", qp->state, to);
  if ((given & ~steps[to].optional) != steps[to].needed)
    return refuse(EINVAL, "state %u needs the attributes %#x, not %#x", to, steps[to].needed,
                  given);
  return to == IBV_QPS_INIT  ? to_init(qp, request)
         : to == IBV_QPS_RTR ? to_ready_to_receive(qp, request)
                             : to_ready_to_send(qp, request);
}

int modify_qp(const struct command *command) {
  const struct ib_uverbs_modify_qp *request = command->request;
  struct queue_pair *qp = find_object(command->context, QUEUE_PAIR, request->qp_handle);
  if (!qp || !(request->attr_mask & IBV_QP_STATE))
    return refuse(EINVAL, "a change needs a QP and IBV_QP_STATE");
  int error = take_step(qp, request);
  if (error)
    return error;
  qp->state = request->qp_state;
  if (request->attr_mask & IBV_QP_ACCESS_FLAGS)
    qp->rights = request->qp_access_flags;
  if (qp->state == IBV_QPS_RESET) {
    memset(&qp->requester, 0, sizeof qp->requester);
    qp->connected = false;
  }
  return 0;
}
