/* Tile calls.
 *
 * A tile call runs in a kernel, and moves a box of a strided tensor. All have these parameters:
 *
 *   dst, src      Tensors of 1 to 4 dimensions, such as rocshmem_tensor. A tensor type has
 *                 element_type, a constant ndim, data_handle(), which points to element 0, and
 *                 stride(dim), in elements. Strides may be negative, and in `src` also 0.
 *   start_coord, boundary
 *                 Coordinates, such as rocshmem_coord. A coordinate type has get(dim). The tile is
 *                 the box start_coord[d] <= c[d] < boundary[d].
 *   flags         Is reserved: pass 0.
 *
 * In both tensors, element c is at data_handle() + sum(c[d] * stride(d)), so `start_coord` offsets
 * both sides. A call with no suffix is made by one thread, a _wave call by all lanes of a wave, and
 * a _wg call by all threads of a workgroup, with equal arguments. A call returns 0, or prints the
 * cause, moves nothing and returns non-zero. */

/* Each entry comes down to RSM_TILE_FUNCTION(NAME, PARAMS, CTX, GROUP, ARGS, OPERATION, BODY),
 * which rocshmem_TILE.hpp defines. BODY is the rest of the call to rocshmem_detail::OPERATION. */
#define RSM_TILE_FORM(NAME, CTX_PARAM, CTX, GROUP, TEAM_PARAM, LAST_PARAM, ...) \
  RSM_TILE_FUNCTION(NAME, \
      (RSM_UNPACK CTX_PARAM RSM_UNPACK TEAM_PARAM dst_tensor_t dst, const src_tensor_t src, \
       tuple_t start_coord, tuple_t boundary, RSM_UNPACK LAST_PARAM uint64_t flags), \
      CTX, GROUP, __VA_ARGS__)
#define RSM_TILE_SCOPE(NAME, GROUP, ...) \
  RSM_TILE_FORM(rocshmem_tile_##NAME, (), ROCSHMEM_CTX_DEFAULT, GROUP, __VA_ARGS__) \
  RSM_TILE_FORM(rocshmem_ctx_tile_##NAME, (rocshmem_ctx_t ctx, ), ctx, GROUP, __VA_ARGS__)
#define RSM_TILE(NAME, ...) \
  RSM_TILE_SCOPE(NAME, Thread, __VA_ARGS__) \
  RSM_TILE_SCOPE(NAME##_wave, Wave, __VA_ARGS__) RSM_TILE_SCOPE(NAME##_wg, Workgroup, __VA_ARGS__)

/** reference/tile_rma.hpp
 * Tile put and get: copy a box between the caller and another PE, which takes no part.
 *
 *   rocshmem_[ctx_]tile_{put|get|put_signal}[_nbi][_wave|_wg]
 *
 *   put          Copies the caller's `src` to `dst` on `pe`. It includes a quiet, so the data has
 *                arrived when it returns.
 *   get          Copies `src` on `pe` to the caller's `dst`, and returns with the data there.
 *   put_signal   Puts with no quiet, and then updates the signal at the symmetric `sig_addr` on
 *                `pe`. It stores `signal` if `sig_op` is ROCSHMEM_SIGNAL_SET, and adds it if that
 *                is ROCSHMEM_SIGNAL_ADD. It returns when `src` may be reused.
 *
 * The signal changes atomically, once for the whole wave or workgroup, even if the box is empty. A
 * receiver that sees the change also sees the tile. A refused call sends no signal.
 *
 * An _nbi (non-blocking) call includes no quiet, and is complete only after rocshmem_quiet. Until
 * then, leave the elements of a put's `src` unchanged, and do not use those of a get's `dst`. The
 * tensor and coordinate objects themselves are not needed once the call has returned.
 *
 * `pe` is a world PE, or in a ctx_ call a rank in the context's team. The tensor that is on `pe`
 * has a symmetric address, and the other may be in any memory of the caller. Elements may have any
 * type. */
#define RSM_TILE_RMA(NAME) \
  RSM_TILE(NAME, (), (int pe, ), (call, pe), tile_##NAME, (<Group>(call, tile, pe)))
#define RSM_TILE_PUT_SIGNAL(NAME) \
  RSM_TILE(NAME, (), (uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, ), \
      (call, sig_addr, signal, sig_op, pe), tile_##NAME, \
      (<Group>(call, tile, sig_addr, signal, sig_op, pe)))
RSM_TILE_RMA(put)
RSM_TILE_RMA(put_nbi)
RSM_TILE_RMA(get)
RSM_TILE_RMA(get_nbi)
RSM_TILE_PUT_SIGNAL(put_signal)
RSM_TILE_PUT_SIGNAL(put_signal_nbi)

/** reference/tile_collectives.hpp
 * Tile collectives: move or reduce a box among the members of a team.
 *
 *   rocshmem_[ctx_]tile_NAME[_wave|_wg]
 *
 *   NAME                Result
 *   broadcast           The root's `src` goes to every member's `dst`, the root's included.
 *   allgather           Member j's `src` goes to block j of every member's `dst`.
 *   alltoall            Block j of member r's `src` goes to block r of member j's `dst`.
 *   OP_reduce           The root's `dst` becomes OP over all `src`. No other `dst` changes.
 *   OP_allreduce        Every member's `dst` becomes OP over all `src`.
 *   OP_reduce_scatter   Member r's `dst` becomes OP over block r of all `src`.
 *
 * Block j is the box, moved along dimension 0 by j times its extent in that dimension. `pe_root`
 * and `root` are ranks in `team`. OP is sum, min or max. A reduction takes integers, float, double,
 * half or bfloat16, and a box that is not empty. The other calls take any element type.
 *
 * Every member calls, in the same order and scope, with boxes of the same extents, and with `dst`
 * strides in the same order of size. A team runs one collective at a time. `dst` is symmetric, and
 * `src` is symmetric or registered. On return, `dst` is complete and `src` may be reused. */
RSM_TILE(broadcast, (rocshmem_team_t team, ), (int pe_root, ), (call, team, pe_root),
    broadcast_tile, (<Group>(call, team, tile, pe_root)))
RSM_TILE(allgather, (rocshmem_team_t team, ), (), (call, team), allgather_tile,
    (<Group>(call, team, tile)))
RSM_TILE(alltoall, (rocshmem_team_t team, ), (), (call, team), alltoall_tile,
    (<Group>(call, team, tile)))
#define RSM_TILE_REDUCTION(NAME, OP, LAST_PARAM, OPERATION, ...) \
  RSM_TILE(NAME, (rocshmem_team_t team, ), LAST_PARAM, (call, team __VA_ARGS__), OPERATION, \
      (<Group, typename src_tensor_t::element_type, OP>(call, team, tile __VA_ARGS__)))
#define RSM_TILE_REDUCTIONS(NAME, OP) \
  RSM_TILE_REDUCTION(NAME##_reduce, OP, (int root, ), reduce_to_root_tile, , root) \
  RSM_TILE_REDUCTION(NAME##_allreduce, OP, (), allreduce_tile, ) \
  RSM_TILE_REDUCTION(NAME##_reduce_scatter, OP, (), reduce_scatter_tile, )
RSM_TILE_REDUCTIONS(sum, ROCSHMEM_SUM)
RSM_TILE_REDUCTIONS(min, ROCSHMEM_MIN)
RSM_TILE_REDUCTIONS(max, ROCSHMEM_MAX)
