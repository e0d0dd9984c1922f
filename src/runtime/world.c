#include "runtime/world.h"

#include <stdlib.h>
#include <string.h>

#include "coll/host.h"
#include "core/watchdog.h"
#include "ipc/ipc.h"

/* Best first. */
static const struct rsm_transport *const transports[] = {&rsm_ipc_transport};

static const struct rsm_transport *find_transport(int backend) {
  for (size_t i = 0; i < sizeof transports / sizeof(struct rsm_transport *); ++i)
    if (backend == RSM_BACKEND_AUTO || transports[i]->backend == backend)
      return transports[i];
  return NULL;
}

const char *rsm_why_no_backend(int backend) {
  return find_transport(backend) ? NULL : "this version of the library has only the ipc back end";
}

static int check(hipError_t error, const char *call, const char *action) {
  return error == hipSuccess ? 0
                             : RSM_REFUSE(call, "cannot %s: %s (%s).", action,
                                          hipGetErrorString(error), hipGetErrorName(error));
}

static int open_device(struct rsm_job *job, const char *call) {
  struct rsm_peer *self = &job->peers[job->pe];
  hipError_t error = hipGetDevice(&job->device);
  if (error == hipSuccess)
    error = hipDeviceGetPCIBusId(self->device, sizeof self->device, job->device);
  if (error == hipSuccess)
    error = hipStreamCreateWithFlags(&job->stream, hipStreamNonBlocking);
  if (error != hipSuccess)
    return RSM_REFUSE(
        call,
        "cannot use a GPU: %s (%s). Check the driver with rocshmem_info, or use the cpu build.",
        hipGetErrorString(error), hipGetErrorName(error));
  if (check(hipHostMalloc((void **)&job->reports, sizeof *job->reports,
                          hipHostMallocMapped | hipHostMallocCoherent),
            call, "pin host memory") != 0)
    return 1;
  memset(job->reports, 0, sizeof *job->reports);
  return 0;
}

static int create_memory(struct rsm_job *job, const char *call) {
  const struct rsm_setting *heap_size = &job->config.heap_size;
  size_t areas = rsm_team_areas_bytes(job);
  size_t bytes = (areas + (size_t)heap_size->value + 2 * (size_t)RSM_HEAP_ALIGNMENT - 1) /
                 RSM_HEAP_ALIGNMENT * RSM_HEAP_ALIGNMENT;
  hipError_t error = rsm_shared_create(
      &job->memory, (enum rsm_memory_kind)job->config.heap_allocator.value, bytes, job->stream);
  if (error != hipSuccess) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    (void)hipMemGetInfo(&free_bytes, &total_bytes);
    job->memory.base = NULL;
    return RSM_REFUSE(call,
                      "cannot allocate a symmetric heap of %lld bytes, and %zu for teams, on "
                      "device %d, which has %zu free: %s. "
                      "Lower ROCSHMEM_HEAP_SIZE (now \"%s\"), which counts bytes per PE.",
                      (long long)heap_size->value, areas, job->device, free_bytes,
                      hipGetErrorString(error), heap_size->text);
  }
  job->memories[job->pe] = job->memory.base;
  job->peers[job->pe].heap_offset =
      areas + (0 - ((uintptr_t)job->memory.base + areas)) % RSM_HEAP_ALIGNMENT;
  return 0;
}

/* Everything that kernels read is allocated here, because allocating later could wait for a
 * spinning kernel. */
static int create_device_state(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  size_t segments = sizeof *job->on_device;
  size_t contexts = segments + rsm_segment_places(job) * sizeof *job->device_segments;
  size_t tables = contexts + (size_t)job->config.max_contexts.value * sizeof *world->context_array;
  size_t bytes = tables + (1 + (size_t)job->config.max_regions.value) * (size_t)job->n_pes *
                              sizeof *job->peer_tables;
  char *state = NULL;
  if (check(hipMalloc((void **)&state, bytes), caller->name, "allocate the device's tables") != 0)
    return 1;
  rsm_zero(caller, state, bytes);
  job->on_device = (struct rsm_device_world *)state;
  job->device_segments = (struct rsm_segment *)(state + segments);
  world->context_array = (rocshmem_ctx_t *)(state + contexts);
  job->peer_tables = (char **)(state + tables);
  return 0;
}

