/* What a transport supplies on the host. Its device half is reached through rma/route.hpp. */
#pragma once

#include "core/device.h"

/* An address as every PE can name it. */
struct rsm_symmetric {
  char *const *peers; /* null if the address is not symmetric */
  size_t offset;
  uint64_t segment_id;
};

enum { RSM_LETTER_ARGUMENTS = 5 };

/* What members tell each other in a collective host call. */
struct rsm_letter {
  int64_t call;
  int64_t arguments[RSM_LETTER_ARGUMENTS]; /* which must agree */
  int64_t own;
};

struct rsm_transport {
  const char *name;
  int backend; /* an rsm_backend_choice */

  /* Null, or why it cannot reach `peer`. */
  const char *(*why_unreachable)(const struct rsm_job *job, const struct rsm_peer *peer);

  /* prepare fills this PE's card, and connect uses the others'. close undoes whatever they did. */
  int (*prepare)(const struct rsm_caller *caller, unsigned char *card);
  int (*connect)(const struct rsm_caller *caller);
  /* Lets go of the peers' memory, which must happen everywhere before any is freed. */
  void (*detach)(struct rsm_job *job);
  void (*close)(struct rsm_job *job);

  /* Each is complete when it returns. */
  void (*put)(const struct rsm_caller *caller, struct rsm_symmetric dest, int pe,
              const void *source, struct rsm_rows rows);
  void (*get)(const struct rsm_caller *caller, void *dest, struct rsm_symmetric source, int pe,
              struct rsm_rows rows);

  /* Letters between two PEs on a pair of channels. Each side collects one before it posts the next.
   */
  void (*post)(struct rsm_job *job, int channel, int pe, int its_channel,
               const struct rsm_letter *letter);
  bool (*collect)(struct rsm_job *job, int channel, int pe, struct rsm_letter *letter);
  void (*clear_channel)(struct rsm_job *job, int channel);

  /* Collective. Maps each PE's exported allocation of `bytes`, and fills `bases`. Null after a
   * message. */
  void *(*map_allocations)(const struct rsm_caller *caller, hipMemGenericAllocationHandle_t own,
                           int file, size_t bytes, char **bases);
  void (*unmap_allocations)(struct rsm_job *job, void *mapping);
};

/* A channel for each team slot, and a last one for PEs that share no team yet. */
static inline int rsm_meeting_channel(const struct rsm_job *job) {
  return RSM_FIRST_USER_SLOT + (int)job->config.max_teams.value;
}
