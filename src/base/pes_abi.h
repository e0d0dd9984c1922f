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
