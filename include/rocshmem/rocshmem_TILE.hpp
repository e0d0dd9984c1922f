// Tile calls: rocshmem_[ctx_]tile_NAME[_wave|_wg], for kernels.
//
// A tensor gives element_type, ndim (1 to 4), data_handle() and stride(dim) in elements; a
// coordinate gives get(dim). The tile is the box start_coord <= c < boundary, and on each side its
// element c lies at data_handle() + sum(c[d] * stride(d)). "Block j" is the box moved j times its
// own extent along dimension 0. Each call returns 0, or non-zero with a message and nothing moved.
// `flags` is reserved: pass 0.
#pragma once

#include <rocshmem/rocshmem_common.hpp>
#include <rocshmem/rocshmem_tensor.hpp>

#if !RSM_PASS_PLAIN
#include <rocshmem/detail/api/shmem/device.hpp>

#define RSM_TILE_UNPACK(...) __VA_ARGS__
#define RSM_TILE_FORM(NAME, CTX_PARAM, CTX, GROUP, TEAM_PARAM, LAST_PARAM, ARGS, OPERATION)  \
  template <class dst_tensor_t, class src_tensor_t, class tuple_t>                           \
  __device__ int NAME(RSM_TILE_UNPACK CTX_PARAM RSM_TILE_UNPACK TEAM_PARAM dst_tensor_t dst, \
                      const src_tensor_t src, tuple_t start_coord, tuple_t boundary,         \
                      RSM_TILE_UNPACK LAST_PARAM uint64_t /*flags*/) {                       \
    using rocshmem_detail::GROUP;                                                            \
    using Group = GROUP;                                                                     \
    const rocshmem_detail::Call call(CTX, #NAME, true);                                      \
    RSM_MEET(GROUP, #NAME, CTX, ARGS)                                                        \
    return rocshmem_detail::with_tile<Group>(                                                \
        call.name, dst, src, start_coord, boundary,                                          \
        [&](const auto &tile) { return rocshmem_detail::RSM_TILE_UNPACK OPERATION; },        \
        [&](rsm_problem problem) {                                                           \
          return rocshmem_detail::refuse_tile<Group>(problem, RSM_TILE_UNPACK ARGS);         \
        });                                                                                  \
  }
#define RSM_TILE_SCOPE(NAME, GROUP, ...)                                            \
  RSM_TILE_FORM(rocshmem_tile_##NAME, (), ROCSHMEM_CTX_DEFAULT, GROUP, __VA_ARGS__) \
  RSM_TILE_FORM(rocshmem_ctx_tile_##NAME, (rocshmem_ctx_t ctx, ), ctx, GROUP, __VA_ARGS__)
#define RSM_TILE(NAME, ...)                 \
  RSM_TILE_SCOPE(NAME, Thread, __VA_ARGS__) \
  RSM_TILE_SCOPE(NAME##_wave, Wave, __VA_ARGS__) RSM_TILE_SCOPE(NAME##_wg, Workgroup, __VA_ARGS__)

namespace rocshmem {

/** put: local `src` to `dst` on `pe`, with a quiet. get: `src` on `pe` to local `dst`. */
RSM_TILE(put, (), (int pe, ), (call, pe), (tile_put<Group>(call, tile, pe)))
RSM_TILE(get, (), (int pe, ), (call, pe), (tile_get<Group>(call, tile, pe)))

/** The root's tile lands in every member's `dst`, the root's too. */
RSM_TILE(broadcast, (rocshmem_team_t team, ), (int pe_root, ), (call, team, pe_root),
         (broadcast_tile<Group>(call, team, tile, pe_root)))

/** Member j's tile lands in block j of every member's `dst`. */
RSM_TILE(allgather, (rocshmem_team_t team, ), (), (call, team),
         (allgather_tile<Group>(call, team, tile)))

/** Block j of member r's `src` lands in block r of member j's `dst`. */
RSM_TILE(alltoall, (rocshmem_team_t team, ), (), (call, team),
         (alltoall_tile<Group>(call, team, tile)))

/** OP_reduce gives the result to `root` alone and OP_allreduce to every member. OP_reduce_scatter
 * gives member r the result over everyone's block r. Elements are integers, float, double, half or
 * bfloat16; the box is not empty. */
#define RSM_TILE_REDUCTION(NAME, OP, LAST_PARAM, OPERATION, ...)            \
  RSM_TILE(                                                                 \
      NAME, (rocshmem_team_t team, ), LAST_PARAM, (call, team __VA_ARGS__), \
      (OPERATION<Group, typename src_tensor_t::element_type, OP>(call, team, tile __VA_ARGS__)))
#define RSM_TILE_REDUCTIONS(NAME, OP)                                              \
  RSM_TILE_REDUCTION(NAME##_reduce, OP, (int root, ), reduce_to_root_tile, , root) \
  RSM_TILE_REDUCTION(NAME##_allreduce, OP, (), allreduce_tile, )                   \
  RSM_TILE_REDUCTION(NAME##_reduce_scatter, OP, (), reduce_scatter_tile, )
RSM_TILE_REDUCTIONS(sum, ROCSHMEM_SUM)
RSM_TILE_REDUCTIONS(min, ROCSHMEM_MIN)
RSM_TILE_REDUCTIONS(max, ROCSHMEM_MAX)

/** Every tile collective blocks, so there is never one to wait for. */
__device__ inline int rocshmem_tile_collective_wait(rocshmem_team_t /*team*/, uint64_t /*flags*/) {
  return 0;
}
__device__ inline int rocshmem_ctx_tile_collective_wait(rocshmem_ctx_t /*ctx*/,
                                                        rocshmem_team_t /*team*/,
                                                        uint64_t /*flags*/) {
  return 0;
}

} // namespace rocshmem
#endif