/* What a PE can do alone. */
static int prepare(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  const char *why_not = rsm_why_no_backend((int)job->config.backend.value);
  if (why_not)
    return RSM_REFUSE(caller->name, "ROCSHMEM_BACKEND is \"%s\", but %s. Unset it.",
                      job->config.backend.text, why_not);
  if (!rsm_allocator_init(&world->allocator, (size_t)job->config.heap_size.value))
    return RSM_REFUSE(caller->name, "no host memory is left.");
  if (open_device(job, caller->name) != 0 || create_memory(job, caller->name) != 0 ||
      create_device_state(world, caller) != 0)
    return 1;
  job->transport = find_transport((int)job->config.backend.value);
  return job->transport->prepare(caller, job->peers[job->pe].card);
}

static int check_setting(const char *call, int pe, const char *name, int64_t own, int64_t theirs) {
  return own == theirs
             ? 0
             : RSM_REFUSE(call,
                          "ROCSHMEM_%s is %lld here, but %lld on PE %d. Give every PE the same.",
                          name, (long long)own, (long long)theirs, pe);
}

/* Every PE sees the same introductions, and any fault in them concerns all, so all fail or none
 * does. */
static int check_peer(struct rsm_job *job, int pe, const char *call) {
  const struct rsm_peer *self = &job->peers[job->pe];
  const struct rsm_peer *peer = &job->peers[pe];
  if (peer->status != 0)
    return RSM_REFUSE(call, "PE %d could not start; its message says why.", pe);
  if (check_setting(call, pe, "HEAP_SIZE", self->heap_size, peer->heap_size) ||
      check_setting(call, pe, "MAX_NUM_TEAMS", self->max_teams, peer->max_teams) ||
      check_setting(call, pe, "MAX_SYMM_REGIONS", self->max_regions, peer->max_regions) ||
      check_setting(call, pe, "DISABLE_MIXED_IPC", self->disable_ipc, peer->disable_ipc))
    return 1;
  if (self->heap_allocator != peer->heap_allocator)
    return RSM_REFUSE(
        call,
        "ROCSHMEM_HEAP_ALLOCATOR_TYPE is %s here, and another on PE %d. Give every PE the same.",
        job->config.heap_allocator.text, pe);
  const char *why_not = job->transport->why_unreachable(job, peer);
  if (why_not)
    return RSM_REFUSE(call, "no back end reaches PE %d on %s. For %s, %s; and %s.", pe,
                      peer->host.name, job->transport->name, why_not,
                      rsm_why_no_backend(RSM_BACKEND_RO));
  job->device_sharers +=
      rsm_same_host(&self->host, &peer->host) && strcmp(self->device, peer->device) == 0;
  return 0;
}

static int introduce(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  const struct rsm_config *config = &job->config;
  struct rsm_peer *self = &job->peers[job->pe];
  *self = (struct rsm_peer){.host = rsm_this_host(config->host_id.text),
                            .heap_size = config->heap_size.value,
                            .heap_allocator = config->heap_allocator.value,
                            .max_teams = config->max_teams.value,
                            .max_regions = config->max_regions.value,
                            .disable_ipc = config->disable_ipc.value};
  int status = self->status = prepare(world, caller);
  status |= rsm_links_gather(&job->links, job->peers, sizeof *job->peers, config, caller->name);
  for (int pe = 0; pe < job->n_pes && status == 0; ++pe)
    status = check_peer(job, pe, caller->name);
  return status;
}

