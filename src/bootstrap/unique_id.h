/* Starting a job without MPI. A unique id holds a secret, and the address of a server thread in the
 * process that made it. That process, the maker, need not be a PE. The program sends the id to
 * every PE by its own means, and the PEs then hold a rendezvous:
 *
 *   rank 0                        maker                      each other rank
 *     | -- hello, root's contact -> | <------- hello ---------- |
 *     |                     waits for all ranks                 |
 *     | <-------- result ---------- | -- result, the contact -> |
 *     | <================ links to the root (links.h) ========= |
 *
 * If two hellos conflict, a PE dies or time runs out, every PE gets the same failure as its result,
 * and the id can be tried again. An id that has started a job is retired.
 *
 * A meeting point is an id that is never retired. Any set of processes that know it can start a job
 * there, with a `group` number of their own, and need no message to agree on an id. */
#pragma once

#include "bootstrap/listener.h"

struct rsm_unique_id {
  uint64_t protocol;
  struct rsm_contact contact;
  uint64_t group; /* 0, except for a job at a meeting point */
};

enum rsm_outcome {
  RSM_ALL_JOINED,
  RSM_UNKNOWN_ID,
  RSM_SAME_RANK,
  RSM_SIZES_DIFFER,
  RSM_PES_MISSING,
  RSM_PE_DIED,
  RSM_TOO_FEW_FILES
};

enum { RSM_LISTED_MISSING_PES = 8 };

struct rsm_rendezvous_result {
  int32_t outcome;                /* an enum rsm_outcome */
  int32_t rank, size;             /* of the PE that conflicts with another, or has died */
  int32_t other_rank, other_size; /* of the PE that arrived first */
  int32_t missing, missing_pes[RSM_LISTED_MISSING_PES]; /* their number, and the lowest */
  struct rsm_contact root;
};

/* Makes an id. A process's ids share one thread and one port, which last while any is unused. */
rsm_status rsm_unique_id_create(const struct rsm_config *config, struct rsm_unique_id *id,
                                const char *call_name);

/* A process has one meeting point, which lasts until each hold on it has been dropped. */
rsm_status rsm_hold_meeting_point(const struct rsm_config *config, struct rsm_unique_id *id,
                                  const char *call_name);
void rsm_drop_meeting_point(void);

/* Waits for all PEs, and broadcasts `root` from rank 0. */
rsm_status rsm_unique_id_join(const struct rsm_config *config, const struct rsm_unique_id *id,
                              int rank, int size, struct rsm_contact *root, const char *call_name);
