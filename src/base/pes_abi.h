/* The limits on a job's size, the members of a team, and team handles. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* A node is a set of PEs that map each other's memory. The last two limits come from a team's LL
 * buffers, which need room for the largest element from each PE of a node, and from each node. */
enum { RSM_MAX_PES = 4096, RSM_MAX_NODE_PES = 2048, RSM_MAX_NODES = 2048 };

/* Member i of a team is world PE start + i * stride. The stride may be negative, but is never 0. A
 * size of 0 means that there is no such team. */
struct rsm_pe_range {
  int rank, size, start, stride;
};

RSM_SHARED int rsm_world_pe(struct rsm_pe_range team, int rank) {
  return team.start + rank * team.stride;
}

/* Gives -1 for a PE that is not a member. */
RSM_SHARED int rsm_team_rank(struct rsm_pe_range team, int world_pe) {
  const int distance = world_pe - team.start;
  return team.size > 0 && distance % team.stride == 0 && distance / team.stride >= 0 &&
                 distance / team.stride < team.size
             ? distance / team.stride
             : -1;
}

RSM_SHARED int rsm_translate_pe(struct rsm_pe_range from, int rank, struct rsm_pe_range to) {
  return rank >= 0 && rank < from.size ? rsm_team_rank(to, rsm_world_pe(from, rank)) : -1;
}

enum {
  RSM_WORLD_SLOT,
  RSM_SHARED_SLOT,
  RSM_FIRST_USER_SLOT,
  RSM_MAX_USER_TEAMS = 4096,
  RSM_TEAM_RECORDS = RSM_FIRST_USER_SLOT + RSM_MAX_USER_TEAMS
};

/* A team handle is no pointer, but a tag plus the index of the team's record. That makes
 * ROCSHMEM_TEAM_WORLD a constant, which is valid before init. */
#define RSM_TEAM_TAG ((uintptr_t)0x7ea00000)
#define RSM_TEAM_BITS ((uintptr_t)0xffff)
#define RSM_TEAM_HANDLE(slot) ((uint64_t *)(RSM_TEAM_TAG + (uintptr_t)(slot) * 8))

/* Gives the index of a handle's record, or RSM_TEAM_RECORDS if the value is not a handle. */
RSM_SHARED uint32_t rsm_team_record(const uint64_t *handle) {
  const uintptr_t tag = (uintptr_t)handle & ~(RSM_TEAM_BITS * 8);
  const uint32_t slot = (uint32_t)(uintptr_t)handle / 8 & RSM_TEAM_BITS;
  return tag == RSM_TEAM_TAG && slot < RSM_TEAM_RECORDS ? slot : (uint32_t)RSM_TEAM_RECORDS;
}

/* The host's ROCSHMEM_TEAM_SHARED. It is an invalid team if IPC has been disabled. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern uint64_t *rocshmem_internal_shared_team;
#ifdef __cplusplus
}
#endif
