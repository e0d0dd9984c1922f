/* Queries and contexts. detail/runtime/stamp_abi.h explains the form of these lists. */

/* The caller's number and the job's size, or its context's team's; -1 on the host outside a job. */
RSM_CALL(HD, VALUE, int, my_pe, (void), Thread, my_pe, (call))
RSM_CALL(HD, VALUE, int, n_pes, (void), Thread, n_pes, (call))
RSM_CTX_CALL(HD, VALUE, int, my_pe, (rocshmem_ctx_t ctx), Thread, my_pe, (call))
RSM_CTX_CALL(HD, VALUE, int, n_pes, (rocshmem_ctx_t ctx), Thread, n_pes, (call))

/* Each gives -1 for an invalid team, and translation also for a PE that is not in both. */
RSM_CALL(HD, VALUE, int, team_my_pe, (rocshmem_team_t team), Thread, team_my_pe, (call, team))
RSM_CALL(HD, VALUE, int, team_n_pes, (rocshmem_team_t team), Thread, team_n_pes, (call, team))
RSM_CALL(HD, VALUE, int, team_translate_pe,
    (rocshmem_team_t src_team, int src_pe, rocshmem_team_t dest_team), Thread, translate_pe,
    (call, src_team, src_pe, dest_team))

/* Where kernels can load and store world PE `pe`'s copy of `dest`. Null if `dest` is not
 * symmetric, or that PE is not mapped. */
RSM_CALL(HD, VALUE, void *, ptr, (const void *dest, int pe), Thread, pointer, (call, dest, pe))

RSM_CALL(HD, NOTHING, void, query_thread, (int *provided), Thread, query_thread, (call, provided))
RSM_CALL(D, NOTHING, void, wg_init_thread, (int requested, int *provided), Thread, query_thread,
    (call, provided))

/* The whole block calls these. They fail, with -1, only for an invalid team. */
RSM_CALL(D, VALUE, int, wg_ctx_create, (int64_t options, rocshmem_ctx_t *ctx), Workgroup,
    create_context, (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT), ctx))
RSM_CALL(D, VALUE, int, wg_team_create_ctx,
    (rocshmem_team_t team, long options, rocshmem_ctx_t *ctx), Workgroup, create_context,
    (call, team, ctx))
