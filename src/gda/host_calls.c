/* The host's puts, gets and atomics. Gets and atomics finish before they return, so nothing can
 * pass them, and no entry needs a fence. */
#include "gda/gda.h"
#include "world/wait.h"

/* Memory that is not registered passes through the bounce buffer, a chunk at a time. */
enum { BOUNCE_BYTES = 1 << 20, CHUNK_BYTES = BOUNCE_BYTES / 4 };

rsm_status rsm_gda_create_host_queues(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  RSM_TRY(
      rsm_device_unable(hipHostMalloc((void **)&gda->bounce, BOUNCE_BYTES, hipHostMallocDefault),
                        "pin a bounce buffer"));
  RSM_TRY(rsm_gda_register(world,
                           (struct rsm_exposed_memory){gda->bounce, BOUNCE_BYTES, true, false},
                           &gda->bounce_keys));
  for (int pe = 0; pe < world->n_pes; ++pe)
    RSM_TRY(gda->verbs->create_driver_queue(gda->nic, &gda->peers[pe].host_queue));
  return RSM_OK;
}

void rsm_gda_destroy_host_queues(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  for (int pe = 0; pe < world->n_pes; ++pe)
    gda->verbs->destroy_queue(gda->peers[pe].host_queue);
  gda->verbs->deregister_memory(&gda->bounce_keys);
  if (gda->bounce)
    (void)hipHostFree(gda->bounce);
}

int rsm_gda_collect(struct rsm_gda *gda, struct rsm_nic_failure *failure) {
  int outcome = RSM_GDA_SUCCEEDED;
  while (gda->unfinished > 0 && outcome == RSM_GDA_SUCCEEDED) {
    outcome = gda->verbs->poll(gda->nic, failure);
    gda->unfinished -= outcome != RSM_GDA_PENDING;
  }
  return outcome;
}

void rsm_gda_await_host(const struct rsm_call *call, int most) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  for (struct rsm_waiter waiter = {0};;
       rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, -1, 0, 0))) {
    struct rsm_nic_failure failure;
    if (rsm_gda_collect(gda, &failure) == RSM_GDA_FAILED)
      rsm_gda_fail(call, "the host's", failure);
    if (gda->unfinished <= most)
      return;
  }
}

static void post(const struct rsm_call *call, int pe, const struct rsm_gda_request *request) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  rsm_gda_await_host(call, RSM_NIC_DRIVER_DEPTH - 1);
  if (gda->verbs->post(gda->peers[pe].host_queue, pe, request) != RSM_OK)
    rsm_fail(call->world, call->name, "%s. ROCSHMEM_BACKEND=ro avoids GDA.", rsm_reason());
  ++gda->unfinished;
  ++gda->traffic.commands;
  ++gda->traffic.doorbells;
  gda->traffic.bytes += request->operation >= RSM_GDA_READ ? request->bytes : 0;
}

/* The buffer is used from its start again whenever nothing is unfinished. */
static char *take_bounce(const struct rsm_call *call, size_t bytes) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  if (gda->bounce_used + bytes > BOUNCE_BYTES)
    rsm_gda_await_host(call, 0);
  if (gda->unfinished == 0)
    gda->bounce_used = 0;
  char *start = gda->bounce + gda->bounce_used;
  gda->bounce_used += (bytes + 63) / 64 * 64;
  return start;
}

/* A put or get, or a part of one. */
struct move {
  int operation, pe;
  uint64_t remote;
  char *local;
  size_t bytes, rows;
  ptrdiff_t remote_pitch, local_pitch;
};

static void post_rows(const struct rsm_call *call, struct move move, uint32_t local_key) {
  const struct rsm_gda *gda = rsm_gda_of(call->world);
  struct rsm_gda_request request = {.operation = move.operation,
                                    .bytes = (uint32_t)move.bytes,
                                    .local = (uintptr_t)move.local,
                                    .local_key = local_key};
  rsm_gda_aim(&request, gda->remote_keys, gda->state.n_pes, move.remote, move.pe);
  for (size_t row = 0; row < move.rows; ++row) {
    post(call, move.pe, &request);
    request.remote += (uint64_t)move.remote_pitch;
    request.local += (uint64_t)move.local_pitch;
  }
}

