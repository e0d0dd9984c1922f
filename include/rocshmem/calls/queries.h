/* Queries and device contexts.
 *
 * These calls are local: no other PE takes part. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

/** reference/queries.hpp
 * Queries: PE numbers, team sizes and peers' addresses. Any thread may ask.
 *
 *   my_pe, n_pes             Return the caller's PE number, from 0, and the number of PEs in the
 *                            job. Outside a job, the host gets -1 and one warning.
 *   ctx_my_pe, ctx_n_pes     Return the caller's rank in the context's team, and that team's size.
 *   team_my_pe, team_n_pes   Return the caller's rank in `team` and its size, or -1 for an invalid
 *                            team.
 *   team_translate_pe        Returns the rank in `dest_team` of the PE whose rank in `src_team` is
 *                            `src_pe`, or -1 if that PE is not in both teams.
 *   ptr                      Returns an address at which kernels can load and store world PE `pe`'s
 *                            copy of `dest`. Returns null if `dest` is not symmetric, or if only a
 *                            network reaches that PE.
 *   query_thread             Sets `*provided` to ROCSHMEM_THREAD_MULTIPLE on the host, and to
 *                            ROCSHMEM_THREAD_WG_FUNNELED in a kernel, as rocSHMEM does. On both
 *                            sides, any thread may call the library. */
RSM_CALL(HD, VALUE, int, my_pe, (void), Thread, my_pe, (call))
RSM_CALL(HD, VALUE, int, n_pes, (void), Thread, n_pes, (call))
RSM_CTX_CALL(HD, VALUE, int, my_pe, (rocshmem_ctx_t ctx), Thread, my_pe, (call))
RSM_CTX_CALL(HD, VALUE, int, n_pes, (rocshmem_ctx_t ctx), Thread, n_pes, (call))
RSM_CALL(HD, VALUE, int, team_my_pe, (rocshmem_team_t team), Thread, team_my_pe, (call, team))
RSM_CALL(HD, VALUE, int, team_n_pes, (rocshmem_team_t team), Thread, team_n_pes, (call, team))
RSM_CALL(HD, VALUE, int, team_translate_pe,
    (rocshmem_team_t src_team, int src_pe, rocshmem_team_t dest_team), Thread, translate_pe,
    (call, src_team, src_pe, dest_team))
RSM_CALL(HD, VALUE, void *, ptr, (const void *dest, int pe), Thread, pointer, (call, dest, pe))
RSM_CALL(HD, NOTHING, void, query_thread, (int *provided), Thread, query_thread, (call, provided))

/** reference/contexts.hpp
 * Device contexts: make a context for the ctx_ calls of a kernel.
 *
 *   team      Calls on the context take `pe` as a rank in this team. wg_ctx_create uses the world.
 *   options   Is ignored.
 *   ctx       Receives the context. It may be __shared__, or each thread's own variable.
 *
 * All threads of a workgroup call, with equal `team`, and the call ends with a workgroup barrier.
 * Every thread gets 0, or for an invalid team -1 and ROCSHMEM_CTX_INVALID. Contexts never run out,
 * because they share the PE's network queues in turn. rocshmem_wg_ctx_destroy is in
 * rocshmem_queries.hpp, and the host's contexts are in rocshmem_host.h. */
RSM_CALL(D, VALUE, int, wg_ctx_create, (int64_t options, rocshmem_ctx_t *ctx), Workgroup,
    create_context, (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT), ctx))
RSM_CALL(D, VALUE, int, wg_team_create_ctx,
    (rocshmem_team_t team, long options, rocshmem_ctx_t *ctx), Workgroup, create_context,
    (call, team, ctx))
