/* Chooses a PE's NIC port, and the GID (the address) that it uses on that port. */
#pragma once

#include "gda/verbs/module.h"

struct rsm_gda_port_criteria {
  const char *forced;  /* ROCSHMEM_USE_IB_HCA */
  const char *allowed; /* ROCSHMEM_HCA_LIST */
  const char *gpu;     /* the PCI bus id of the PE's GPU */
  int gid_index;       /* ROCSHMEM_GDA_GID_INDEX: RSM_NIC_MAX_GIDS for any */
  int tie_breaker;     /* picks among equally good ports, so that PEs spread over them */
};

/* Finds the best usable port, or leaves a reason that says what is wrong with each. */
rsm_status rsm_gda_choose_port(const struct rsm_nic_port *ports, int count,
                               const struct rsm_gda_port_criteria *criteria,
                               struct rsm_nic_port *chosen);

/* Gives the GID at index `wanted`, or null. For RSM_NIC_MAX_GIDS it gives the most routable GID. */
const struct rsm_nic_gid *rsm_gda_choose_gid(const struct rsm_nic_port *port, int wanted);

bool rsm_gda_is_ipv4(const uint8_t gid[16]);
