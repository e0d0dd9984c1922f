// Reduce: only the root gets the result. It runs the algorithms of allreduce.hpp.
//
//   LL          As an allreduce, but only the root writes its dest.
//   direct      Each member reduces one slice of all the sources, and writes it to the root's dest.
//   multinode   As an allreduce, but the finished slices go only to the root's node.
//
// Kernels have this call only for tiles, and gpucomm has it for buffers on a stream. The OpenSHMEM
// calls that are named `reduce` are allreduces.
#pragma once

#include <rocshmem/detail/coll/allreduce.hpp>

namespace rocshmem_detail {

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int reduce_to_root_tile(const Call &call, rocshmem_team_t handle,
                                   const Tile<kLevels> &tile, int root) {
  return reduce_elements<Group, T, kOp>(call, handle, tile, RSM_OP_REDUCE, root);
}

} // namespace rocshmem_detail
