/* Barriers, and collectives on buffers.
 *
 * Every member of the team calls, in the same order, and a team runs one collective at a time. On
 * each PE the caller is one thread (no suffix), all lanes of one wave (_wave), or all threads of
 * one workgroup (_wg). To run several collectives at once, split off a copy of the team for each.
 * Host calls pair only with the other members' host calls, never with kernels or streams. `team`
 * decides who takes part, whichever team `ctx` belongs to.
 *
 * In a call that moves data, all members give the same scope, count and root. `dest` is symmetric,
 * and `source` is symmetric or registered with rocshmem_buffer_register, but an _on_stream or _grid
 * call takes any memory that the device can reach, at any alignment.
 *
 * No PE's buffers are touched before that PE has called. On return, `dest` is complete and `source`
 * may be reused, so calls need no barrier between them. A call with an int result returns 0, or
 * prints the cause and returns non-zero. Bad input to any other call ends the job, as do members
 * that disagree. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

/** reference/barrier.hpp
 * Barrier and sync: return when every member has called.
 *
 *   rocshmem_{barrier_all|sync_all|barrier}[_wave|_wg]()   on the world team
 *   rocshmem_ctx_{barrier|sync}[_wave|_wg](ctx, team)      on `team`, in a kernel
 *   rocshmem_{barrier|team_sync}(team)                     on `team`, on the host
 *
 * On return, every member's earlier stores are visible and its earlier puts are complete. OpenSHMEM
 * promises the second only for a barrier, but in this library a sync is the same call. One thread's
 * barrier also covers what the other threads of its workgroup issued before a __syncthreads().
 * Members may call in different scopes.
 *
 * A host barrier does not wait for kernels or streams, and ignores ROCSHMEM_TEAM_INVALID. */
#define RSM_TEAM_BARRIER(NAME, GROUP) \
  RSM_CTX_CALL(D, NOTHING, void, NAME, (rocshmem_ctx_t ctx, rocshmem_team_t team), GROUP, \
      barrier, (call, team))
