/* What librocshmem_verbs.so offers. It alone links libibverbs and libmlx5, and it decides nothing.
 * A function that gives a status leaves a reason if it fails. */
#pragma once

#include <rocshmem/detail/gda/state_abi.h>
#include <unistd.h>

#include "base/status.h"

/* How a port is reached. */
struct rsm_nic_address {
  uint8_t gid[16];
  uint16_t lid;
  uint8_t mtu;            /* an ibv_mtu */
  uint8_t incoming_reads; /* and atomics, that a queue pair can serve at once */
  bool infiniband, needs_gid;
};

struct rsm_nic_gid {
  uint8_t bytes[16];
  uint8_t index;
  bool roce_v2;
};

/* A route names its GID in 8 bits. */
enum { RSM_NIC_MOST_GIDS = 256 };

struct rsm_nic_port {
  char nic[64];
  char folder[256]; /* the NIC's, in sysfs */
  int number;
  const char *flaw;               /* why kernels cannot use it, or null */
  struct rsm_nic_address address; /* but for its GID */
  uint8_t outgoing_reads;
  uint32_t largest_message;
  int gid_count;
  struct rsm_nic_gid gids[RSM_NIC_MOST_GIDS];
};

/* The way from a port of this PE to another. */
struct rsm_nic_route {
  const struct rsm_nic_port *from;
  const struct rsm_nic_address *to;
  int gid_index, traffic_class;
};

struct rsm_nic_keys {
  void *registration;
  uint32_t local, remote;
};

struct rsm_nic_failure {
  int pe;
  uint32_t syndrome, vendor_syndrome;
};

/* What a direct queue of `depth` blocks needs for its records and two rings, in whole pages. */
static inline size_t rsm_nic_queue_bytes(uint32_t depth) {
  return (size_t)depth * 3 * RSM_GDA_BLOCK_BYTES + 5 * (size_t)sysconf(_SC_PAGESIZE);
}

/* The requests that all of a NIC's driver queues together may have unfinished. */
enum { RSM_NIC_DRIVER_DEPTH = 64 };

struct rsm_nic;
struct rsm_nic_queue;

struct rsm_verbs_module {
  /* Gives how many it wrote. */
  int (*list_ports)(struct rsm_nic_port *ports, int most);

  /* close and destroy_queue also free what a failed call has left. `name` must outlive the NIC. */
  rsm_status (*open)(struct rsm_nic **nic, const char *name);
  void (*close)(struct rsm_nic *nic);

  /* Registers through `dmabuf` unless that is negative. Only `shared` memory is open to peers. */
  bool (*register_memory)(struct rsm_nic *nic, void *base, size_t bytes, int dmabuf,
                          uint64_t dmabuf_offset, bool shared, struct rsm_nic_keys *keys);
  void (*deregister_memory)(struct rsm_nic_keys *keys);

  /* A direct queue lies in `memory`, and is worked through `parts`. */
  rsm_status (*create_direct_queue)(struct rsm_nic *nic, struct rsm_nic_queue **queue,
                                    uint32_t depth, char *memory,
                                    struct rsm_gda_queue_parts *parts);
  /* A driver queue is worked through post and poll. */
  rsm_status (*create_driver_queue)(struct rsm_nic *nic, struct rsm_nic_queue **queue);
  uint32_t (*queue_number)(const struct rsm_nic_queue *queue);
  rsm_status (*connect_queue)(struct rsm_nic_queue *queue, const struct rsm_nic_route *route,
                              uint32_t peer_number);
  void (*destroy_queue)(struct rsm_nic_queue *queue);

  /* Takes a read, a write (even empty), or an atomic. `pe` comes back in a failure. */
  rsm_status (*post)(struct rsm_nic_queue *queue, int pe, const struct rsm_gda_request *request);
  /* Gives the rsm_gda_outcome of the next request on any driver queue. */
  int (*poll)(struct rsm_nic *nic, struct rsm_nic_failure *failure);
};

#define RSM_VERBS_MODULE_FILE "librocshmem_verbs.so"
#define RSM_VERBS_MODULE_SYMBOL "rocshmem_verbs_module"
