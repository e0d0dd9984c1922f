// Reduce-scatter: member r gets the reduction of every member's block r. It runs the algorithms of
// allreduce.hpp.
//
//   LL          Each member sends block r to member r, which reduces all that it receives.
//   direct      Each member reduces its own block of all the sources into its own dest. In place,
//               the others first wait for member 0, since they overwrite the block that it reads.
//   multinode   Block r is reduced within every node, and then by member r over all nodes.
#pragma once

#include <rocshmem/detail/coll/allreduce.hpp>

namespace rocshmem_detail {

template <class Group, int kGiven>
RSM_INLINE int reduce_scatter(const Call &call, Reduction<kGiven> /*reduction*/,
                              rocshmem_team_t handle, void *dest, const void *source,
                              int64_t count) {
  return reduce_buffer<Group, Reduction<kGiven>::kCode>(call, RSM_OP_REDUCE_SCATTER, handle, dest,
                                                        source, count);
}

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int reduce_scatter_tile(const Call &call, rocshmem_team_t handle,
                                   const Tile<kLevels> &tile) {
  return reduce_elements<Group, T, kOp>(call, handle, tile, RSM_OP_REDUCE_SCATTER, 0);
}

} // namespace rocshmem_detail
