/* A unique id names a meeting in the process that made it, where PEs learn rank 0's address. */
#pragma once

#include "bootstrap/listener.h"

struct rsm_unique_id {
  uint64_t protocol;
  struct rsm_ticket ticket;
};

enum rsm_outcome {
  RSM_MET,
  RSM_UNKNOWN_ID,
  RSM_SAME_RANK,
  RSM_SIZES_DIFFER,
  RSM_PES_MISSING,
  RSM_PE_DIED,
  RSM_TOO_FEW_FILES
};

enum { RSM_NAMED_ABSENTEES = 8 };

struct rsm_rendezvous_result {
  int32_t outcome;
  int32_t rank, size;             /* of the PE that spoiled the meeting */
  int32_t other_rank, other_size; /* of the one that came first */
  int32_t missing, absentees[RSM_NAMED_ABSENTEES];
  struct rsm_ticket root;
};

/* Makes an id. A process's ids share one thread and one port, which last while any is unused. */
rsm_status rsm_unique_id_create(const struct rsm_config *config, struct rsm_unique_id *id,
                                const char *call_name);

/* Waits for all PEs. Rank 0 brings `hub`; the others leave with it. */
rsm_status rsm_unique_id_join(const struct rsm_config *config, const struct rsm_unique_id *id,
                              int rank, int size, struct rsm_ticket *root, const char *call_name);
