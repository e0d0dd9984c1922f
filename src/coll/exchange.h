/* The host's barrier, in which members also compare their arguments and trade one number. */
#pragma once

#include <rocshmem/detail/coll/team_abi.h>

#include "coll/mailbox.h"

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
  struct rsm_placement *places;
  struct rsm_order *order; /* of its stream calls */
  int hosts;
};

/* Completes this PE's operations, waits for every member, and ends the job if one made another call
 * or gave other arguments. Fills `owns`, unless null, with each member's `own`, and gives the
 * lowest of them. */
int64_t rsm_exchange(const struct rsm_caller *caller, const struct rsm_team *team,
                     struct rsm_letter letter, int64_t *owns);

/* Gives every member's record of `bytes`, at most RSM_PARCEL_BYTES, in an array to free. */
void *rsm_gather_records(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_letter letter, const void *own, size_t bytes);

/* True if `fine` is true on every member. */
static inline bool rsm_all_fine(const struct rsm_caller *caller, const struct rsm_team *team,
                                struct rsm_letter letter, bool fine) {
  letter.own = fine;
  return rsm_exchange(caller, team, letter, NULL) != 0;
}

static inline int64_t rsm_highest(const struct rsm_caller *caller, const struct rsm_team *team,
                                  struct rsm_letter letter, int64_t value) {
  letter.own = -value;
  return -rsm_exchange(caller, team, letter, NULL);
}

static inline bool rsm_all_equal(const struct rsm_caller *caller, const struct rsm_team *team,
                                 struct rsm_letter letter, int64_t value) {
  letter.own = value;
  return rsm_all_fine(caller, team, letter, rsm_exchange(caller, team, letter, NULL) == value);
}

/* Has every member refuse a call if any does. `status` is from this one's checks, which say why. */
static inline int rsm_refuse_together(const struct rsm_caller *caller, const struct rsm_team *team,
                                      struct rsm_letter letter, int status) {
  if (rsm_all_fine(caller, team, letter, status == 0) || status != 0)
    return status;
  return rsm_reject(caller, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0));
}

static inline int rsm_member_slot(const struct rsm_team *team, int rank) {
  return team->member_slots ? team->member_slots[rank] : team->slot;
}

static inline char *rsm_member_parcel(const struct rsm_job *job, const struct rsm_team *team,
                                      int rank) {
  return rsm_parcel(job, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank));
}
