/* Creates what kernels need: a QP to each peer with its doorbell mapped for the GPU, the staging
 * pages, and the tables in device memory. */
#include <string.h>

#include "gda/gda.h"

/* Each QP's `batches_for_host` gets a cache line of its own. */
enum { CACHE_LINE_BYTES = 128, STAGING_BYTES = RSM_GDA_DISCARD_OFFSET + (64 << 10) };

/* Several doorbells lie in one page of the NIC's registers, and each page is mapped only once. */
rsm_status rsm_gda_map_doorbell(struct rsm_gda *gda, char *doorbell,
                                struct rsm_gda_doorbell *mapping) {
  const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  char *page = doorbell - (uintptr_t)doorbell % page_bytes;
  for (uint32_t pe = 0; pe < gda->state.n_pes; ++pe)
    if (gda->peers[pe].doorbell.page == page) {
      mapping->for_kernels =
          gda->peers[pe].doorbell.for_kernels + (doorbell - gda->peers[pe].mlx5.doorbell);
      return RSM_OK;
    }
  char *mapped = rsm_map_doorbells(page, page_bytes);
  gda->doorbell_refused = !mapped;
  if (!mapped)
    return RSM_UNABLE("the GPU's driver cannot map the doorbells of %s (%s)", gda->port.nic,
                      rsm_doorbell_advice);
  *mapping = (struct rsm_gda_doorbell){page, mapped + (doorbell - page)};
  return RSM_OK;
}

void rsm_gda_unmap_doorbell(struct rsm_gda_doorbell mapping) {
  if (mapping.page)
    rsm_unmap_doorbells(mapping.page);
}

static rsm_status create_qps(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  uint32_t depth = 1;
  while (depth < world->config.queue_depth.value)
    depth *= 2;
  const size_t each = rsm_nic_qp_bytes(depth) + CACHE_LINE_BYTES;
  const hipError_t error = hipHostMalloc((void **)&gda->qp_memory, each * (size_t)world->n_pes,
                                         hipHostMallocMapped | hipHostMallocCoherent);
  RSM_TRY(rsm_device_unable(error, "pin host memory for its QPs (lower ROCSHMEM_GDA_QUEUE_DEPTH)"));
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_gda_peer *peer = &gda->peers[pe];
    char *memory = gda->qp_memory + each * (size_t)pe;
    peer->batches_for_host = memset(memory, 0, CACHE_LINE_BYTES);
    RSM_TRY(gda->verbs->create_kernel_qp(gda->nic, &peer->kernel_qp, depth,
                                         memory + CACHE_LINE_BYTES, &peer->mlx5));
    RSM_TRY(rsm_gda_map_doorbell(gda, peer->mlx5.doorbell, &peer->doorbell));
  }
  return RSM_OK;
}

/* The pages are in the heap's kind of memory. If the NIC cannot register that kind, GDA thus fails
 * here, while RO can still take over. */
static rsm_status create_staging(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const enum rsm_memory_kind kind = (enum rsm_memory_kind)world->config.heap_allocator.value;
  struct rsm_shared_memory staging;
  RSM_TRY(rsm_device_unable(rsm_shared_create(&staging, kind, STAGING_BYTES, world->stream),
                            "allocate its staging pages"));
  gda->staging = staging;
  const bool on_host = kind == RSM_MEMORY_HOST || rsm_device_is_host;
  return rsm_gda_register(world,
                          (struct rsm_exposed_memory){staging.base, STAGING_BYTES, on_host, false},
                          &gda->staging_keys);
}

static size_t lkeys_bytes(const struct rsm_world *world) {
  return rsm_gda_region_count(world) * sizeof(struct rsm_gda_lkey);
}

/* One allocation holds the QPs, the state, the lkeys and the rkeys, in that order. */
static rsm_status create_tables(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_gda_state *state = &gda->state;
  const size_t state_offset = (size_t)world->n_pes * sizeof *state->qps;
  const size_t lkeys_offset = state_offset + sizeof *state;
  const size_t rkeys_offset = lkeys_offset + lkeys_bytes(world);
  const size_t bytes = rkeys_offset + rsm_gda_symmetric_region_count(world) * (size_t)world->n_pes *
                                          sizeof *state->rkeys;
  char *tables = NULL;
  RSM_TRY(rsm_device_unable(hipMalloc((void **)&tables, bytes), "allocate its tables"));
  state->qps = (struct rsm_gda_qp *)tables;
  gda->on_device = (struct rsm_gda_state *)(tables + state_offset);
  state->lkeys = (struct rsm_gda_lkey *)(tables + lkeys_offset);
  state->rkeys = (struct rsm_gda_rkey *)(tables + rkeys_offset);
  return RSM_OK;
}

rsm_status rsm_gda_create_kernel_qps(const struct rsm_world *world) {
  RSM_TRY(create_staging(world));
  RSM_TRY(create_qps(world));
  return create_tables(world);
}

void rsm_gda_publish_state(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const uint64_t start = rsm_gda_position(RSM_GDA_FIRST_WQEBB, 0);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_gda_qp qp = {.mlx5 = gda->peers[pe].mlx5,
                            .batches_for_host = gda->peers[pe].batches_for_host,
                            .reserved = RSM_GDA_FIRST_WQEBB,
                            .published = RSM_GDA_FIRST_WQEBB,
                            .posted = start,
                            .completed = start};
    qp.mlx5.doorbell = gda->peers[pe].doorbell.for_kernels;
    rsm_copy(call, &gda->state.qps[pe], &qp, sizeof qp);
  }
  gda->state.staging = gda->staging.base;
  gda->state.staging_lkey = gda->staging_keys.lkey;
  rsm_copy(call, gda->on_device, &gda->state, sizeof gda->state);
  rsm_zero(call, (void *)gda->state.lkeys, lkeys_bytes(world));
}

void rsm_gda_destroy_kernel_qps(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (gda->state.qps)
    (void)hipFree(gda->state.qps);
  for (int pe = 0; pe < world->n_pes; ++pe)
    rsm_gda_unmap_doorbell(gda->peers[pe].doorbell);
  for (int pe = 0; pe < world->n_pes; ++pe)
    gda->verbs->destroy_qp(gda->peers[pe].kernel_qp);
  if (gda->qp_memory)
    (void)hipHostFree(gda->qp_memory);
  gda->verbs->deregister_memory(&gda->staging_keys);
  if (gda->staging.base)
    rsm_shared_release(&gda->staging);
}

struct rsm_traffic rsm_gda_count(const struct rsm_call *call) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  struct rsm_traffic traffic = gda->traffic;
  pthread_mutex_unlock(&gda->lock);
  for (int pe = 0; pe < call->world->n_pes; ++pe) {
    struct rsm_gda_qp qp;
    rsm_copy(call, &qp, &gda->state.qps[pe], sizeof qp);
    traffic.commands += qp.wqes;
    traffic.bytes += qp.bytes;
    traffic.reservations += qp.batches;
    traffic.doorbells += qp.batches;
  }
  return traffic;
}
