/* GDA's start and end. */
#include "gda/gda.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "gda/choice.h"

/* The protocol allows 2 GiB, whose length an entry writes as 0. */
enum { LARGEST_MESSAGE = 1 << 30 };

/* What a PE tells all others. */
struct card {
  struct rsm_nic_address address;
  uint32_t largest_message;
};

/* What it tells each of them. */
struct queue_numbers {
  uint32_t host, kernel;
};

static rsm_status probe(const struct rsm_config *config) {
  const struct rsm_verbs_module *verbs;
  struct rsm_nic_port port;
  return rsm_gda_find_port(config, "", 0, &verbs, &port);
}

static rsm_status open_nic(const struct rsm_world *world) {
  RSM_TRY(rsm_gda_open_port(world));
  RSM_TRY(rsm_gda_try_port(world));
  RSM_TRY(rsm_gda_create_host_queues(world));
  return rsm_gda_create_kernel_queues(world);
}

static rsm_status open_network(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = world->network_state = rsm_allocate(1, sizeof *gda);
  pthread_mutex_init(&gda->lock, NULL);
  gda->state.n_pes = (uint32_t)world->n_pes;
  gda->peers = rsm_allocate((size_t)world->n_pes, sizeof *gda->peers);
  gda->regions = rsm_allocate(rsm_gda_local_regions(world), sizeof *gda->regions);
  gda->remote_keys = rsm_allocate(rsm_gda_symmetric_regions(world) * (size_t)world->n_pes,
                                  sizeof *gda->remote_keys);
  const rsm_status status = open_nic(world);
  /* The hardware suits GDA, so its owner will want to know that one option keeps it from running.
   */
  if (gda->doorbell_refused && world->config.backend.value == RSM_BACKEND_AUTO)
    rsm_log(RSM_WARNING, call->name,
            "GDA gives way to RO, which is slower, because %s. ROCSHMEM_BACKEND=ro ends this "
            "warning.",
            rsm_reason());
  return status;
}

static const char *kind_of(const struct rsm_nic_address *address) {
  return address->infiniband             ? "InfiniBand"
         : rsm_gda_is_ipv4(address->gid) ? "RoCE over IPv4"
                                         : "RoCE over IPv6";
}

static rsm_status connect_peer(const struct rsm_world *world, int pe, const struct card *card,
                               struct queue_numbers numbers) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (strcmp(kind_of(&card->address), kind_of(&gda->port.address)) != 0)
    return RSM_UNABLE("%s:%d is on %s, but PE %d's port is on %s (choose alike with "
                      "ROCSHMEM_HCA_LIST and ROCSHMEM_GDA_GID_INDEX)",
                      gda->port.nic, gda->port.number, kind_of(&gda->port.address), pe,
                      kind_of(&card->address));
  if (card->largest_message < gda->state.largest_message)
    gda->state.largest_message = card->largest_message;
  RSM_TRY(rsm_gda_connect_queue(world, gda->peers[pe].host_queue, &card->address, numbers.host));
  return rsm_gda_connect_queue(world, gda->peers[pe].kernel_queue, &card->address, numbers.kernel);
}

static rsm_status connect_peers(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const size_t n_pes = (size_t)world->n_pes;
  struct card *cards = rsm_allocate(n_pes, sizeof *cards);
  struct queue_numbers *own = rsm_allocate(2 * n_pes, sizeof *own);
  struct queue_numbers *theirs = own + n_pes;
  cards[world->pe] = (struct card){gda->port.address, gda->port.largest_message};
  for (size_t pe = 0; pe < n_pes; ++pe)
    own[pe] = (struct queue_numbers){gda->verbs->queue_number(gda->peers[pe].host_queue),
                                     gda->verbs->queue_number(gda->peers[pe].kernel_queue)};
  /* After a loss every exchange fails, so the last one speaks for all. */
  rsm_links_trade(&world->links, own, theirs, sizeof *own, &world->config, call->name);
  rsm_status status = rsm_gather_at_start(call, cards, sizeof *cards);
  gda->state.largest_message = LARGEST_MESSAGE;
  for (size_t pe = 0; pe < n_pes && status == RSM_OK; ++pe)
    status = connect_peer(world, (int)pe, &cards[pe], theirs[pe]);
  /* No PE may post before its peer's queue can receive. One that never will gives the reason. */
  char *failed = rsm_allocate(n_pes, 1);
  failed[world->pe] = (char)(status != RSM_OK);
  if (rsm_gather_at_start(call, failed, 1) != RSM_OK)
    status = RSM_FAILED;
  if (status == RSM_OK && !memchr(failed, 1, n_pes))
    status = rsm_gda_try_paths(world);
  free(failed);
  free(own);
  free(cards);
  return status;
}

static rsm_status connect_network(const struct rsm_call *call, void **device_state) {
  const struct rsm_gda *gda = rsm_gda_of(call->world);
  RSM_TRY(connect_peers(call));
  rsm_gda_publish_state(call);
  *device_state = gda->on_device;
  char gid[INET6_ADDRSTRLEN];
  rsm_log(RSM_INFO, call->name, "GDA uses %s:%d on %s, GID %d (%s).", gda->port.nic,
          gda->port.number, kind_of(&gda->port.address), gda->gid_index,
          inet_ntop(AF_INET6, gda->port.address.gid, gid, sizeof gid));
  return rsm_gda_start_watcher(call->world);
}

static void close_network(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (!gda)
    return;
  rsm_gda_leave(world);
  if (gda->nic) {
    rsm_gda_destroy_kernel_queues(world);
    rsm_gda_destroy_host_queues(world);
    for (size_t number = 0; number < rsm_gda_local_regions(world); ++number)
      gda->verbs->deregister_memory(&gda->regions[number].keys);
    gda->verbs->close(gda->nic);
  }
  free(gda->remote_keys);
  free(gda->regions);
  free(gda->peers);
  free(gda);
  world->network_state = NULL;
}

const struct rsm_network rsm_gda_network = {
    .probe = probe,
    .open = open_network,
    .connect = connect_network,
    .expose = rsm_gda_expose,
    .learn = rsm_gda_learn,
    .withdraw = rsm_gda_withdraw,
    .put = rsm_gda_put,
    .get = rsm_gda_get,
    .atomic = rsm_gda_atomic,
    .quiet = rsm_gda_quiet,
    .count = rsm_gda_count,
    .leave = rsm_gda_leave,
    .close = close_network,
};