static void publish(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  char **heaps = (char **)rsm_allocate((size_t)job->n_pes, sizeof *heaps);
  for (int pe = 0; pe < job->n_pes; ++pe)
    heaps[pe] = job->memories[pe] + job->peers[pe].heap_offset;
  job->heap = (struct rsm_segment){(uintptr_t)heaps[job->pe], (size_t)job->config.heap_size.value,
                                   heaps, 0};
  rsm_copy(caller, (void *)job->peer_tables, (const void *)heaps,
           (size_t)job->n_pes * sizeof *heaps);

  const struct rsm_segment heap = {job->heap.base, job->heap.bytes, job->peer_tables, 0};
  rsm_copy(caller, &job->on_device->heap, &heap, sizeof heap);
  rsm_copy(caller, (void *)&job->on_device->registered, (const void *)&job->device_segments,
           sizeof(void *));
  rsm_copy(caller, (void *)&job->on_device->reports, (const void *)&job->reports, sizeof(void *));

  size_t count = (size_t)job->config.max_contexts.value;
  rocshmem_ctx_t *contexts = rsm_allocate(count, sizeof *contexts);
  for (size_t i = 0; i < count; ++i)
    contexts[i] = rsm_team_context(world, RSM_WORLD_SLOT);
  rsm_copy(caller, world->context_array, contexts, count * sizeof *contexts);
  free(contexts);
  rsm_teams_open(&world->teams, caller);
}

static bool all_fine(const struct rsm_caller *caller, int collective, bool fine) {
  const struct rsm_team everyone = {
      {caller->job->pe, caller->job->n_pes, 0, 1}, RSM_WORLD_SLOT, NULL};
  return rsm_all_fine(caller, &everyone, (struct rsm_letter){.call = collective}, fine);
}

static void disconnect(const struct rsm_caller *caller) {
  caller->job->transport->detach(caller->job);
  rsm_watchdog_expect_departures(caller->job);
  all_fine(caller, RSM_CALL_FINALIZE, true);
}

static int connect_all(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (rsm_watchdog_start(job, caller->name) != 0)
    return 1;
  const char *loading = "load the library's kernels, which may have been built for another GPU";
  int status =
      job->transport->connect(caller) ||
      check(rsm_rma_open(&world->rma, job), caller->name, loading) ||
      check(rsm_load_collectives(job, &world->most_collective_blocks), caller->name, loading);
  if (status == 0)
    publish(world, caller);
  if (all_fine(caller, RSM_CALL_INIT, status == 0))
    return 0;
  disconnect(caller);
  return status != 0
             ? status
             : RSM_REFUSE(caller->name, "another PE could not start; its message says why.");
}

/* Frees whatever has been made so far. */
static void destroy(struct rsm_world *world) {
  struct rsm_job *job = &world->job;
  rsm_watchdog_stop(job);
  rsm_links_close(&job->links);
  rsm_teams_close(&world->teams);
  rsm_rma_close(&world->rma);
  if (job->transport)
    job->transport->close(job);
  if (job->on_device)
    (void)hipFree(job->on_device);
  if (job->memory.base)
    rsm_shared_release(&job->memory);
  if (job->reports)
    (void)hipHostFree(job->reports);
  if (job->stream)
    (void)hipStreamDestroy(job->stream);
  rsm_allocator_destroy(&world->allocator);
  free((void *)job->heap.peers);
  free(job->segments);
  free((void *)job->memories);
  free(job->peers);
  free(world);
}

struct rsm_world *rsm_world_open(const struct rsm_rendezvous *rendezvous,
                                 const struct rsm_config *config, const char *call) {
  struct rsm_world *world = rsm_allocate(1, sizeof *world);
  struct rsm_job *job = &world->job;
  *job = (struct rsm_job){.pe = rendezvous->pe,
                          .n_pes = rendezvous->n_pes,
                          .config = *config,
                          .segments_lock = PTHREAD_MUTEX_INITIALIZER};
  if (rsm_links_open(&job->links, rendezvous, config, call) != 0) {
    free(world);
    return NULL;
  }
  job->peers = rsm_allocate((size_t)job->n_pes, sizeof *job->peers);
  job->memories = (char **)rsm_allocate((size_t)job->n_pes, sizeof *job->memories);
  job->segments = rsm_allocate(rsm_segment_places(job), sizeof *job->segments);
  const struct rsm_caller caller = {.job = job, .name = call};
  if (introduce(world, &caller) == 0 && connect_all(world, &caller) == 0)
    return world;
  destroy(world);
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return NULL;
}

void rsm_world_close(struct rsm_world *world, const char *call) {
  const struct rsm_caller caller = {.job = &world->job, .name = call};
  all_fine(&caller, RSM_CALL_FINALIZE, true);
  rsm_release_registrations(world);
  disconnect(&caller);
  destroy(world);
}
