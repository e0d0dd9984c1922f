/* Creates, queries and frees gpucomm's communicators, each with its private world. */
#include <assert.h>
#include <stdlib.h>

#include "api/gpucomm/objects.h"

static_assert(GA_COMM_ID_BYTES == RSM_ID_BYTES, "a clique id is a world's id");

int gpucomm_gen_clique_id(gpucontext *ctx, gpucommCliqueId *comm_id) {
  if (!ctx || !comm_id)
    return RSM_GA_REFUSE(ctx, GA_VALUE_ERROR, __func__, "ctx or comm_id is null.");
  if (rsm_make_id(comm_id->internal, __func__) != RSM_OK)
    return RSM_GA_REFUSE(ctx, GA_COMM_ERROR, __func__,
                         "cannot listen for the other ranks. Standard error says why.");
  return 0;
}

int gpucomm_new(gpucomm **comm, gpucontext *ctx, gpucommCliqueId comm_id, int ndev, int rank) {
  if (comm)
    *comm = NULL;
  if (!comm || !ctx)
    return RSM_GA_REFUSE(ctx, GA_VALUE_ERROR, __func__, "comm or ctx is null.");
  /* The heap is not used, and so is as small as it can be. */
  const size_t most_scratch = 1 << 30;
  const struct rsm_comm_options options = {
      .heap_bytes = 4096,
      .scratch_bytes =
          (int64_t)(ctx->staging_bytes < most_scratch ? ctx->staging_bytes : most_scratch),
      .scratch_variable = "ROCSHMEM_GPUCOMM_STAGING_SIZE",
      .regions = RSM_GA_WINDOWS};
  int previous = rsm_ga_enter(ctx);
  struct rsm_comm base;
  const rsm_status status = rsm_comm_open(&base, comm_id.internal, rank, ndev, options, __func__);
  rsm_ga_leave(ctx, previous, hipSuccess, __func__);
  if (status != RSM_OK)
    return RSM_GA_REFUSE(
        ctx, GA_COMM_ERROR, __func__,
        "rank %d of %d could not join; standard error says why. Each rank from 0 to "
        "ndev - 1 must call once, with the same ndev, the same new id and the same "
        "ROCSHMEM_GPUCOMM_STAGING_SIZE.",
        rank, ndev);
  *comm = rsm_allocate(1, sizeof **comm);
  **comm = (gpucomm){
      .context = rsm_ga_retain(ctx), .base = base, .has_no_windows = base.world->network != NULL};
  return 0;
}

/* Waits for no other rank: once this rank's last collective has ended, none needs its memory. */
void gpucomm_free(gpucomm *comm) {
  if (!comm)
    return;
  int previous = rsm_ga_enter(comm->context);
  hipError_t error = hipStreamSynchronize(comm->context->stream);
  rsm_comm_leave(&comm->base);
  rsm_ga_leave(comm->context, previous, error, __func__);
  rsm_ga_drop_windows(comm);
  gpucontext_deref(comm->context);
  free(comm);
}

const char *gpucomm_error(gpucontext *ctx) { return gpucontext_error(ctx, 0); }

gpucontext *gpucomm_context(gpucomm *comm) { return comm ? comm->context : NULL; }

int gpucomm_get_count(gpucomm *comm, int *devcount) {
  if (!comm || !devcount)
    return RSM_GA_REFUSE(gpucomm_context(comm), GA_VALUE_ERROR, __func__,
                         "comm or devcount is null.");
  *devcount = comm->base.world->n_pes;
  return 0;
}

int gpucomm_get_rank(gpucomm *comm, int *rank) {
  if (!comm || !rank)
    return RSM_GA_REFUSE(gpucomm_context(comm), GA_VALUE_ERROR, __func__, "comm or rank is null.");
  *rank = comm->base.world->pe;
  return 0;
}
