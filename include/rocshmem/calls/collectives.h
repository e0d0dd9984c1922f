/* Collectives. Every member calls, in the same order, with one thread, wave or block; a team runs
 * one at a time. Counts are elements, or bytes in the `mem` forms. See docs/collectives.md. */

/* rocshmem_{barrier_all|sync_all|barrier}[_wave|_wg] act on the world;
 * rocshmem_ctx_{barrier|sync}[_wave|_wg] on a team. */
#define RSM_WORLD_BARRIER(WHERE, NAME, GROUP) \
  RSM_CALL(WHERE, NOTHING, void, NAME, (void), GROUP, barrier, \
      (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))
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

/* The host's team barriers. They wait for no kernel or stream, and ignore the invalid team. */
RSM_CALL(H, NOTHING, void, barrier, (rocshmem_team_t team), Thread, barrier, (call, team))
RSM_CALL(H, NOTHING, void, team_sync, (rocshmem_team_t team), Thread, barrier, (call, team))

/* As in rocSHMEM, a block form returns nothing and a wave form a status. */
#define RSM_GROUP_FORMS(NAME, PARAMS, OPERATION, ARGS) \
  RSM_CALLS(D, VALUE, int, NAME##_wave, PARAMS, Wave, OPERATION, ARGS) \
  RSM_CALLS(D, NOTHING, void, NAME##_wg, PARAMS, Workgroup, OPERATION, ARGS)
#define RSM_ALL_FORMS(NAME, PARAMS, OPERATION, ARGS) \
  RSM_CALLS(D, VALUE, int, NAME, PARAMS, Thread, OPERATION, ARGS) \
  RSM_GROUP_FORMS(NAME, PARAMS, OPERATION, ARGS)

/* rocshmem_[ctx_]{TYPENAME_broadcast|broadcastmem}[_wave|_wg]: `pe_root` is a team rank, and
 * gets the data too. */
#define RSM_BROADCAST_PARAMS(T) \
  (rocshmem_team_t team, T *dest, const T *source, int nelems, int pe_root)
#define RSM_BROADCAST(NAME, T, SIZE) \
  RSM_CALLS(HD, NOTHING, void, NAME, RSM_BROADCAST_PARAMS(T), Thread, broadcast, \
      (call, team, dest, source, nelems, SIZE, pe_root)) \
  RSM_GROUP_FORMS(NAME, RSM_BROADCAST_PARAMS(T), broadcast, \
      (call, team, dest, source, nelems, SIZE, pe_root))
RSM_BROADCAST(broadcastmem, void, 1)

/* rocshmem_[ctx_]{TYPENAME_alltoall|alltoallmem|TYPENAME_fcollect|fcollectmem}[_wave|_wg]:
 * `nelems` is one block. */
#define RSM_BLOCK_PARAMS(T) (rocshmem_team_t team, T *dest, const T *source, int nelems)
#define RSM_BLOCKS(NAME, OPERATION, T, SIZE) \
  RSM_ALL_FORMS(NAME, RSM_BLOCK_PARAMS(T), OPERATION, (call, team, dest, source, nelems, SIZE))
RSM_BLOCKS(alltoallmem, alltoall, void, 1)
RSM_BLOCKS(fcollectmem, fcollect, void, 1)

/* The host's broadcast over PEs pe_start + i * 2^log_pe_stride. C cannot overload, so it has a
 * name of its own there. */
#define RSM_ACTIVE_SET(NAME, T) \
  RSM_CTX_CALL(H, NOTHING, void, NAME, \
      (rocshmem_ctx_t ctx, T *dest, const T *source, int nelems, int pe_root, int pe_start, \
       int log_pe_stride, int pe_size, long *p_sync), Thread, broadcast_active_set, \
      (call, dest, source, nelems, sizeof(T), pe_root, pe_start, log_pe_stride, ((void)p_sync, \
       pe_size)))
#ifdef __cplusplus
#define RSM_ACTIVE_SET_OVERLOAD RSM_ACTIVE_SET
#else
#define RSM_ACTIVE_SET_OVERLOAD(NAME, T)
#endif

/* rocshmem_[ctx_]TYPENAME_alltoallv[_wave|_wg]: the four arrays are local, and what one member
 * sends, the other must expect. */
#define RSM_MOVES(NAME, T, CODE) \
  RSM_BROADCAST(NAME##_broadcast, T, sizeof(T)) \
  RSM_ACTIVE_SET(NAME##_broadcast_active_set, T) \
  RSM_ACTIVE_SET_OVERLOAD(NAME##_broadcast, T) \
  RSM_BLOCKS(NAME##_alltoall, alltoall, T, sizeof(T)) \
  RSM_BLOCKS(NAME##_fcollect, fcollect, T, sizeof(T)) \
  RSM_ALL_FORMS(NAME##_alltoallv, \
      (rocshmem_team_t team, T *dest, const size_t dest_nelems[], const size_t dest_displs[], \
       T *source, const size_t source_nelems[], const size_t source_displs[]), alltoallv, \
      (call, team, dest, dest_nelems, dest_displs, source, source_nelems, source_displs, \
       sizeof(T)))
RSM_RMA_TYPES(RSM_MOVES)

/* rocshmem_[ctx_]TYPENAME_OP_reduce[_scatter][_wave|_wg|_on_stream]: `nreduce` is the length of
 * `dest`. Without a context, the stream forms count in size_t. */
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
#define RSM_REDUCE(NAME, T, CODE, OP) \
  RSM_REDUCE_FORMS(NAME##_reduce, T, RSM_REDUCTION(CODE, OP), allreduce) \
  RSM_REDUCE_FORMS(NAME##_reduce_scatter, T, RSM_REDUCTION(CODE, OP), reduce_scatter)
#define RSM_EACH_REDUCTION() \
  RSM_ARITHMETIC_TYPES(RSM_ARITHMETIC_OPS) \
  RSM_ORDERED_TYPES(RSM_ORDERED_OPS) \
  RSM_INTEGER_TYPES(RSM_BITWISE_OPS)
#define RSM_ARITHMETIC_OPS(NAME, T, CODE) \
  RSM_REDUCE(NAME##_sum, T, CODE, ROCSHMEM_SUM) \
  RSM_REDUCE(NAME##_prod, T, CODE, ROCSHMEM_PROD)
#define RSM_ORDERED_OPS(NAME, T, CODE) \
  RSM_REDUCE(NAME##_min, T, CODE, ROCSHMEM_MIN) \
  RSM_REDUCE(NAME##_max, T, CODE, ROCSHMEM_MAX)
#define RSM_BITWISE_OPS(NAME, T, CODE) \
  RSM_REDUCE(NAME##_and, T, CODE, ROCSHMEM_AND) \
  RSM_REDUCE(NAME##_or, T, CODE, ROCSHMEM_OR) \
  RSM_REDUCE(NAME##_xor, T, CODE, ROCSHMEM_XOR)
RSM_EACH_REDUCTION()
#undef RSM_REDUCE

/* The block forms under the names that they had before rocSHMEM 3.0. */
RSM_WORLD_BARRIER(D, wg_barrier_all, Workgroup)
RSM_WORLD_BARRIER(D, wg_sync_all, Workgroup)
RSM_CTX_CALL(D, NOTHING, void, wg_barrier_all, (rocshmem_ctx_t ctx), Workgroup, barrier,
    (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))
RSM_CTX_CALL(D, NOTHING, void, wg_sync_all, (rocshmem_ctx_t ctx), Workgroup, barrier,
    (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))
RSM_CALLS(D, NOTHING, void, wg_team_sync, (rocshmem_team_t team), Workgroup, barrier, (call, team))
#define RSM_OLD_MOVES(NAME, T, CODE) \
  RSM_CTX_CALL(D, NOTHING, void, NAME##_wg_broadcast, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nelems, \
       int pe_root), Workgroup, broadcast, \
      (call, team, dest, source, nelems, sizeof(T), pe_root)) \
  RSM_CTX_CALL(D, NOTHING, void, NAME##_wg_alltoall, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nelems), \
      Workgroup, alltoall, (call, team, dest, source, nelems, sizeof(T))) \
  RSM_CTX_CALL(D, NOTHING, void, NAME##_wg_fcollect, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nelems), \
      Workgroup, fcollect, (call, team, dest, source, nelems, sizeof(T)))
RSM_RMA_TYPES(RSM_OLD_MOVES)
#define RSM_REDUCE(NAME, T, CODE, OP) \
  RSM_CTX_CALL(D, VALUE, int, NAME##_wg_reduce, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nreduce), \
      Workgroup, allreduce, (call, RSM_REDUCTION(CODE, OP), team, dest, source, nreduce))
RSM_EACH_REDUCTION()
#undef RSM_REDUCE
