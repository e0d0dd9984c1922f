// Collectives that a whole grid makes on one team, with the speed of the stream calls.
//
// Every thread of the kernel calls, with equal arguments. All the grid's workgroups must be
// resident at once, which rocshmem_collective_launch checks. Members may have different grids, and
// a call pairs with the other members' _grid, _wg or _on_stream calls.
//
// A call is a barrier for the grid at its start and at its end. So any thread may write `source`
// just before it, and any thread may read the results just after it. The buffers may be any global
// memory, at different addresses on each member. Counts are in elements. The results, and the
// forms that work in place, are those of the calls of the same name in reference/.
//
// Each call gives every thread 0, or prints the cause, changes nothing and gives non-zero.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#if !RSM_PASS_PLAIN
#include <rocshmem/detail/coll/grid_calls.hpp>

#define RSM_GRID_CALL(NAME) \
  rocshmem_detail::Call(ROCSHMEM_CTX_DEFAULT, "rocshmem_" NAME "_grid", true)

namespace rocshmem {

/** A barrier of all members' grids. It completes every thread's earlier puts. */
RSM_INLINE int rocshmem_barrier_grid(rocshmem_team_t team) {
  return rocshmem_detail::grid_barrier(RSM_GRID_CALL("barrier"), team);
}

/** Copies the `source` of the member with rank `pe_root` to every member's `dest`. */
template <class T>
RSM_INLINE int rocshmem_broadcast_grid(rocshmem_team_t team, T *dest, const T *source,
                                       size_t nelems, int pe_root) {
  return rocshmem_detail::grid_move<RSM_OP_BROADCAST>(RSM_GRID_CALL("broadcast"), team, dest,
                                                      source, nelems, sizeof(T), pe_root);
}

/** Member j's `source` of `nelems` goes to block j of every member's `dest`. */
template <class T>
RSM_INLINE int rocshmem_fcollect_grid(rocshmem_team_t team, T *dest, const T *source,
                                      size_t nelems) {
  return rocshmem_detail::grid_move<RSM_OP_ALLGATHER>(RSM_GRID_CALL("fcollect"), team, dest, source,
                                                      nelems, sizeof(T), 0);
}

/** Block j of member r's `source` goes to block r of member j's `dest`. A block has `nelems`. */
template <class T>
RSM_INLINE int rocshmem_alltoall_grid(rocshmem_team_t team, T *dest, const T *source,
                                      size_t nelems) {
  return rocshmem_detail::grid_move<RSM_OP_ALLTOALL>(RSM_GRID_CALL("alltoall"), team, dest, source,
                                                     nelems, sizeof(T), 0);
}

/** See reference/alltoallv_packed.hpp. Every size counts bytes. */
RSM_INLINE int rocshmem_alltoallvmem_packed_grid(rocshmem_team_t team, void *dest, size_t capacity,
                                                 size_t *dest_bytes, size_t *dest_displs,
                                                 const void *source, const size_t *source_bytes,
                                                 const size_t *source_displs) {
  return rocshmem_detail::grid_alltoallv_packed(RSM_GRID_CALL("alltoallvmem_packed"), team, dest,
                                                capacity, dest_bytes, dest_displs, source,
                                                source_bytes, source_displs);
}

/** On every member, dest[i] becomes `kOp` over all members' source[i], as in
 *
 *   rocshmem_reduce_grid<ROCSHMEM_SUM>(team, dest, source, count);
 *
 * T is an integer, float, double, half or bfloat16. */
template <ROCSHMEM_OP kOp, class T>
RSM_INLINE int rocshmem_reduce_grid(rocshmem_team_t team, T *dest, const T *source,
                                    size_t nreduce) {
  return rocshmem_detail::grid_reduce<T, kOp>(
      RSM_GRID_CALL("reduce"), team, RSM_OP_ALLREDUCE, source, nreduce,
      rocshmem_detail::BufferOutput{reinterpret_cast<char *>(dest)});
}

/** Member r's `dest` becomes `kOp` over block r of all members' `source`. A block has `nreduce`. */
template <ROCSHMEM_OP kOp, class T>
RSM_INLINE int rocshmem_reduce_scatter_grid(rocshmem_team_t team, T *dest, const T *source,
                                            size_t nreduce) {
  return rocshmem_detail::grid_reduce<T, kOp>(
      RSM_GRID_CALL("reduce_scatter"), team, RSM_OP_REDUCE_SCATTER, source, nreduce,
      rocshmem_detail::BufferOutput{reinterpret_cast<char *>(dest)});
}

/** These two store no result. They call `use(size_t index, T value)` once for each, as soon as it
 * is known, in whichever thread has it:
 *
 *   rocshmem_reduce_each_grid<ROCSHMEM_SUM>(team, partial, count,
 *                                           [=](size_t i, float sum) { out[i] = sum + bias[i]; });
 *
 * `use` must not synchronise with other threads, or call this library. It may overwrite
 * source[index], but no other part of `source`. */
template <ROCSHMEM_OP kOp, class T, class Use>
RSM_INLINE int rocshmem_reduce_each_grid(rocshmem_team_t team, const T *source, size_t nreduce,
                                         Use use) {
  return rocshmem_detail::grid_reduce<T, kOp>(RSM_GRID_CALL("reduce_each"), team, RSM_OP_ALLREDUCE,
                                              source, nreduce,
                                              rocshmem_detail::FunctorOutput<T, Use>{use});
}

template <ROCSHMEM_OP kOp, class T, class Use>
RSM_INLINE int rocshmem_reduce_scatter_each_grid(rocshmem_team_t team, const T *source,
                                                 size_t nreduce, Use use) {
  return rocshmem_detail::grid_reduce<T, kOp>(RSM_GRID_CALL("reduce_scatter_each"), team,
                                              RSM_OP_REDUCE_SCATTER, source, nreduce,
                                              rocshmem_detail::FunctorOutput<T, Use>{use});
}

} // namespace rocshmem

#undef RSM_GRID_CALL
#endif
