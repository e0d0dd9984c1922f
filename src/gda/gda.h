/* The GDA back end on the host. It sets up the queues that kernels post to, and watches them; its
 * own calls have queues of their own, which it works through the driver. */
#pragma once

#include "gda/verbs/module.h"
#include "world/network.h"

extern const struct rsm_network rsm_gda_network;

struct rsm_gda_doorbell {
  char *page; /* of the NIC's registers; null if another queue's mapping serves both */
  char *for_kernels;
};

struct rsm_gda_peer {
  struct rsm_nic_queue *host_queue, *kernel_queue;
  struct rsm_gda_queue_parts parts; /* of the kernels' queue, at the host's addresses */
  uint32_t *batches_record;
  struct rsm_gda_doorbell doorbell;
};

struct rsm_gda_region {
  char *base;
  size_t bytes;
  struct rsm_nic_keys keys;
};

struct rsm_gda {
  const struct rsm_verbs_module *verbs;
  struct rsm_nic *nic;
  struct rsm_nic_port port;
  int gid_index;
  struct rsm_gda_peer *peers;
  bool doorbell_refused; /* by the GPU's driver */

  /* What kernels use. */
  struct rsm_gda_state state; /* a copy of the one in device memory */
  struct rsm_gda_state *on_device;
  char *queue_memory;
  struct rsm_shared_memory staging;
  struct rsm_nic_keys staging_keys;
  pthread_t watcher;
  atomic_bool is_watching;

  /* The lock guards the rest. */
  pthread_mutex_t lock;
  struct rsm_gda_region *regions;
  struct rsm_gda_remote_key *remote_keys;
  char *bounce;
  struct rsm_nic_keys bounce_keys;
  size_t bounce_used;
  int unfinished;
  struct rsm_traffic traffic;
};

static inline struct rsm_gda *rsm_gda_of(const struct rsm_world *world) {
  return world->network_state;
}

/* A function below that gives a status leaves a reason if it fails. */

/* port.c: the NIC. */

rsm_status rsm_gda_find_port(const struct rsm_config *config, const char *gpu, int turn,
                             const struct rsm_verbs_module **verbs, struct rsm_nic_port *port);
rsm_status rsm_gda_open_port(const struct rsm_world *world);
rsm_status rsm_gda_connect_queue(const struct rsm_world *world, struct rsm_nic_queue *queue,
                                 const struct rsm_nic_address *to, uint32_t peer_number);
rsm_status rsm_gda_map_doorbell(struct rsm_gda *gda, char *doorbell,
                                struct rsm_gda_doorbell *mapping);
void rsm_gda_unmap_doorbell(struct rsm_gda_doorbell mapping);

/* syndromes.c */

const char *rsm_gda_syndrome_text(uint32_t syndrome);
__attribute__((noreturn)) void rsm_gda_fail(const struct rsm_call *call, const char *whose,
                                            struct rsm_nic_failure failure);

/* probe.c */

rsm_status rsm_gda_try_port(const struct rsm_world *world);
rsm_status rsm_gda_try_paths(const struct rsm_world *world);

/* regions.c */

size_t rsm_gda_local_regions(const struct rsm_world *world);
size_t rsm_gda_symmetric_regions(const struct rsm_world *world);
rsm_status rsm_gda_register(const struct rsm_world *world, struct rsm_exposed_memory region,
                            struct rsm_nic_keys *keys);
rsm_status rsm_gda_expose(const struct rsm_call *call, size_t number,
                          struct rsm_exposed_memory region, struct rsm_region_key *key);
void rsm_gda_learn(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys);
void rsm_gda_withdraw(const struct rsm_call *call, size_t number);

/* kernel_queues.c */

rsm_status rsm_gda_create_kernel_queues(const struct rsm_world *world);
void rsm_gda_publish_state(const struct rsm_call *call);
void rsm_gda_destroy_kernel_queues(const struct rsm_world *world);
struct rsm_traffic rsm_gda_count(const struct rsm_call *call);

/* watcher.c */

rsm_status rsm_gda_start_watcher(struct rsm_world *world);
void rsm_gda_quiet(const struct rsm_call *call, bool kernels_too);
void rsm_gda_leave(struct rsm_world *world);

/* host_calls.c */

rsm_status rsm_gda_create_host_queues(const struct rsm_world *world);
void rsm_gda_destroy_host_queues(const struct rsm_world *world);
void rsm_gda_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                 struct rsm_shape rows);
void rsm_gda_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                 struct rsm_shape rows);
uint64_t rsm_gda_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                        uint64_t value, uint64_t expected);
/* These two need the lock. The first takes in what has finished, and gives an rsm_gda_outcome for
 * all that the host has posted. The second waits until at most `most` requests are unfinished. */
int rsm_gda_collect(struct rsm_gda *gda, struct rsm_nic_failure *failure);
void rsm_gda_await_host(const struct rsm_call *call, int most);
