/* The interface of librocshmem_verbs.so, the only code that links libibverbs and libmlx5. It makes
 * the calls and leaves all choices to GDA. A function that returns a status leaves a reason if it
 * fails. */
#pragma once

#include <rocshmem/detail/gda/state_abi.h>
#include <unistd.h>

#include "base/status.h"

/* What a peer must know to connect to a port. */
struct rsm_nic_address {
  uint8_t gid[16];
  uint32_t max_message_bytes;
  uint16_t lid;
  uint8_t mtu;                /* an ibv_mtu */
  uint8_t max_incoming_reads; /* the reads and atomics that a QP can serve at once */
  bool infiniband, needs_gid;
};

struct rsm_nic_gid {
  uint8_t bytes[16];
  uint8_t index;
  bool roce_v2;
};

/* An address handle has 8 bits for the index of its GID. */
enum { RSM_NIC_MAX_GIDS = 256 };

/* The most ports of a node that are looked at. */
enum { RSM_NIC_MAX_PORTS = 256 };

struct rsm_nic_port {
  char nic[64];
  char folder[256]; /* the NIC's folder in sysfs */
  int number;
  const char *defect;             /* why kernels cannot use it, or null */
  struct rsm_nic_address address; /* The caller fills in the GID. */
  uint8_t max_outgoing_reads;
  int gid_count;
  struct rsm_nic_gid gids[RSM_NIC_MAX_GIDS];
};

/* The path from a port of this PE to another. */
struct rsm_nic_route {
  const struct rsm_nic_port *from;
  const struct rsm_nic_address *to;
  int gid_index, traffic_class;
};

struct rsm_nic_keys {
  void *registration; /* an ibv_mr, or null */
  uint32_t lkey, rkey;
};

/* What an error CQE says. */
struct rsm_nic_failure {
  int pe, rail;
  uint32_t syndrome, vendor_syndrome;
};

/* The memory of a kernel QP of `depth` WQEBBs: its send queue, a CQ of twice as many CQEs (libmlx5
 * adds one, and rounds up to a power of two), and room for the doorbell records and for alignment
 * to pages. */
static inline size_t rsm_nic_qp_bytes(uint32_t depth) {
  return (size_t)depth * 3 * RSM_MLX5_WQEBB_BYTES + 5 * (size_t)sysconf(_SC_PAGESIZE);
}

/* How many requests all host QPs together may have outstanding. They share one CQ. */
enum { RSM_NIC_HOST_DEPTH = 64 };

struct rsm_nic;
struct rsm_nic_qp;

struct rsm_verbs_module {
  /* Describes at most `most` ports, including unusable ones, and gives their number. */
  int (*list_ports)(struct rsm_nic_port *ports, int most);

  /* close and destroy_qp also free what a failed call has left. `name` must outlive the NIC. */
  rsm_status (*open)(struct rsm_nic **nic, const char *name);
  void (*close)(struct rsm_nic *nic);

  /* Registers through `dmabuf` unless that is negative. Only `shared` memory is open to peers. */
  bool (*register_memory)(struct rsm_nic *nic, void *base, size_t bytes, int dmabuf,
                          uint64_t dmabuf_offset, bool shared, enum rsm_gda_ordering ordering,
                          struct rsm_nic_keys *keys);
  void (*deregister_memory)(struct rsm_nic_keys *keys);

  /* A kernel QP lies in `memory`, which has rsm_nic_qp_bytes(depth). Its user bypasses libmlx5, and
   * posts and polls through `mlx5`. */
  rsm_status (*create_kernel_qp)(struct rsm_nic *nic, struct rsm_nic_qp **qp, uint32_t depth,
                                 char *memory, struct rsm_mlx5_qp *mlx5);
  /* A host QP is used through post and poll. */
  rsm_status (*create_host_qp)(struct rsm_nic *nic, struct rsm_nic_qp **qp);
  uint32_t (*qp_number)(const struct rsm_nic_qp *qp);
  rsm_status (*connect_qp)(struct rsm_nic_qp *qp, const struct rsm_nic_route *route,
                           uint32_t peer_qpn);
  void (*destroy_qp)(struct rsm_nic_qp *qp);

  /* Posts a read, a write (even an empty one) or an atomic. `pe` comes back in a failure. */
  rsm_status (*post)(struct rsm_nic_qp *qp, int pe, const struct rsm_gda_request *request);
  /* Gives the rsm_gda_outcome of the next CQE of any host QP. */
  int (*poll)(struct rsm_nic *nic, struct rsm_nic_failure *failure);
};

#define RSM_VERBS_MODULE_FILE "librocshmem_verbs.so"
#define RSM_VERBS_MODULE_SYMBOL "rocshmem_verbs_module"
