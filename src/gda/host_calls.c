/* The host's puts, gets and atomics, on the host QPs. Gets and atomics complete before they return,
 * so nothing can pass them, and no WQE needs a fence. */
#include "gda/gda.h"
#include "world/failure.h"
#include "world/wait.h"

/* Memory that is not registered passes through the bounce buffer, a chunk at a time. */
enum { BOUNCE_BYTES = 1 << 20, CHUNK_BYTES = BOUNCE_BYTES / 4 };

rsm_status rsm_gda_create_host_qps(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  RSM_TRY(
      rsm_device_unable(hipHostMalloc((void **)&gda->bounce, BOUNCE_BYTES, hipHostMallocDefault),
                        "pin a bounce buffer"));
  RSM_TRY(rsm_gda_register(world, 0,
                           (struct rsm_exposed_memory){gda->bounce, BOUNCE_BYTES, true, false},
                           &gda->bounce_keys));
  for (int pe = 0; pe < world->n_pes; ++pe)
    RSM_TRY(gda->verbs->create_host_qp(gda->rails[0].nic, &gda->host_qps[pe]));
  return RSM_OK;
}

void rsm_gda_destroy_host_qps(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  for (int pe = 0; pe < world->n_pes; ++pe)
    gda->verbs->destroy_qp(gda->host_qps[pe]);
  gda->verbs->deregister_memory(&gda->bounce_keys);
  if (gda->bounce)
    (void)hipHostFree(gda->bounce);
}

int rsm_gda_poll_host(struct rsm_gda *gda, struct rsm_nic_failure *failure) {
  int outcome = RSM_GDA_SUCCEEDED;
  while (gda->outstanding > 0 && outcome == RSM_GDA_SUCCEEDED) {
    outcome = gda->verbs->poll(gda->rails[0].nic, failure);
    gda->outstanding -= outcome != RSM_GDA_PENDING;
  }
  return outcome;
}

void rsm_gda_await_host(const struct rsm_call *call, int most) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  struct rsm_waiter waiter = {0};
  do {
    struct rsm_nic_failure failure;
    if (rsm_gda_poll_host(gda, &failure) == RSM_GDA_FAILED)
      rsm_gda_fail(call, "the host's", failure);
  } while (gda->outstanding > most &&
           rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, -1, 0, 0)) == RSM_OK);
}

static void post(const struct rsm_call *call, int pe, const struct rsm_gda_request *request) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  rsm_gda_await_host(call, RSM_NIC_HOST_DEPTH - 1);
  if (rsm_has_failed(call->world))
    return;
  if (gda->verbs->post(gda->host_qps[pe], pe, request) != RSM_OK)
    rsm_raise_failure(call->world, ROCSHMEM_FAILURE_SYSTEM, call->name,
                      "%s. ROCSHMEM_BACKEND=ro avoids GDA.", rsm_reason());
  ++gda->outstanding;
  ++gda->traffic.commands;
  ++gda->traffic.doorbells;
  gda->traffic.bytes += request->operation >= RSM_GDA_READ ? request->bytes : 0;
}

/* Allocates from the bounce buffer, which is free again whenever nothing is outstanding. */
static char *take_bounce(const struct rsm_call *call, size_t bytes) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  if (gda->bounce_used + bytes > BOUNCE_BYTES)
    rsm_gda_await_host(call, 0);
  if (gda->outstanding == 0 || rsm_has_failed(call->world))
    gda->bounce_used = 0;
  char *start = gda->bounce + gda->bounce_used;
  gda->bounce_used += (bytes + 63) / 64 * 64;
  return start;
}

/* Posts a WQE for each row. `request` has the keys, and the addresses of the first row. */
static void post_rows(const struct rsm_call *call, int pe, struct rsm_gda_request request,
                      const struct rsm_shape *rows) {
  request.bytes = (uint32_t)rows->run;
  for (size_t row = 0; row < rows->levels[0].count; ++row) {
    post(call, pe, &request);
    request.remote += (uint64_t)rsm_stride(rows->levels, RSM_REMOTE);
    request.local += (uint64_t)rsm_stride(rows->levels, RSM_LOCAL);
  }
}