#define RSM_BARRIERS(WHERE, SUFFIX, GROUP) \
  RSM_WORLD_BARRIER(WHERE, barrier_all##SUFFIX, GROUP) \
  RSM_WORLD_BARRIER(WHERE, sync_all##SUFFIX, GROUP) \
  RSM_WORLD_BARRIER(D, barrier##SUFFIX, GROUP) \
  RSM_TEAM_BARRIER(barrier##SUFFIX, GROUP) \
  RSM_TEAM_BARRIER(sync##SUFFIX, GROUP)
RSM_BARRIERS(HD, , Thread)
RSM_BARRIERS(D, _wave, Wave)
RSM_BARRIERS(D, _wg, Workgroup)
RSM_CALL(H, NOTHING, void, barrier, (rocshmem_team_t team), Thread, barrier, (call, team))
RSM_CALL(H, NOTHING, void, team_sync, (rocshmem_team_t team), Thread, barrier, (call, team))

/* As in rocSHMEM, a wave form returns a status and a workgroup form returns nothing. */
#define RSM_GROUP_FORMS(NAME, PARAMS, OPERATION, ARGS) \
  RSM_CALLS(D, VALUE, int, NAME##_wave, PARAMS, Wave, OPERATION, ARGS) \
  RSM_CALLS(D, NOTHING, void, NAME##_wg, PARAMS, Workgroup, OPERATION, ARGS)
#define RSM_ALL_FORMS(NAME, PARAMS, OPERATION, ARGS) \
  RSM_CALLS(D, VALUE, int, NAME, PARAMS, Thread, OPERATION, ARGS) \
  RSM_GROUP_FORMS(NAME, PARAMS, OPERATION, ARGS)
#define RSM_BLOCK_COLLECTIVE(NAME, OPERATION, T, SIZE) \
  RSM_ALL_FORMS(NAME, (rocshmem_team_t team, T *dest, const T *source, int nelems), OPERATION, \
      (call, team, dest, source, nelems, SIZE))

/** reference/broadcast.hpp
 * Broadcast: copies the root's `source` to every member's `dest`, the root's included.
 *
 *   rocshmem_[ctx_]{broadcastmem|TYPENAME_broadcast}[_wave|_wg]
 *
 *   nelems    The number of elements, or of bytes for broadcastmem.
 *   pe_root   The root's rank in `team`.
 *
 * `dest` may equal `source`.
 *
 * The host also has a form for an active set instead of a team. Its members are the world PEs
 * pe_start + i * 2^log_pe_stride for i < pe_size, and only they call. `pe_root` is the root's i,
 * and `p_sync` is not used. C++ overloads ctx_TYPENAME_broadcast for this form. C cannot, and calls
 * ctx_TYPENAME_broadcast_active_set. */
#define RSM_BROADCAST_PARAMS(T) \
  (rocshmem_team_t team, T *dest, const T *source, int nelems, int pe_root)
#define RSM_BROADCAST(NAME, T, SIZE) \
  RSM_CALLS(HD, NOTHING, void, NAME, RSM_BROADCAST_PARAMS(T), Thread, broadcast, \
      (call, team, dest, source, nelems, SIZE, pe_root)) \
  RSM_GROUP_FORMS(NAME, RSM_BROADCAST_PARAMS(T), broadcast, \
      (call, team, dest, source, nelems, SIZE, pe_root))
#define RSM_ACTIVE_SET(NAME, T) \
  RSM_CTX_CALL(H, NOTHING, void, NAME, \
      (rocshmem_ctx_t ctx, T *dest, const T *source, int nelems, int pe_root, int pe_start, \
       int log_pe_stride, int pe_size, long *p_sync), Thread, broadcast_active_set, \
      (call, dest, source, nelems, sizeof(T), pe_root, pe_start, log_pe_stride, \
       ((void)p_sync, pe_size)))
#ifdef __cplusplus
#define RSM_ACTIVE_SET_OVERLOAD RSM_ACTIVE_SET
#else
#define RSM_ACTIVE_SET_OVERLOAD(NAME, T)
#endif
#define RSM_BROADCASTS(NAME, T, CODE) \
  RSM_BROADCAST(NAME##_broadcast, T, sizeof(T)) \
  RSM_ACTIVE_SET(NAME##_broadcast_active_set, T) \
  RSM_ACTIVE_SET_OVERLOAD(NAME##_broadcast, T)
RSM_BROADCAST(broadcastmem, void, 1)
RSM_RMA_TYPES(RSM_BROADCASTS)

/** reference/alltoall.hpp
 * All-to-all: block j of member r's `source` goes to block r of member j's `dest`.
 *
 *   rocshmem_[ctx_]{alltoallmem|TYPENAME_alltoall}[_wave|_wg]
 *
 *   dest, source   One block for each member, in the order of their ranks.
 *   nelems         The number of elements in one block, or of bytes for alltoallmem.
 *
 * `dest` may equal `source`. Host code calls rocshmem_alltoallmem_on_stream. */
#define RSM_ALLTOALL(NAME, T, CODE) RSM_BLOCK_COLLECTIVE(NAME##_alltoall, alltoall, T, sizeof(T))
RSM_BLOCK_COLLECTIVE(alltoallmem, alltoall, void, 1)
RSM_RMA_TYPES(RSM_ALLTOALL)

/** reference/alltoallv.hpp
 * All-to-all with a length and an offset for each pair of members.
 *
 *   rocshmem_[ctx_]TYPENAME_alltoallv[_wave|_wg]
 *
 *   source_nelems, source_displs   The caller sends source_nelems[j] elements to member j, from
 *                                  source + source_displs[j].
 *   dest_nelems, dest_displs       The caller receives dest_nelems[j] elements from member j, at
 *                                  dest + dest_displs[j].
 *
 * The four arrays have an entry for each member, and need not be symmetric. Members may give
 * different counts, but each must expect exactly what the other sends. No block of `dest` may
 * overlap a block of `source`. Host code calls rocshmem_alltoallvmem_on_stream. */
#define RSM_ALLTOALLV(NAME, T, CODE) \
  RSM_ALL_FORMS(NAME##_alltoallv, \
      (rocshmem_team_t team, T *dest, const size_t dest_nelems[], const size_t dest_displs[], \
       T *source, const size_t source_nelems[], const size_t source_displs[]), alltoallv, \
      (call, team, dest, dest_nelems, dest_displs, source, source_nelems, source_displs, sizeof(T)))
RSM_RMA_TYPES(RSM_ALLTOALLV)

/** reference/alltoallv_packed.hpp
 * All-to-all in which only the senders know the lengths. Every size counts bytes.
 *
 *   rocshmem_[ctx_]alltoallvmem_packed_wg
 *
 *   source_bytes, source_displs   The caller sends source_bytes[j] bytes to member j, from
 *                                 source + source_displs[j].
 *   dest, capacity                The blocks arrive here in the order of their senders' ranks, with
 *                                 no gap between them.
 *   dest_bytes, dest_displs       The call fills these with each block's length and offset.
 *
 * The four arrays have an entry for each member, and need not be symmetric. If any member's blocks
 * exceed its capacity, the call fails on all members and no dest changes. The two arrays are still
 * filled, and so tell the capacity that is needed. No block of `dest` may overlap one of `source`.
 * There are also rocshmem_alltoallvmem_packed_on_stream and rocshmem_alltoallvmem_packed_grid. */
RSM_CALLS(D, VALUE, int, alltoallvmem_packed_wg,
    (rocshmem_team_t team, void *dest, size_t capacity, size_t dest_bytes[], size_t dest_displs[],
     const void *source, const size_t source_bytes[], const size_t source_displs[]), Workgroup,
    alltoallv_packed,
    (call, team, dest, capacity, dest_bytes, dest_displs, source, source_bytes, source_displs))

/** reference/fcollect.hpp
 * Fcollect (allgather): member j's `source` goes to block j of every member's `dest`.
 *
 *   rocshmem_[ctx_]{fcollectmem|TYPENAME_fcollect}[_wave|_wg]
 *
 *   dest     One block for each member, in the order of their ranks.
 *   source   One block.
 *   nelems   The number of elements in one block, or of bytes for fcollectmem.
 *
 * `source` may equal `dest`, or be the caller's own block of `dest`. Host code calls
 * rocshmem_fcollectmem_on_stream. */
#define RSM_FCOLLECT(NAME, T, CODE) RSM_BLOCK_COLLECTIVE(NAME##_fcollect, fcollect, T, sizeof(T))
RSM_BLOCK_COLLECTIVE(fcollectmem, fcollect, void, 1)
RSM_RMA_TYPES(RSM_FCOLLECT)

#define RSM_REDUCE_FORMS(NAME, T, REDUCTION, OPERATION) \
  RSM_SCOPES(HD, VALUE, int, NAME, \
      (rocshmem_team_t team, T *dest, const T *source, int nreduce), OPERATION, \
      (call, REDUCTION, team, dest, source, nreduce)) \
  RSM_CTX_CALL(H, VALUE, int, NAME##_on_stream, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nreduce, \
       hipStream_t stream), Thread, OPERATION##_on_stream, \
      (call, REDUCTION, team, dest, source, nreduce, stream)) \
  RSM_CALL(H, VALUE, int, NAME##_on_stream, \
      (rocshmem_team_t team, T *dest, const T *source, size_t nreduce, hipStream_t stream), \
      Thread, OPERATION##_on_stream, \
      (call, REDUCTION, team, dest, source, (int64_t)nreduce, stream))

/** reference/reduce.hpp
 * Reduce (allreduce): on every member, dest[i] becomes OP over all members' source[i].
 *
 *   rocshmem_[ctx_]TYPENAME_OP_reduce[_wave|_wg|_on_stream]
 *
 *   nreduce   The number of elements in `dest` and in `source`. `dest` may equal `source`.
 *   stream    An _on_stream call returns at once, runs in stream order, and can be captured in a
 *             graph. It pairs with the other members' _on_stream, _grid or _wg calls.
 *
 *   OP             Types
 *   sum, prod      integers, float, double, half, bfloat16, longdouble, complexf, complexd
 *   min, max       integers, float, double, half, bfloat16, longdouble
 *   and, or, xor   integers
 *
 * Every member gets the same bits, in every run that has the same PEs on each node. Integers wrap.
 * Half and bfloat16 accumulate in float and round once. Min and max give NaN if any value is NaN.
 * GPUs have no long double: there, a kernel that reduces one does not compile, and the stream call
 * returns ROCSHMEM_ERROR. */
#define RSM_REDUCE(NAME, T, CODE, OP) \
  RSM_REDUCE_FORMS(NAME##_reduce, T, RSM_REDUCTION(CODE, OP), allreduce)
RSM_EACH_REDUCTION()
#undef RSM_REDUCE

/** reference/reduce_scatter.hpp
 * Reduce-scatter: member r's `dest` becomes OP over block r of all members' `source`.
 *
 *   rocshmem_[ctx_]TYPENAME_OP_reduce_scatter[_wave|_wg|_on_stream]
 *
 *   dest      One block. It may equal `source`, or be the caller's own block of `source`.
 *   source    One block for each member, in the order of their ranks.
 *   nreduce   The number of elements in one block.
 *   stream    An _on_stream call returns at once, runs in stream order, and can be captured in a
 *             graph. It pairs with the other members' _on_stream, _grid or _wg calls.
 *
 * The operations, the types and the arithmetic are those of reference/reduce.hpp. */
#define RSM_REDUCE(NAME, T, CODE, OP) \
  RSM_REDUCE_FORMS(NAME##_reduce_scatter, T, RSM_REDUCTION(CODE, OP), reduce_scatter)
RSM_EACH_REDUCTION()
#undef RSM_REDUCE
