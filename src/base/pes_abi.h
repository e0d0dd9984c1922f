/* The limits on a job's size, and evenly spaced sets of its PEs. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* A team's mail must have room for the largest element from each PE of a host, and from each host.
 * A host is a set of PEs that map each other. */
enum { RSM_MAX_PES = 4096, RSM_MAX_NODE_PES = 2048, RSM_MAX_NODES = 2048 };

/* Member i of a team is world PE start + i * stride. The stride may be negative, but is never 0.
 * A size of 0 marks a free slot. */
struct rsm_team_shape {
  int rank, size, start, stride;
};

RSM_SHARED int rsm_world_pe(struct rsm_team_shape team, int rank) {
  return team.start + rank * team.stride;
}

RSM_SHARED int rsm_team_rank(struct rsm_team_shape team, int world_pe) {
  const int distance = world_pe - team.start;
  return team.size > 0 && distance % team.stride == 0 && distance / team.stride >= 0 &&
                 distance / team.stride < team.size
             ? distance / team.stride
             : -1;
}

RSM_SHARED int rsm_translate_pe(struct rsm_team_shape from, int rank, struct rsm_team_shape to) {
  return rank >= 0 && rank < from.size ? rsm_team_rank(to, rsm_world_pe(from, rank)) : -1;
}

enum {
  RSM_WORLD_SLOT,
  RSM_SHARED_SLOT,
  RSM_FIRST_USER_SLOT,
  RSM_MAX_USER_TEAMS = 4096,
  RSM_TEAM_SLOTS = RSM_FIRST_USER_SLOT + RSM_MAX_USER_TEAMS
};

/* A handle is the tagged number of a record, so that the world's is a constant. */
#define RSM_TEAM_TAG ((uintptr_t)0x7ea00000)
#define RSM_TEAM_BITS ((uintptr_t)0xffff)
#define RSM_TEAM_HANDLE(slot) ((uint64_t *)(RSM_TEAM_TAG + (uintptr_t)(slot) * 8))

/* RSM_TEAM_SLOTS for what is no handle. */
RSM_SHARED uint32_t rsm_team_slot(const uint64_t *handle) {
  const uintptr_t stray_bits = (uintptr_t)handle & ~(RSM_TEAM_BITS * 8);
  const uint32_t slot = (uint32_t)(uintptr_t)handle / 8 & RSM_TEAM_BITS;
  return stray_bits == RSM_TEAM_TAG && slot < RSM_TEAM_SLOTS ? slot : (uint32_t)RSM_TEAM_SLOTS;
}

/* ROCSHMEM_TEAM_SHARED on the host: invalid in a job that maps no peer by choice. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern uint64_t *rocshmem_internal_shared_team;
#ifdef __cplusplus
}
#endif