/* As post_rows, for local memory that has no lkey. The rows are packed in the bounce buffer. */
static void bounce_rows(const struct rsm_call *call, int pe, struct rsm_gda_request request,
                        struct rsm_shape rows) {
  char *local = (char *)request.local;
  char *packed = take_bounce(call, rows.run * rows.levels[0].count);
  const struct rsm_shape packing =
      rsm_rows(rows.run, rows.levels[0].count, (ptrdiff_t)rows.run, rows.levels[0].source);
  if (request.operation == RSM_GDA_WRITE)
    rsm_copy_rows(call, packed, local, packing);
  request.local = (uintptr_t)packed;
  rows.levels[0].source = (ptrdiff_t)rows.run;
  post_rows(call, pe, request, &rows);
  if (request.operation == RSM_GDA_READ) {
    rsm_gda_await_host(call, 0);
    rsm_copy_rows(call, local, packed, rsm_reverse_rows(packing));
  }
}

/* The registered region that holds all of the local side, or null. */
static const struct rsm_gda_region *
find_local_region(const struct rsm_world *world, const char *local, const struct rsm_shape *rows) {
  const struct rsm_span span = rsm_shape_span(rows, RSM_LOCAL);
  const struct rsm_gda_region *regions = rsm_gda_of(world)->regions;
  for (size_t i = 0, count = rsm_gda_region_count(world); i < count; ++i) {
    const struct rsm_region range = {.base = (uintptr_t)regions[i].base, .bytes = regions[i].bytes};
    if (rsm_region_holds(&range, (uintptr_t)local + (uintptr_t)span.low,
                         (size_t)(span.high - span.low)))
      return &regions[i];
  }
  return NULL;
}

static size_t smaller(size_t one, size_t other) { return one < other ? one : other; }

/* Cuts `rows`, whose dest is the remote side, into parts of `height` rows of `width` bytes. A row
 * of a part fits one WQE, and a part that must bounce fits one chunk. */
static void transfer(const struct rsm_call *call, int operation, uint64_t remote, int pe,
                     const char *local, struct rsm_shape rows) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  const struct rsm_gda_region *region = find_local_region(call->world, local, &rows);
  struct rsm_gda_request request = {.operation = operation,
                                    .lkey = region ? region->keys[RSM_GDA_STRICT][0].lkey
                                                   : gda->bounce_keys.lkey};
  const size_t width =
      smaller(smaller(rows.run, gda->state.max_message_bytes), region ? SIZE_MAX : CHUNK_BYTES);
  const size_t height = region ? rows.levels[0].count : CHUNK_BYTES / width;
  for (size_t row = 0; row < rows.levels[0].count; row += height)
    for (size_t offset = 0; offset < rows.run; offset += width) {
      struct rsm_shape part = rows;
      part.run = smaller(width, rows.run - offset);
      part.levels[0].count = smaller(height, rows.levels[0].count - row);
      const size_t first = row * rows.run + offset;
      rsm_gda_set_target(&request, gda->rkeys, gda->state.n_pes,
                         remote + (uint64_t)rsm_locate_byte(&rows, RSM_REMOTE, first), pe,
                         RSM_GDA_STRICT, 0);
      request.local = (uintptr_t)(local + rsm_locate_byte(&rows, RSM_LOCAL, first));
      if (region)
        post_rows(call, pe, request, &part);
      else
        bounce_rows(call, pe, request, part);
    }
  /* The NIC uses registered memory in place, so the caller gets it back only after the CQEs. */
  if (region)
    rsm_gda_await_host(call, 0);
  pthread_mutex_unlock(&gda->lock);
}

void rsm_gda_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                 struct rsm_shape rows) {
  transfer(call, RSM_GDA_WRITE, dest, pe, source, rows);
}

void rsm_gda_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                 struct rsm_shape rows) {
  transfer(call, RSM_GDA_READ, source, pe, dest, rsm_reverse_rows(rows));
}

/* The target's NIC does these and kernels' atomics alike, so they are atomic with each other. */
uint64_t rsm_gda_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                        uint64_t value, uint64_t expected) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  const uint64_t *fetched = (const uint64_t *)take_bounce(call, sizeof *fetched);
  struct rsm_gda_request atomic = {.operation = op,
                                   .bytes = (uint32_t)bytes,
                                   .local = (uintptr_t)fetched,
                                   .lkey = gda->bounce_keys.lkey,
                                   .value = value,
                                   .expected = expected};
  rsm_gda_set_target(&atomic, gda->rkeys, gda->state.n_pes, word, pe, RSM_GDA_STRICT, 0);
  post(call, pe, &atomic);
  rsm_gda_await_host(call, 0);
  const uint64_t old = rsm_mlx5_atomic_result(*fetched, bytes);
  pthread_mutex_unlock(&gda->lock);
  return old;
}
