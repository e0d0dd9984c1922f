/* The kernel's verbs interface, in its older form: a command is a write() to the device file. */
#include <errno.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <string.h>

#include "queues.h"

static int alloc_pd(const struct command *command) {
  struct object *domain = new_object(command->context, DOMAIN, sizeof *domain, NULL, NULL);
  if (!domain)
    return ENOMEM;
  struct ib_uverbs_alloc_pd_resp *reply = command->reply;
  reply->pd_handle = ((struct mlx5_ib_alloc_pd_resp *)(reply + 1))->pdn = domain->handle;
  return 0;
}

#define DESTROY(kind, type, field) \
  destroy_object(command->context, kind, ((const struct type *)command->request)->field)

static int dispatch(uint32_t number, const struct command *command) {
  switch (number) {
  case IB_USER_VERBS_CMD_GET_CONTEXT: return get_context(command);
  case IB_USER_VERBS_CMD_QUERY_DEVICE: return query_device(command);
  case IB_USER_VERBS_CMD_QUERY_PORT: return query_port(command);
  case IB_USER_VERBS_CMD_ALLOC_PD: return alloc_pd(command);
  case IB_USER_VERBS_CMD_REG_MR: return reg_mr(command);
  case IB_USER_VERBS_CMD_CREATE_CQ: return create_cq(command);
  case IB_USER_VERBS_CMD_CREATE_QP: return create_qp(command);
  case IB_USER_VERBS_CMD_MODIFY_QP: return modify_qp(command);
  case IB_USER_VERBS_CMD_DEALLOC_PD: return DESTROY(DOMAIN, ib_uverbs_dealloc_pd, pd_handle);
  case IB_USER_VERBS_CMD_DEREG_MR: return DESTROY(REGION, ib_uverbs_dereg_mr, mr_handle);
  case IB_USER_VERBS_CMD_DESTROY_CQ:
    return DESTROY(COMPLETION_QUEUE, ib_uverbs_destroy_cq, cq_handle);
  case IB_USER_VERBS_CMD_DESTROY_QP: return DESTROY(QUEUE_PAIR, ib_uverbs_destroy_qp, qp_handle);
  default: return refuse(EOPNOTSUPP, "verbs command %u is not modelled", number);
  }
}

int run_command(struct context *context, const void *message, size_t bytes) {
  /* Copies, since libmlx5's structures may be shorter or longer than those of our headers. */
  uint64_t request[64] = {0}, reply[64] = {0};
  const struct ib_uverbs_cmd_hdr *header = message;
  if (bytes < sizeof *header || bytes > sizeof request || header->out_words * 4u > sizeof reply)
    return EINVAL;
  if (header->command & IB_USER_VERBS_CMD_FLAG_EXTENDED)
    return EOPNOTSUPP; /* libibverbs then tries the plain form, if there is one */
  memcpy(request, header + 1, bytes - sizeof *header);
  int error = dispatch(header->command, &(struct command){context, request, reply});
  if (!error && header->out_words)
    memcpy((void *)request[0], reply, header->out_words * 4);
  return error;
}

/* ENOTTY sends libibverbs back to write(), but dma-buf registration has no such form. */
int run_ioctl(struct context *context, void *message) {
  const struct ib_uverbs_ioctl_hdr *header = message;
  if (header->object_id != UVERBS_OBJECT_MR || header->method_id != UVERBS_METHOD_REG_DMABUF_MR)
    return ENOTTY;
  return reg_dmabuf_mr(context, message);
}