static void bounce_rows(const struct rsm_call *call, struct move move) {
  struct move packed = move;
  packed.local = take_bounce(call, move.bytes * move.rows);
  packed.local_pitch = (ptrdiff_t)move.bytes;
  if (move.operation == RSM_GDA_WRITE)
    rsm_copy_rows(call, packed.local, move.local,
                  rsm_rows(move.bytes, move.rows, packed.local_pitch, move.local_pitch));
  post_rows(call, packed, rsm_gda_of(call->world)->bounce_keys.local);
  if (move.operation == RSM_GDA_READ) {
    rsm_gda_await_host(call, 0);
    rsm_copy_rows(call, move.local, packed.local,
                  rsm_rows(move.bytes, move.rows, move.local_pitch, packed.local_pitch));
  }
}

static const struct rsm_gda_region *find_local_region(const struct rsm_world *world,
                                                      struct move move) {
  const ptrdiff_t reach = ((ptrdiff_t)move.rows - 1) * move.local_pitch;
  const uintptr_t lowest = (uintptr_t)move.local + (uintptr_t)(reach < 0 ? reach : 0);
  const size_t span = move.bytes + (size_t)(reach < 0 ? -reach : reach);
  const struct rsm_gda_region *regions = rsm_gda_of(world)->regions;
  for (size_t i = 0, count = rsm_gda_local_regions(world); i < count; ++i) {
    const struct rsm_region range = {.base = (uintptr_t)regions[i].base, .bytes = regions[i].bytes};
    if (rsm_region_holds(&range, lowest, span))
      return &regions[i];
  }
  return NULL;
}

static size_t smaller(size_t one, size_t other) { return one < other ? one : other; }

static void transfer(const struct rsm_call *call, struct move whole) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  const struct rsm_gda_region *region = find_local_region(call->world, whole);
  const size_t width =
      smaller(smaller(whole.bytes, gda->state.largest_message), region ? SIZE_MAX : CHUNK_BYTES);
  const size_t abreast = region ? whole.rows : CHUNK_BYTES / width;
  for (size_t row = 0; row < whole.rows; row += abreast)
    for (size_t offset = 0; offset < whole.bytes; offset += width) {
      struct move part = whole;
      part.remote += (uint64_t)((ptrdiff_t)row * whole.remote_pitch) + offset;
      part.local += (ptrdiff_t)row * whole.local_pitch + (ptrdiff_t)offset;
      part.bytes = smaller(width, whole.bytes - offset);
      part.rows = smaller(abreast, whole.rows - row);
      if (region)
        post_rows(call, part, region->keys.local);
      else
        bounce_rows(call, part);
    }
  if (region)
    rsm_gda_await_host(call, 0);
  pthread_mutex_unlock(&gda->lock);
}

void rsm_gda_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                 struct rsm_shape rows) {
  transfer(call, (struct move){RSM_GDA_WRITE, pe, dest, (char *)source, rows.run,
                               rows.levels[0].count, rows.levels[0].dest, rows.levels[0].source});
}

void rsm_gda_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                 struct rsm_shape rows) {
  transfer(call, (struct move){RSM_GDA_READ, pe, source, dest, rows.run, rows.levels[0].count,
                               rows.levels[0].source, rows.levels[0].dest});
}

/* The target's NIC does these as it does kernels' atomics, so they exclude each other. */
uint64_t rsm_gda_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                        uint64_t value, uint64_t expected) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  const uint64_t *landed = (const uint64_t *)take_bounce(call, sizeof *landed);
  struct rsm_gda_request atomic = {.operation = op,
                                   .bytes = (uint32_t)bytes,
                                   .local = (uintptr_t)landed,
                                   .local_key = gda->bounce_keys.local,
                                   .value = value,
                                   .expected = expected};
  rsm_gda_aim(&atomic, gda->remote_keys, gda->state.n_pes, word, pe);
  post(call, pe, &atomic);
  rsm_gda_await_host(call, 0);
  const uint64_t old = rsm_gda_result(*landed, bytes);
  pthread_mutex_unlock(&gda->lock);
  return old;
}
