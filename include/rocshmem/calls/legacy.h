/* The calls of rocshmem_legacy.h that forward to a current call.
 *
 * They exist so that programs for earlier releases of rocSHMEM build unchanged. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

/** reference/legacy.hpp
 * Earlier names of device calls. Each behaves as the current call, whose header documents it.
 *
 *   Earlier name                  Current call                  Header in reference/
 *   wg_init_thread                query_thread                  queries.hpp
 *   [ctx_]wg_barrier_all          barrier_all_wg                barrier.hpp
 *   [ctx_]wg_sync_all             sync_all_wg                   barrier.hpp
 *   [ctx_]wg_team_sync            ctx_sync_wg                   barrier.hpp
 *   ctx_TYPENAME_wg_broadcast     ctx_TYPENAME_broadcast_wg     broadcast.hpp
 *   ctx_TYPENAME_wg_alltoall      ctx_TYPENAME_alltoall_wg      alltoall.hpp
 *   ctx_TYPENAME_wg_fcollect      ctx_TYPENAME_fcollect_wg      fcollect.hpp
 *   ctx_TYPENAME_OP_wg_reduce     ctx_TYPENAME_OP_reduce_wg     reduce.hpp
 *
 * rocSHMEM 3.0 removed these names of the collectives. wg_init_thread ignores `requested`. */
RSM_CALL(D, NOTHING, void, wg_init_thread, (int requested, int *provided), Thread, query_thread,
    (call, provided))
RSM_WORLD_BARRIER(D, wg_barrier_all, Workgroup)
RSM_WORLD_BARRIER(D, wg_sync_all, Workgroup)
RSM_CTX_CALL(D, NOTHING, void, wg_barrier_all, (rocshmem_ctx_t ctx), Workgroup, barrier,
    (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))
RSM_CTX_CALL(D, NOTHING, void, wg_sync_all, (rocshmem_ctx_t ctx), Workgroup, barrier,
    (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))
RSM_CALLS(D, NOTHING, void, wg_team_sync, (rocshmem_team_t team), Workgroup, barrier, (call, team))
#define RSM_LEGACY_COLLECTIVES(NAME, T, CODE) \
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
RSM_RMA_TYPES(RSM_LEGACY_COLLECTIVES)
#define RSM_REDUCE(NAME, T, CODE, OP) \
  RSM_CTX_CALL(D, VALUE, int, NAME##_wg_reduce, \
      (rocshmem_ctx_t ctx, rocshmem_team_t team, T *dest, const T *source, int nreduce), \
      Workgroup, allreduce, (call, RSM_REDUCTION(CODE, OP), team, dest, source, nreduce))
RSM_EACH_REDUCTION()
#undef RSM_REDUCE
