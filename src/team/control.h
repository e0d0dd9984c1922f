/* The host's barrier, in which members also compare their arguments and trade one number. */
#pragma once

#include "diag/problem.h"
#include <rocshmem/detail/team/team_abi.h>

#include "world/job.h"

enum { RSM_CONTROL_ARGUMENTS = 5, RSM_SCRATCH_BYTES = 64 << 10 };

/* What members tell each other in a collective host call. */
struct rsm_control_message {
  int64_t call;
  int64_t arguments[RSM_CONTROL_ARGUMENTS]; /* which must agree */
  int64_t own;
};

static inline int rsm_team_slots(const struct rsm_job *job) {
  return RSM_FIRST_USER_SLOT + (int)job->config.max_teams.value;
}

static inline int rsm_active_set_channel(const struct rsm_job *job) { return rsm_team_slots(job); }

static inline int rsm_channels(const struct rsm_job *job) { return rsm_team_slots(job) + 1; }

size_t rsm_control_bytes(const struct rsm_job *job);

/* A channel serves one thread at a time. The first ends the job if another has it. A call of
 * several steps holds its channel throughout, and each step occupies the same one again. */
void rsm_occupy_channel(const struct rsm_caller *caller, int channel);
void rsm_vacate_channel(const struct rsm_job *job, int channel);

/* Letters between two PEs on a pair of channels. Each collects one before it posts the next. */
void rsm_post(const struct rsm_caller *caller, int channel, int pe, int its_channel,
              const struct rsm_control_message *message);
bool rsm_collect(const struct rsm_job *job, int channel, int pe,
                 struct rsm_control_message *message);
void rsm_clear_channel(const struct rsm_job *job, int channel);

/* A channel's room for data on `pe`: a pointer, or a far address. */
char *rsm_scratch(const struct rsm_job *job, int pe, int channel);

/* X(enumerator, the calls that it stands for, their arguments). */
#define RSM_HOST_COLLECTIVES(X)                                                  \
  X(RSM_CALL_BARRIER, "a barrier", "")                                           \
  X(RSM_CALL_INIT, "rocshmem_init", "")                                          \
  X(RSM_CALL_FINALIZE, "rocshmem_finalize", "")                                  \
  X(RSM_CALL_INNER_FINALIZE, "the rocshmem_finalize of a nested init", "depth")  \
  X(RSM_CALL_ALLOCATE, "an allocation", "size,alignment")                        \
  X(RSM_CALL_FREE, "rocshmem_free", "heap offset")                               \
  X(RSM_CALL_REGISTER, "rocshmem_buffer_register_symmetric", "length")           \
  X(RSM_CALL_UNREGISTER, "rocshmem_buffer_unregister_symmetric", "registration") \
  X(RSM_CALL_SPLIT, "a team split", "first world PE,world stride,size")          \
  X(RSM_CALL_SPLIT_2D, "rocshmem_team_split_2d", "xrange")                       \
  X(RSM_CALL_BROADCAST, "a broadcast", "count,element size,root")                \
  X(RSM_CALL_REDUCE, "a reduction", "count,operation,reduction")                 \
  X(RSM_CALL_FLAT_MAPPING, "the mapping or unmapping of a flat range", "")       \
  X(RSM_CALL_SPLIT_COMMUNICATOR, "wholememory_split_communicator", "")           \
  X(RSM_CALL_MAKE_HANDLE, "a WholeMemory allocation", "")                        \
  X(RSM_CALL_FREE_HANDLE, "a WholeMemory free", "")                              \
  X(RSM_CALL_GATHER_ROWS, "wholememory_gather", "")                              \
  X(RSM_CALL_SCATTER_ROWS, "wholememory_scatter", "")                            \
  X(RSM_CALL_PLACE_ALLOCATE, "rocshmem_place_allocate_nd", "")                   \
  X(RSM_CALL_PLACE_DEALLOCATE, "rocshmem_place_deallocate", "")                  \
  X(RSM_CALL_GPUCOMM, "a large gpucomm call", "kind,block size,reduction,root")  \
  X(RSM_CALL_LAUNCH, "rocshmem_collective_launch", "")

#define RSM_ENUMERATOR(name, calls, arguments) name,
enum rsm_host_collective { RSM_HOST_COLLECTIVES(RSM_ENUMERATOR) };
#undef RSM_ENUMERATOR

struct rsm_team {
  struct rsm_team_shape shape;
  int slot;
  int record;        /* in the kernels' table, which its handle and its contexts name */
  int *member_slots; /* or null, if all have the same */
  struct rsm_node_table *places;
  struct rsm_order *order; /* of its stream calls */
  int nodes;
};

/* Completes this PE's operations, waits for every member, and ends the job if one made another call
 * or gave other arguments. Fills `owns`, unless null, with each member's `own`, and gives the
 * lowest of them. */
int64_t rsm_exchange(const struct rsm_caller *caller, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns);

/* Gives every member's record of `bytes`, at most RSM_SCRATCH_BYTES, in an array to free. */
void *rsm_gather_records(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes);

/* True if `fine` is true on every member. */
static inline bool rsm_all_fine(const struct rsm_caller *caller, const struct rsm_team *team,
                                struct rsm_control_message message, bool fine) {
  message.own = fine;
  return rsm_exchange(caller, team, message, NULL) != 0;
}

static inline int64_t rsm_highest(const struct rsm_caller *caller, const struct rsm_team *team,
                                  struct rsm_control_message message, int64_t value) {
  message.own = -value;
  return -rsm_exchange(caller, team, message, NULL);
}

static inline bool rsm_all_equal(const struct rsm_caller *caller, const struct rsm_team *team,
                                 struct rsm_control_message message, int64_t value) {
  message.own = value;
  return rsm_all_fine(caller, team, message, rsm_exchange(caller, team, message, NULL) == value);
}

/* Has every member refuse a call if any does. `status` is from this one's checks, which say why. */
static inline int rsm_refuse_together(const struct rsm_caller *caller, const struct rsm_team *team,
                                      struct rsm_control_message message, int status) {
  if (rsm_all_fine(caller, team, message, status == 0) || status != 0)
    return status;
  return rsm_reject(caller, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0));
}

static inline int rsm_member_slot(const struct rsm_team *team, int rank) {
  return team->member_slots ? team->member_slots[rank] : team->slot;
}

static inline char *rsm_member_scratch(const struct rsm_job *job, const struct rsm_team *team,
                                       int rank) {
  return rsm_scratch(job, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank));
}
