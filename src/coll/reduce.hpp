// Reduce: the root alone gets the result. It runs the algorithms of allreduce.hpp. The interface
// has it only for tiles, and OpenSHMEM's calls named `reduce` are allreduces.
#pragma once

#include <rocshmem/detail/coll/allreduce.hpp>

namespace rocshmem_detail {

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int reduce_to_root_tile(const Call &call, rocshmem_team_t handle,
                                   const Tile<kLevels> &tile, int root) {
  return reduce_elements<Group, T, kOp>(call, handle, tile, RSM_OP_REDUCE, root);
}

} // namespace rocshmem_detail
