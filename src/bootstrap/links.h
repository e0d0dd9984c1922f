/* A job's control connections: one from each PE to the hub, which passes things on. That is PE 0,
 * until it leaves. They carry the PEs' introductions at start-up, and after that only notices. */
#pragma once

#include <poll.h>
#include <pthread.h>

#include "bootstrap/unique_id.h"

struct rsm_links {
  int pe, n_pes, root;
  struct rsm_secret secret;
  struct pollfd *sockets; /* by PE, and -1 where there is none */
  int lost;               /* the PE that start-up has lost, or -1 */
  pthread_mutex_t sending;

  /* While a hub that leaves hands over to its heir. */
  int other_root;
  struct rsm_listener *listener; /* the heir's */
  int moving;                    /* the PEs that have left the old hub, less those that have come */
};

/* How the PEs learn the hub's ticket. Only PE 0's is valid on entry, and if it could not listen,
 * that has no address. */
struct rsm_rendezvous {
  int pe, n_pes;
  bool one_node;
  bool waits_for_all; /* `share` returns only once every PE has come */
  rsm_status (*share)(const struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                      struct rsm_ticket *root, const char *call_name);
  const void *data;
};

rsm_status rsm_links_open(struct rsm_links *links, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, const char *call_name);
void rsm_links_close(struct rsm_links *links);

/* Closes the sockets, and keeps the rest. */
void rsm_links_cut(struct rsm_links *links);

/* The two ends of making a link. The first gives -1, with errno set, on failure. The second takes
 * in the PEs that have greeted, and gives their number. */
int rsm_links_call(const struct rsm_links *links, const union rsm_address *root, int64_t deadline);
int rsm_links_admit(struct rsm_links *links, struct rsm_listener *listener);

int rsm_links_count(const struct rsm_links *links);

/* gather.c */

/* `all` holds `bytes` for each PE, the caller's already filled. */
rsm_status rsm_links_gather(struct rsm_links *links, void *all, size_t bytes,
                            const struct rsm_config *config, const char *call_name);

/* `out` holds `bytes` for each PE, and `in` gets as many from each. */
rsm_status rsm_links_trade(struct rsm_links *links, const void *out, void *in, size_t bytes,
                           const struct rsm_config *config, const char *call_name);

/* Has the other PEs' next gather fail, naming `pe`. Only for the hub. */
void rsm_links_report_loss(struct rsm_links *links, int pe);
