// Tile collectives: move or reduce a box among the members of a team.
//
//   rocshmem_[ctx_]tile_NAME[_wave|_wg]
//
//   NAME                Result
//   broadcast           The root's `src` goes to every member's `dst`, the root's included.
//   allgather           Member j's `src` goes to block j of every member's `dst`.
//   alltoall            Block j of member r's `src` goes to block r of member j's `dst`.
//   OP_reduce           The root's `dst` becomes OP over all `src`. No other `dst` changes.
//   OP_allreduce        Every member's `dst` becomes OP over all `src`.
//   OP_reduce_scatter   Member r's `dst` becomes OP over block r of all `src`.
//
// Block j is the box, moved along dimension 0 by j times its extent in that dimension. `pe_root`
// and `root` are ranks in `team`. OP is sum, min or max. A reduction takes integers, float, double,
// half or bfloat16, and a box that is not empty. The other calls take any element type.
//
// Every member calls, in the same order and scope, with boxes of the same extents, and with `dst`
// strides in the same order of size. A team runs one collective at a time. `dst` is symmetric, and
// `src` is symmetric or registered. On return, `dst` is complete and `src` may be reused.
//
// A tile call runs in a kernel, and moves a box of a strided tensor. All have these parameters:
//
//   dst, src      Tensors of 1 to 4 dimensions, such as rocshmem_tensor. A tensor type has
//                 element_type, a constant ndim, data_handle(), which points to element 0, and
//                 stride(dim), in elements. Strides may be negative, and in `src` also 0.
//   start_coord, boundary
//                 Coordinates, such as rocshmem_coord. A coordinate type has get(dim). The tile is
//                 the box start_coord[d] <= c[d] < boundary[d].
//   flags         Is reserved: pass 0.
//
// In both tensors, element c is at data_handle() + sum(c[d] * stride(d)), so `start_coord` offsets
// both sides. A call with no suffix is made by one thread, a _wave call by all lanes of a wave, and
// a _wg call by all threads of a workgroup, with equal arguments. A call returns 0, or prints the
// cause, moves nothing and returns non-zero.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::broadcast_tile             src/coll/broadcast.hpp
//   in a kernel   rocshmem_detail::allgather_tile             src/coll/allgather.hpp
//   in a kernel   rocshmem_detail::alltoall_tile              src/coll/alltoall.hpp
//   in a kernel   rocshmem_detail::reduce_to_root_tile        src/coll/reduce.hpp
//   in a kernel   rocshmem_detail::allreduce_tile             src/coll/allreduce.hpp
//   in a kernel   rocshmem_detail::reduce_scatter_tile        src/coll/reduce_scatter.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/tiles.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_broadcast(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_broadcast_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_broadcast_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe_root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_allgather(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_allgather(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_allgather_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_allgather_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_allgather_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_allgather_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_alltoall(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_alltoall_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_alltoall_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_allreduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_allreduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_allreduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_allreduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_allreduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_allreduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce_scatter(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce_scatter(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce_scatter_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce_scatter_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_sum_reduce_scatter_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_sum_reduce_scatter_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_allreduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_allreduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_allreduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_allreduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_allreduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_allreduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce_scatter(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce_scatter(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce_scatter_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce_scatter_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_min_reduce_scatter_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_min_reduce_scatter_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int root, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_allreduce(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_allreduce(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_allreduce_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_allreduce_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_allreduce_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_allreduce_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce_scatter(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce_scatter(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce_scatter_wave(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce_scatter_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_max_reduce_scatter_wg(rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_max_reduce_scatter_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t flags);

} // namespace rocshmem
