/* The GDA (GPU Direct Async) transport on the host. A PE has two kinds of QP to each peer:
 *
 *   kernel QPs  Kernels write their WQEs and ring their doorbells (send_queue.hpp).
 *               The host creates them (kernel_qps.c), and watches their CQEs (watcher.c).
 *   a host QP   The host's own calls post to it through libibverbs (host_calls.c).
 *
 * Only one NIC's atomics exclude each other. So the host QPs and those of contexts are all on the
 * first rail, and only the channels of collectives use the others.
 *
 * mlx5/ has the NIC's formats, and verbs/ is the module that links rdma-core. A function here that
 * returns a status leaves a reason if it fails. */
#pragma once

#include "gda/verbs/module.h"
#include "world/network.h"

extern const struct rsm_network rsm_gda_network;

/* A doorbell register, as the GPU maps it. */
struct rsm_gda_doorbell {
  char *page; /* the host's address of the mapped page; null if another QP owns the mapping */
  char *for_kernels;
};

struct rsm_gda_kernel_qp {
  struct rsm_nic_qp *handle;
  struct rsm_mlx5_qp mlx5; /* its memory, at the host's addresses */
  uint32_t *batches_for_host;
  struct rsm_gda_doorbell doorbell;
};

struct rsm_gda_rail {
  struct rsm_nic *nic;
  struct rsm_nic_port port;
  int gid_index;
  struct rsm_nic_keys staging_keys;
};

struct rsm_gda_region {
  char *base;
  size_t bytes;
  struct rsm_nic_keys keys[RSM_GDA_ORDERINGS][RSM_GDA_RAILS];
};

struct rsm_gda {
  const struct rsm_verbs_module *verbs;
  struct rsm_gda_rail rails[RSM_GDA_RAILS];
  int rail_count;
  struct rsm_nic_qp **host_qps;         /* by PE */
  struct rsm_gda_kernel_qp *kernel_qps; /* by their number, and then PE */
  bool doorbell_refused;                /* by the GPU's driver */

  /* What kernels use. */
  struct rsm_gda_state state; /* a copy of the one in device memory */
  struct rsm_gda_state *on_device;
  char *qp_memory;
  struct rsm_shared_memory staging;
  pthread_t watcher;
  atomic_bool is_watching;

  /* The lock guards the host QPs and the members below. */
  pthread_mutex_t lock;
  struct rsm_gda_region *regions;
  struct rsm_gda_rkey *rkeys;
  char *bounce;
  struct rsm_nic_keys bounce_keys;
  size_t bounce_used;
  int outstanding; /* requests on the host QPs whose CQEs have not been read */
  struct rsm_traffic traffic;
};

static inline struct rsm_gda *rsm_gda_of(const struct rsm_world *world) {
  return world->network_state;
}

static inline int rsm_gda_kernel_qp_count(const struct rsm_gda *gda) {
  return (int)(gda->state.qps_to_peer * gda->state.n_pes);
}

/* The index of kernel QP `number` of those to `pe`. */
static inline int rsm_gda_index_of(const struct rsm_gda *gda, int pe, int number) {
  return number * (int)gda->state.n_pes + pe;
}

/* The peer of the kernel QP at `index`. */
static inline int rsm_gda_peer_of(const struct rsm_gda *gda, int index) {
  return index % (int)gda->state.n_pes;
}

/* The rail of the kernel QP at `index`. */
static inline int rsm_gda_rail_of(const struct rsm_gda *gda, int index) {
  return index / (int)gda->state.n_pes % gda->rail_count;
}

/* gda.c */

rsm_status rsm_gda_connect_qp(const struct rsm_world *world, int rail, struct rsm_nic_qp *qp,
                              const struct rsm_nic_address *to, uint32_t peer_qpn);

/* probe.c */

rsm_status rsm_gda_probe_port(const struct rsm_world *world, int rail);
rsm_status rsm_gda_probe_paths(const struct rsm_world *world);

/* regions.c */

/* The region numbers in all, and those of them that peers may reach. */
size_t rsm_gda_region_count(const struct rsm_world *world);
size_t rsm_gda_symmetric_region_count(const struct rsm_world *world);
rsm_status rsm_gda_register(const struct rsm_world *world, int rail,
                            struct rsm_exposed_memory region, struct rsm_nic_keys *keys);
void rsm_gda_deregister_region(const struct rsm_gda *gda, struct rsm_gda_region *region);
rsm_status rsm_gda_expose(const struct rsm_call *call, size_t number,
                          struct rsm_exposed_memory memory, struct rsm_region_key *key);
void rsm_gda_learn(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys);
void rsm_gda_withdraw(const struct rsm_call *call, size_t number);

/* kernel_qps.c */

rsm_status rsm_gda_map_doorbell(struct rsm_gda *gda, int rail, char *doorbell,
                                struct rsm_gda_doorbell *mapping);
void rsm_gda_unmap_doorbell(struct rsm_gda_doorbell mapping);
rsm_status rsm_gda_create_kernel_qps(const struct rsm_world *world);
/* Copies the state to the device, once the QPs are connected. No PE has over `most_rails`. */
void rsm_gda_publish_state(const struct rsm_call *call, int most_rails);
void rsm_gda_destroy_kernel_qps(const struct rsm_world *world);
struct rsm_traffic rsm_gda_count(const struct rsm_call *call);

/* watcher.c */

/* Fails the job for an error CQE. `whose` is "a kernel's" or "the host's". */
void rsm_gda_fail(const struct rsm_call *call, const char *whose, struct rsm_nic_failure failure);
rsm_status rsm_gda_start_watcher(struct rsm_world *world);
void rsm_gda_quiet(const struct rsm_call *call, bool kernels_too);
void rsm_gda_leave(struct rsm_world *world);

/* host_calls.c */

rsm_status rsm_gda_create_host_qps(const struct rsm_world *world);
void rsm_gda_destroy_host_qps(const struct rsm_world *world);
void rsm_gda_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                 struct rsm_shape rows);
void rsm_gda_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                 struct rsm_shape rows);
uint64_t rsm_gda_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                        uint64_t value, uint64_t expected);
/* Reads the host QPs' CQEs, and gives one rsm_gda_outcome for all their requests. Hold the lock. */
int rsm_gda_poll_host(struct rsm_gda *gda, struct rsm_nic_failure *failure);
/* Waits until at most `most` requests are outstanding. An error ends the job. Hold the lock. */
void rsm_gda_await_host(const struct rsm_call *call, int most);
