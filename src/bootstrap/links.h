/* A job's links: a TCP connection from each PE to the root, which relays messages. The root is PE 0
 * until that PE leaves the job.
 *
 *   PE 1 ---+            1. Rendezvous. The root listens, and every PE learns its address and the
 *           |               job's secret, through MPI or a unique id (rendezvous.h).
 *   PE 2 --- root        2. Each PE connects and sends a hello with that secret (links.c).
 *           |            3. Start-up exchanges records, in as many gathers as it needs (gather.c).
 *   PE 3 ---+            4. From then on the links carry only notices (notices.h).
 *
 * One gather:
 *
 *   each PE                                     root
 *      | -- width, record ---------------------> |  waits for all PEs
 *      | <- lost = -1, width, all the records -- |
 *
 * In a job of more than RSM_TREE_FANOUT + 1 PEs, the root sends all the records only to its
 * children in a tree (tree.c), which pass them on. Each other PE gets just `lost` and `width` from
 * the root.
 *
 * If a PE hangs up or is too late, the root answers with `lost` = that PE and no records. That
 * gather then fails on every PE, and so does each later one. */
#pragma once

#include <poll.h>
#include <pthread.h>

#include "bootstrap/unique_id.h"

enum { RSM_TREE_FANOUT = 16 };

/* A PE that has another's address connects at once. If it has not for this long, it has failed. */
enum { RSM_PEER_SILENCE_MS = 20000 };

static inline int rsm_tree_parent(int pe) { return (pe - 1) / RSM_TREE_FANOUT; }

struct rsm_links {
  int pe, n_pes;
  int root;                 /* the PE that relays */
  struct rsm_secret secret; /* the job's, which the transports' messages carry too */
  struct pollfd *sockets;   /* by PE, and -1 where there is none */
  int lost;                 /* the PE that start-up has lost, or -1 */
  pthread_mutex_t sending;  /* held to send a notice, or to replace a socket */

  /* The tree's links, where they are not the root's. They are open until start-up ends. */
  bool has_tree;
  int parent;                    /* a socket, or -1 */
  int children[RSM_TREE_FANOUT]; /* sockets, for as many PEs as follow `first_child` */
  int first_child, child_count;

  /* These are for a handover, in which a root that leaves passes its role to a successor. */
  int other_root; /* on the old root, the successor; on the successor, the old root */
  struct rsm_listener *listener; /* the successor's, or null */
  int moving; /* the PEs that have sent MOVED, less those that the successor has accepted */
};

/* This process's rank in a new job, and the way in which the PEs learn how to reach the root. */
struct rsm_rendezvous {
  int pe, n_pes;
  bool one_node;      /* All PEs are known to be on one node. */
  bool waits_for_all; /* `share` returns only once every PE has called it. */
  /* Broadcasts `root` from PE 0. Its address is AF_UNSPEC if PE 0 could not listen. A job of one PE
   * may leave this null. */
  rsm_status (*share)(const struct rsm_rendezvous *rendezvous, const struct rsm_config *config,
                      struct rsm_contact *root, const char *call_name);
  const void *data; /* for `share`: a pointer to an MPI_Comm, or a unique id */
};

/* Collective. Steps 1 and 2 above. */
rsm_status rsm_links_open(struct rsm_links *links, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, const char *call_name);
void rsm_links_close(struct rsm_links *links);

/* Closes the sockets but frees nothing, as a forked child must. */
void rsm_links_close_sockets(struct rsm_links *links);

/* Connects to a root and sends the hello. Gives the socket, or -1 with errno set. */
int rsm_links_connect(const struct rsm_links *links, const union rsm_address *root,
                      int64_t deadline);

/* On a root, links the PEs whose hellos have arrived, and gives their number. It does not wait. */
int rsm_links_accept(struct rsm_links *links, struct rsm_listener *listener);

/* Makes `socket`, which may be -1, the link to `pe`, and closes the old link. */
void rsm_links_replace(struct rsm_links *links, int pe, int socket);

/* How many PEs this PE is linked to. */
int rsm_links_count(const struct rsm_links *links);

/* tree.c. Collective. Connects each PE to its parent, if the job is large enough for a tree. */
rsm_status rsm_tree_open(struct rsm_links *links, const struct rsm_config *config,
                         const char *call_name);
void rsm_tree_close(struct rsm_links *links);

/* Connects to a PE that is not the root. Gives the socket, or else prints why not and gives -1. */
int rsm_links_connect_to_peer(const struct rsm_links *links, int pe,
                              const union rsm_address *address, const char *call_name);

/* Waits for a connection from any PE of this job, and gives its socket. Gives -1 if none comes. */
int rsm_links_accept_peer(const struct rsm_links *links, struct rsm_listener *listener, int *pe);

/* alltoall.c. Collective, during start-up. `out` holds `bytes` for each PE, and `in` gets as many
 * from each. It may fail on only some PEs, so a gather must follow. */
rsm_status rsm_links_alltoall(struct rsm_links *links, const void *out, void *in, size_t bytes,
                              const struct rsm_config *config, const char *call_name);

/* The rest is in gather.c, and only for start-up, before the watchdog reads the links. */

/* An allgather. `all` has `bytes` for each PE, and the caller has filled in its own. */
rsm_status rsm_links_gather(struct rsm_links *links, void *all, size_t bytes,
                            const struct rsm_config *config, const char *call_name);

/* Gives each PE the record of its parent in the tree, in place of its own. */
rsm_status rsm_links_hand_down(struct rsm_links *links, void *record, size_t bytes,
                               const struct rsm_config *config, const char *call_name);

/* On the root, makes the other PEs' current or next gather fail with a message that names `pe`. */
void rsm_links_report_loss(struct rsm_links *links, int pe);
