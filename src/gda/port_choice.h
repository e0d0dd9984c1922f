/* Chooses a PE's NIC ports, and the GID (the address) that it uses on each. */
#pragma once

#include "gda/verbs/module.h"

struct rsm_gda_port_criteria {
  const char *forced;      /* ROCSHMEM_USE_IB_HCA */
  const char *allowed;     /* ROCSHMEM_HCA_LIST */
  int gid_index;           /* ROCSHMEM_GDA_GID_INDEX: RSM_NIC_MAX_GIDS for any */
  const char *const *gpus; /* the PCI bus ids of the GPUs of the node's PEs */
  int pes, own;            /* their number, and this PE's index among them */
};

/* Finds the best usable ports, and deals them out among the node's PEs for which they are best. It
 * gives this PE's number of ports, a power of two up to `most`. If that is 0, it leaves a reason
 * that says what is wrong with each port. */
int rsm_gda_choose_ports(const struct rsm_nic_port *ports, int count,
                         const struct rsm_gda_port_criteria *criteria, int most,
                         const struct rsm_nic_port *chosen[RSM_GDA_RAILS]);

/* Gives the GID at index `wanted`, or null. For RSM_NIC_MAX_GIDS it gives the most routable GID. */
const struct rsm_nic_gid *rsm_gda_choose_gid(const struct rsm_nic_port *port, int wanted);

bool rsm_gda_is_ipv4(const uint8_t gid[16]);
