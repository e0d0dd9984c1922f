/* The module's queue pairs. module.h describes these functions. */
#pragma once

#include <infiniband/verbs.h>

#include "gda/verbs/module.h"

struct rsm_nic {
  const char *name;
  struct ibv_context *context;
  struct ibv_pd *domain;
  struct ibv_cq *driver_completions;
};

/* Leaves the reason that `step` has failed with errno. */
rsm_status rsm_verbs_failed(const char *nic_name, const char *step);

rsm_status rsm_verbs_create_direct_queue(struct rsm_nic *nic, struct rsm_nic_queue **result,
                                         uint32_t depth, char *memory,
                                         struct rsm_gda_queue_parts *parts);
rsm_status rsm_verbs_create_driver_queue(struct rsm_nic *nic, struct rsm_nic_queue **result);
uint32_t rsm_verbs_queue_number(const struct rsm_nic_queue *queue);
rsm_status rsm_verbs_connect_queue(struct rsm_nic_queue *queue, const struct rsm_nic_route *route,
                                   uint32_t peer_number);
void rsm_verbs_destroy_queue(struct rsm_nic_queue *queue);
rsm_status rsm_verbs_post(struct rsm_nic_queue *queue, int pe,
                          const struct rsm_gda_request *request);
int rsm_verbs_poll(struct rsm_nic *nic, struct rsm_nic_failure *failure);
