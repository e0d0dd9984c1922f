/* A job's control connections: one from each PE to PE 0, the hub, which passes things on.
 * They carry the PEs' introductions at start-up, and after that only notices. */
#pragma once

#include <poll.h>
#include <pthread.h>

#include "core/meeting.h"

struct rsm_links {
  int pe, n_pes;
  struct rsm_secret secret;
  struct pollfd *sockets; /* by PE, and -1 where there is none */
  pthread_mutex_t sending;
};

enum rsm_notice_kind {
  RSM_NOTICE_FAILED, /* it has printed an error */
  RSM_NOTICE_EXIT,   /* it called rocshmem_global_exit */
  RSM_NOTICE_LOST,   /* its connection closed */
  RSM_NOTICE_LEFT,   /* it is exiting with status 0, without finalizing */
  RSM_NOTICE_REPORT, /* it has timed out, and wants every PE's waits listed */
};

struct rsm_notice {
  int32_t kind, pe, status;
};

/* How the PEs learn the hub's ticket. Only PE 0's is valid on entry, and if it could not listen,
 * that has no address. */
struct rsm_rendezvous {
  int pe, n_pes;
  bool one_host;
  int (*share)(const struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
               struct rsm_ticket *hub, const char *call);
  const void *data;
};

int rsm_links_open(struct rsm_links *links, const struct rsm_rendezvous *rendezvous,
                   const struct rsm_config *config, const char *call);
void rsm_links_close(struct rsm_links *links);

/* `all` holds `bytes` for each PE, the caller's already filled. */
int rsm_links_gather(struct rsm_links *links, void *all, size_t bytes,
                     const struct rsm_config *config, const char *call);

void rsm_links_announce(struct rsm_links *links, struct rsm_notice notice);

/* Waits up to `milliseconds` for another PE's notice. Only one thread may call this. */
bool rsm_links_listen(struct rsm_links *links, int milliseconds, struct rsm_notice *notice);
