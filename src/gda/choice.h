/* Which port a PE uses, and which of its addresses. */
#pragma once

#include "gda/verbs/module.h"

struct rsm_gda_wishes {
  const char *forced;  /* ROCSHMEM_USE_IB_HCA */
  const char *allowed; /* ROCSHMEM_HCA_LIST */
  const char *gpu;     /* its PCI bus id */
  int gid_index;       /* ROCSHMEM_GDA_GID_INDEX: RSM_NIC_MOST_GIDS for any */
  int turn;            /* picks among equally near ports */
};

/* Finds the best usable port, or leaves a reason that says what is wrong with each. */
rsm_status rsm_gda_choose_port(const struct rsm_nic_port *ports, int count,
                               const struct rsm_gda_wishes *wishes, struct rsm_nic_port *chosen);

/* Gives the GID at index `wanted`, or if any will do the one that routes furthest; or null. */
const struct rsm_nic_gid *rsm_gda_choose_gid(const struct rsm_nic_port *port, int wanted);

bool rsm_gda_is_ipv4(const uint8_t gid[16]);
