/* The host's entry points for teams and contexts, on the default world. */
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"

static struct rsm_pe_range pes_of(struct rsm_call call, const uint64_t *team) {
  return rsm_find_team(rsm_enter(call).world->teams, team)->pes;
}

int rocshmem_internal_my_pe(struct rsm_call call) { return rsm_own_pe_range(call).rank; }

int rocshmem_internal_n_pes(struct rsm_call call) { return rsm_own_pe_range(call).size; }

int rocshmem_internal_team_my_pe(struct rsm_call call, uint64_t *team) {
  struct rsm_pe_range pes = pes_of(call, team);
  return pes.size > 0 ? pes.rank : -1;
}

int rocshmem_internal_team_n_pes(struct rsm_call call, uint64_t *team) {
  struct rsm_pe_range pes = pes_of(call, team);
  return pes.size > 0 ? pes.size : -1;
}

int rocshmem_internal_translate_pe(struct rsm_call call, uint64_t *from, int rank, uint64_t *to) {
  return rsm_translate_pe(pes_of(call, from), rank, pes_of(call, to));
}

int rocshmem_team_split_strided(rocshmem_team_t parent_team, int start, int stride, int size,
                                const rocshmem_team_config_t *config, long config_mask,
                                rocshmem_team_t *new_team) {
  (void)config;
  (void)config_mask;
  struct rsm_call call = RSM_ENTER(true);
  const rsm_status status =
      new_team ? rsm_split_strided(&call, parent_team, start, stride, size, new_team)
               : RSM_REFUSE(__func__, "new_team is null.");
  return status == RSM_OK ? 0 : -1;
}

int rocshmem_team_split_2d(rocshmem_team_t parent_team, int xrange,
                           const rocshmem_team_config_t *xaxis_config, long xaxis_mask,
                           rocshmem_team_t *xaxis_team, const rocshmem_team_config_t *yaxis_config,
                           long yaxis_mask, rocshmem_team_t *yaxis_team) {
  (void)xaxis_config;
  (void)xaxis_mask;
  (void)yaxis_config;
  (void)yaxis_mask;
  struct rsm_call call = RSM_ENTER(true);
  if (!xaxis_team || !yaxis_team)
    return rsm_shmem_code(
        RSM_REFUSE(__func__, "%s is null.", xaxis_team ? "yaxis_team" : "xaxis_team"));
  return rsm_shmem_code(rsm_split_2d(&call, parent_team, xrange, xaxis_team, yaxis_team));
}

void rocshmem_team_destroy(rocshmem_team_t team) {
  if (rsm_all_released())
    return;
  struct rsm_call call = rsm_releasing(RSM_ENTER(false));
  rsm_destroy_team(&call, team);
}

static int create_context(const char *name, rocshmem_team_t handle, rocshmem_ctx_t *context) {
  struct rsm_call call = rsm_enter(rsm_new_call(NULL, name, true));
  if (!context)
    return rsm_shmem_code(RSM_REFUSE(name, "ctx is null."));
  const struct rsm_team *team = rsm_find_team(call.world->teams, handle);
  *context = team->pes.size > 0
                 ? rsm_team_context(call.world, team->record, rsm_kernels_are_inspected(call.world))
                 : ROCSHMEM_CTX_INVALID;
  return rsm_check_live_team(&call, handle) == RSM_OK ? 0 : -1;
}

int rocshmem_ctx_create(int64_t options, rocshmem_ctx_t *ctx) {
  (void)options;
  return create_context(__func__, ROCSHMEM_TEAM_WORLD, ctx);
}

int rocshmem_team_create_ctx(rocshmem_team_t team, long options, rocshmem_ctx_t *ctx) {
  (void)options;
  return create_context(__func__, team, ctx);
}

/* A context holds nothing of its own, and host operations leave nothing to complete. */
void rocshmem_ctx_destroy(rocshmem_ctx_t ctx) { (void)ctx; }
