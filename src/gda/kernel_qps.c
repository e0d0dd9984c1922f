/* Creates what kernels need: QPs to each peer with their doorbells mapped for the GPU, the staging
 * pages, and the tables in device memory. */
#include <string.h>
#include <sys/param.h>

#include "gda/gda.h"

/* Each QP's `batches_for_host` gets a cache line of its own. */
enum { CACHE_LINE_BYTES = 128, STAGING_BYTES = RSM_GDA_DISCARD_OFFSET + (64 << 10) };

/* Several doorbells lie in one page of the NIC's registers, and each page is mapped only once. */
rsm_status rsm_gda_map_doorbell(struct rsm_gda *gda, int rail, char *doorbell,
                                struct rsm_gda_doorbell *mapping) {
  const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  char *page = doorbell - (uintptr_t)doorbell % page_bytes;
  for (const struct rsm_gda_kernel_qp *qp = gda->kernel_qps;
       qp < gda->kernel_qps + rsm_gda_kernel_qp_count(gda); ++qp)
    if (qp->doorbell.page == page) {
      mapping->for_kernels = qp->doorbell.for_kernels + (doorbell - qp->mlx5.doorbell);
      return RSM_OK;
    }
  char *mapped = rsm_map_doorbells(page, page_bytes);
  gda->doorbell_refused = !mapped;
  if (!mapped)
    return RSM_UNABLE("the GPU's driver cannot map the doorbells of %s (%s)",
                      gda->rails[rail].port.nic, rsm_doorbell_advice);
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
  const int count = rsm_gda_kernel_qp_count(gda);
  const hipError_t error = hipHostMalloc((void **)&gda->qp_memory, each * (size_t)count,
                                         hipHostMallocMapped | hipHostMallocCoherent);
  RSM_TRY(rsm_device_unable(error, "pin host memory for its QPs (lower "
                                   "ROCSHMEM_GDA_QUEUE_DEPTH or ROCSHMEM_GDA_QUEUE_PAIRS)"));
  for (int index = 0; index < count; ++index) {
    struct rsm_gda_kernel_qp *qp = &gda->kernel_qps[index];
    const int rail = rsm_gda_rail_of(gda, index);
    char *memory = gda->qp_memory + each * (size_t)index;
    qp->batches_for_host = memset(memory, 0, CACHE_LINE_BYTES);
    RSM_TRY(gda->verbs->create_kernel_qp(gda->rails[rail].nic, &qp->handle, depth,
                                         memory + CACHE_LINE_BYTES, &qp->mlx5));
    RSM_TRY(rsm_gda_map_doorbell(gda, rail, qp->mlx5.doorbell, &qp->doorbell));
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
  const struct rsm_exposed_memory pages = {staging.base, STAGING_BYTES, on_host, false};
  for (int rail = 0; rail < gda->rail_count; ++rail)
    RSM_TRY(rsm_gda_register(world, rail, pages, &gda->rails[rail].staging_keys));
  return RSM_OK;
}

static size_t lkeys_bytes(const struct rsm_world *world) {
  return rsm_gda_region_count(world) * sizeof(struct rsm_gda_lkey);
}

/* One allocation holds the QPs, the state, the lkeys and the rkeys, in that order. */
static rsm_status create_tables(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_gda_state *state = &gda->state;
  const size_t state_offset = (size_t)rsm_gda_kernel_qp_count(gda) * sizeof *state->qps;
  const size_t lkeys_offset = state_offset + sizeof *state;
  const size_t rkeys_offset = lkeys_offset + roundup(lkeys_bytes(world), sizeof(uint64_t));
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

/* The channels take all the QPs in turn. The contexts take those that are on every PE's first rail,
 * and leave the first of these to the default context if they can. */
static void assign_queues(struct rsm_gda_state *state, uint32_t most_rails) {
  const uint32_t spare = (state->qps_to_peer - 1) / most_rails;
  for (uint32_t context = 0; context < RSM_CONTEXT_QUEUES && spare > 0; ++context)
    state->qp_of_queue[1 + context] = (uint8_t)((1 + context % spare) * most_rails);
  for (uint32_t channel = 0; channel < RSM_QUEUES - RSM_FIRST_CHANNEL_QUEUE; ++channel)
    state->qp_of_queue[rsm_channel_queue(channel)] = (uint8_t)(channel % state->qps_to_peer);
}

void rsm_gda_publish_state(const struct rsm_call *call, int most_rails) {
  const struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const uint64_t start = rsm_gda_position(RSM_GDA_FIRST_WQEBB, 0);
  for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index) {
    const struct rsm_gda_kernel_qp *made = &gda->kernel_qps[index];
    struct rsm_gda_qp qp = {.mlx5 = made->mlx5,
                            .batches_for_host = made->batches_for_host,
                            .reserved = RSM_GDA_FIRST_WQEBB,
                            .published = RSM_GDA_FIRST_WQEBB,
                            .posted = start,
                            .rung = start,
                            .completed = start};
    qp.mlx5.doorbell = made->doorbell.for_kernels;
    rsm_copy(call, &gda->state.qps[index], &qp, sizeof qp);
  }
  assign_queues(&gda->state, (uint32_t)most_rails);
  gda->state.staging = gda->staging.base;
  for (int rail = 0; rail < RSM_GDA_RAILS; ++rail)
    gda->state.staging_lkeys[rail] = gda->rails[rail % gda->rail_count].staging_keys.lkey;
  rsm_copy(call, gda->on_device, &gda->state, sizeof gda->state);
  rsm_zero(call, (void *)gda->state.lkeys, lkeys_bytes(world));
}

void rsm_gda_destroy_kernel_qps(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (gda->state.qps)
    (void)hipFree(gda->state.qps);
  for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index)
    rsm_gda_unmap_doorbell(gda->kernel_qps[index].doorbell);
  for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index)
    gda->verbs->destroy_qp(gda->kernel_qps[index].handle);
  if (gda->qp_memory)
    (void)hipHostFree(gda->qp_memory);
  for (int rail = 0; rail < gda->rail_count; ++rail)
    gda->verbs->deregister_memory(&gda->rails[rail].staging_keys);
  if (gda->staging.base)
    rsm_shared_release(&gda->staging);
}

struct rsm_traffic rsm_gda_count(const struct rsm_call *call) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  struct rsm_traffic traffic = gda->traffic;
  pthread_mutex_unlock(&gda->lock);
  for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index) {
    struct rsm_gda_qp qp;
    rsm_copy(call, &qp, &gda->state.qps[index], sizeof qp);
    traffic.commands += qp.wqes;
    traffic.bytes += qp.bytes;
    traffic.reservations += qp.batches;
    traffic.doorbells += qp.doorbells;
  }
  return traffic;
}
