/* A communicator: any processes in any order, with a private world in which a rank is a PE. A
 * process may have many. gpucomm, WholeMemory and the NCCL interface are layers over it.
 *
 *   communicator.c   opens, splits and closes one
 *   collectives.c    its collectives, on those of the world
 *   messages.c       its sends and receives */
#pragma once

#include "comm/members.h"
#include "comm/message_kernel.h"
#include "comm/worlds.h"

/* What an API needs of a communicator. The sizes replace the variables of the default world. */
struct rsm_comm_options {
  /* Either the API lays the heap out, in `heap_bytes`, or the communicator does. Only in the second
   * case does it have rsm_comm_collective and rsm_comm_exchange. */
  size_t heap_bytes;
  int64_t scratch_bytes;        /* for its stream collectives; -1 for ROCSHMEM_TEAM_SCRATCH_SIZE */
  const char *scratch_variable; /* the variable that set `scratch_bytes`, or null */
  int regions;                  /* how many symmetric regions may be open at once */
  int most_workgroups;          /* of one call, or 0 for ROCSHMEM_COLLECTIVE_CUS */
  bool can_split;               /* It then keeps its process's meeting point open. */
  bool is_recoverable;          /* see rsm_has_failed */
};

/* For reductions that convert their elements. It lies in the heap, behind the mailboxes. */
enum { RSM_STAGING_BYTES = 8 << 20 };

struct rsm_comm {
  struct rsm_world *world;
  struct rsm_comm_options options;
  struct rsm_mailboxes mailboxes;
  pthread_mutex_t launching; /* It keeps the launches of one call together. */
};

static inline struct rsm_call rsm_comm_call(const struct rsm_comm *comm, const char *call_name) {
  return (struct rsm_call){call_name, .returns = true, .world = comm->world,
                           .team = rsm_world_team(comm->world)->pes};
}

/* Local. Refuses a rank or a size that no communicator can have. */
rsm_status rsm_check_rank(int rank, int size, const char *call_name);

/* Collective, on the caller's current device. */
rsm_status rsm_comm_open(struct rsm_comm *comm, const char id[RSM_ID_BYTES], int rank, int size,
                         struct rsm_comm_options options, const char *call_name);

/* Collective over `members` alone, on the parent's device. The parent may have failed. */
rsm_status rsm_comm_open_part(struct rsm_comm *comm, const struct rsm_comm *parent,
                              const struct rsm_members *members, struct rsm_comm_options options,
                              const char *call_name);

/* Collective over the parent; see rsm_members_by_color. With no color, `comm` gets no world. */
rsm_status rsm_comm_split(struct rsm_comm *comm, const struct rsm_comm *parent, int color, int key,
                          struct rsm_comm_options options, const char *call_name);

/* Whether all its queued calls have ended, without a failure. It does not wait. */
bool rsm_comm_is_idle(const struct rsm_comm *comm, const char *call_name);

/* Fails a recoverable communicator on every rank, which stops its calls. Any thread may call it. */
void rsm_comm_cancel(const struct rsm_comm *comm, const char *call_name);

/* These free it, as rsm_world_close and rsm_world_leave do. It must be idle, or have failed. */
void rsm_comm_close(struct rsm_comm *comm, const char *call_name);
void rsm_comm_leave(struct rsm_comm *comm);
