/* Makes what kernels need: a queue to each peer, its doorbell, staging pages and the tables. */
#include <string.h>

#include "gda/gda.h"

/* A host record gets a cache line of its own. */
enum { RECORD_BYTES = 128, STAGING_BYTES = RSM_GDA_DISCARD_OFFSET + (64 << 10) };

static rsm_status create_queues(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  uint32_t depth = 1;
  while (depth < world->config.queue_depth.value)
    depth *= 2;
  const size_t each = rsm_nic_queue_bytes(depth) + RECORD_BYTES;
  const hipError_t error = hipHostMalloc((void **)&gda->queue_memory, each * (size_t)world->n_pes,
                                         hipHostMallocMapped | hipHostMallocCoherent);
  RSM_TRY(
      rsm_device_unable(error, "pin host memory for its queues (lower ROCSHMEM_GDA_QUEUE_DEPTH)"));
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_gda_peer *peer = &gda->peers[pe];
    char *memory = gda->queue_memory + each * (size_t)pe;
    peer->batches_record = memset(memory, 0, RECORD_BYTES);
    RSM_TRY(gda->verbs->create_direct_queue(gda->nic, &peer->kernel_queue, depth,
                                            memory + RECORD_BYTES, &peer->parts));
    RSM_TRY(rsm_gda_map_doorbell(gda, peer->parts.doorbell, &peer->doorbell));
  }
  return RSM_OK;
}

/* In the heap's kind of memory, so that a NIC which cannot reach that is found out here. */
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

static size_t local_keys_bytes(const struct rsm_world *world) {
  return rsm_gda_local_regions(world) * sizeof(struct rsm_gda_local_key);
}

static rsm_status create_tables(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_gda_state *state = &gda->state;
  const size_t own = (size_t)world->n_pes * sizeof *state->queues;
  const size_t local = own + sizeof *state;
  const size_t remote = local + local_keys_bytes(world);
  const size_t bytes =
      remote + rsm_gda_symmetric_regions(world) * (size_t)world->n_pes * sizeof *state->remote_keys;
  char *tables = NULL;
  RSM_TRY(rsm_device_unable(hipMalloc((void **)&tables, bytes), "allocate its tables"));
  state->queues = (struct rsm_gda_queue *)tables;
  gda->on_device = (struct rsm_gda_state *)(tables + own);
  state->local_keys = (struct rsm_gda_local_key *)(tables + local);
  state->remote_keys = (struct rsm_gda_remote_key *)(tables + remote);
  return RSM_OK;
}

rsm_status rsm_gda_create_kernel_queues(const struct rsm_world *world) {
  RSM_TRY(create_staging(world));
  RSM_TRY(create_queues(world));
  return create_tables(world);
}

void rsm_gda_publish_state(const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  struct rsm_gda *gda = rsm_gda_of(world);
  const uint64_t start = rsm_gda_mark(RSM_GDA_FIRST_BLOCK, 0);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_gda_queue queue = {.parts = gda->peers[pe].parts,
                                  .batches_record = gda->peers[pe].batches_record,
                                  .reserved = RSM_GDA_FIRST_BLOCK,
                                  .published = RSM_GDA_FIRST_BLOCK,
                                  .posted = start,
                                  .completed = start};
    queue.parts.doorbell = gda->peers[pe].doorbell.for_kernels;
    rsm_copy(call, &gda->state.queues[pe], &queue, sizeof queue);
  }
  gda->state.staging = gda->staging.base;
  gda->state.staging_key = gda->staging_keys.local;
  rsm_copy(call, gda->on_device, &gda->state, sizeof gda->state);
  rsm_zero(call, (void *)gda->state.local_keys, local_keys_bytes(world));
}

void rsm_gda_destroy_kernel_queues(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (gda->state.queues)
    (void)hipFree(gda->state.queues);
  for (int pe = 0; pe < world->n_pes; ++pe)
    rsm_gda_unmap_doorbell(gda->peers[pe].doorbell);
  for (int pe = 0; pe < world->n_pes; ++pe)
    gda->verbs->destroy_queue(gda->peers[pe].kernel_queue);
  if (gda->queue_memory)
    (void)hipHostFree(gda->queue_memory);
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
    struct rsm_gda_queue queue;
    rsm_copy(call, &queue, &gda->state.queues[pe], sizeof queue);
    traffic.commands += queue.entries;
    traffic.bytes += queue.bytes;
    traffic.reservations += queue.batches;
    traffic.doorbells += queue.batches;
  }
  return traffic;
}
