#include "runtime/world.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "coll/host.h"
#include "core/watchdog.h"
#include "ipc/ipc.h"
#include "runtime/backends.h"
#include "runtime/departure.h"
#include "runtime/peers.h"
#include "runtime/regions.h"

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
    const struct rsm_reason advice =
        heap_size->variable ? rsm_because("Lower %s (now \"%s\"), which counts bytes per PE",
                                          heap_size->variable, heap_size->text)
                            : rsm_because("Free some memory, or use fewer communicators");
    return RSM_REFUSE(call,
                      "cannot allocate a symmetric heap of %lld bytes, and %zu for teams, on "
                      "device %d, which has %zu free: %s. %s.",
                      (long long)heap_size->value, areas, job->device, free_bytes,
                      hipGetErrorString(error), advice.text);
  }
  job->peers[job->pe].memory = job->memory;
  job->peers[job->pe].heap_offset =
      areas + (0 - ((uintptr_t)job->memory.base + areas)) % RSM_HEAP_ALIGNMENT;
  return 0;
}

static int create_mailbox(struct rsm_world *world, const char *call) {
  struct rsm_job *job = &world->job;
  size_t bytes = rsm_mailbox_bytes(job);
  int file = world->mailbox_file = memfd_create("rocshmem-mailbox", MFD_CLOEXEC);
  void *base = file >= 0 && ftruncate(file, (off_t)bytes) == 0
                   ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                   : MAP_FAILED;
  if (base == MAP_FAILED)
    return RSM_REFUSE(
        call, "cannot make a memory file of %zu bytes: %m. Raise `ulimit -n` or `-v`.", bytes);
  job->mailboxes[job->pe] = base;
  return 0;
}

/* Everything that kernels read is allocated here, because allocating later could wait for a
 * spinning kernel. */
static int create_device_state(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  size_t segments = sizeof *job->on_device;
  size_t contexts = segments + rsm_segment_places(job) * sizeof *job->device_segments;
  size_t tables = contexts + (size_t)job->config.max_contexts.value * sizeof *world->context_array;
  size_t bytes = tables + (1 + (size_t)job->config.max_regions.value) * ((size_t)job->n_pes + 1) *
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
  if (!rsm_allocator_init(&world->allocator, (size_t)job->config.heap_size.value))
    return RSM_REFUSE(caller->name, "no host memory is left.");
  return open_device(job, caller->name) || create_memory(job, caller->name) ||
         create_device_state(world, caller) ||
         check(rsm_inspection_open(caller), caller->name,
               "allocate the tables for checks and statistics") ||
         create_mailbox(world, caller->name) || rsm_ipc_open(caller);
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
                            .disable_ipc = config->disable_ipc.value,
                            .backend = config->backend.value,
                            .check = config->check.value,
                            .stats = config->stats.value};
  int status = self->status = prepare(world, caller);
  status |= rsm_links_gather(&job->links, job->peers, sizeof *job->peers, config, caller->name);
  for (int pe = 0; pe < job->n_pes && status == 0; ++pe)
    status = rsm_check_peer(job, pe, caller->name);
  return status != 0 ? status : rsm_check_hosts(job, caller->name);
}

static int choose_backend(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  char *base = job->memory.base;
  bool on_host = job->memory.file >= 0;
  const struct rsm_region regions[] = {
      [RSM_AREAS_REGION] = {base, rsm_team_areas_bytes(job), on_host, true},
      [RSM_HEAP_REGION] = {base + job->peers[job->pe].heap_offset,
                           (size_t)job->config.heap_size.value, on_host, true},
      [RSM_MAILBOX_REGION] = {job->mailboxes[job->pe], rsm_mailbox_bytes(job), true, true}};
  void *state = NULL;
  if (rsm_choose_backend(caller, regions, &state) != 0)
    return 1;
  const int backend = (int)(job->network ? job->backend : RSM_BACKEND_IPC);
  rsm_copy(caller, &job->on_device->backend, &backend, sizeof backend);
  rsm_copy(caller, (void *)&job->on_device->network_state, (const void *)&state, sizeof state);
  return 0;
}

static void publish(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  char **heaps = (char **)rsm_allocate((size_t)job->n_pes, sizeof *heaps);
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (rsm_is_mapped(job, pe))
      heaps[pe] = job->memories[pe] + job->peers[pe].heap_offset;
  if (!rsm_is_inspected(job)) /* whose calls must all take the long way */
    rsm_copy(caller, (void *)job->on_device->near_heaps, (const void *)heaps,
             (size_t)job->n_pes * sizeof *heaps);
  rsm_mark_far_copies(job, heaps, RSM_HEAP_REGION);
  rsm_mark_far_copies(job, job->memories, RSM_AREAS_REGION);
  job->heap = (struct rsm_segment){(uintptr_t)heaps[job->pe], (size_t)job->config.heap_size.value,
                                   heaps, RSM_HEAP_REGION};

  const struct rsm_segment heap = {job->heap.base, job->heap.bytes,
                                   rsm_publish_copies(caller, RSM_HEAP_REGION, heaps),
                                   RSM_HEAP_REGION};
  const struct rsm_segment areas = {(uintptr_t)job->memory.base, rsm_team_areas_bytes(job), NULL,
                                    RSM_AREAS_REGION};
  rsm_copy(caller, &job->on_device->heap, &heap, sizeof heap);
  rsm_copy(caller, &job->on_device->areas, &areas, sizeof areas);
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
  const struct rsm_team everyone = {.shape = {caller->job->pe, caller->job->n_pes, 0, 1},
                                    .slot = RSM_WORLD_SLOT};
  return rsm_all_fine(caller, &everyone, (struct rsm_letter){.call = collective}, fine);
}

/* All let go of their peers' memory before any frees its own. */
static void disconnect(struct rsm_world *world, const struct rsm_caller *caller) {
  rsm_drop_regions(&world->job);
  rsm_undo_mapping(&world->job, &world->memories);
  rsm_watchdog_expect_departures(&world->job);
  all_fine(caller, RSM_CALL_FINALIZE, true);
}

static bool map_peers(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (!job->network)
    rsm_ipc_warn_of_unsafe_atomics(caller);
  world->mailboxes =
      rsm_ipc_map_files(caller, world->mailbox_file, rsm_mailbox_bytes(job), job->mailboxes);
  rsm_mark_far_copies(job, job->mailboxes, RSM_MAILBOX_REGION);
  all_fine(caller, RSM_CALL_INIT, true); /* Keeps one pass of files from running into the next. */
  struct rsm_shared_memory *all = rsm_allocate((size_t)job->n_pes, sizeof *all);
  for (int pe = 0; pe < job->n_pes; ++pe)
    all[pe] = job->peers[pe].memory;
  world->memories = rsm_ipc_map_memory(caller, all, job->memories);
  free(all);
  return world->memories.undo;
}

static int connect_all(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (choose_backend(caller) != 0 || rsm_watchdog_start(job, caller->name) != 0)
    return 1;
  const char *loading = "load the library's kernels, which may have been built for another GPU";
  int status =
      !map_peers(world, caller) || check(rsm_rma_open(&world->rma, job), caller->name, loading) ||
      check(rsm_load_collectives(job, &world->most_collective_blocks), caller->name, loading);
  if (status == 0)
    publish(world, caller);
  if (all_fine(caller, RSM_CALL_INIT, status == 0))
    return 0;
  disconnect(world, caller);
  return status != 0
             ? status
             : RSM_REFUSE(caller->name, "another PE could not start; its message says why.");
}

/* Frees whatever has been made so far. */
static void destroy(struct rsm_world *world) {
  struct rsm_job *job = &world->job;
  rsm_delist_world(world);
  rsm_leave_network(job);
  rsm_watchdog_stop(job);
  rsm_close_network(job);
  rsm_links_close(&job->links);
  rsm_teams_close(&world->teams);
  rsm_rma_close(&world->rma);
  rsm_drop_regions(job);
  rsm_undo_mapping(job, &world->memories);
  rsm_undo_mapping(job, &world->mailboxes);
  rsm_ipc_close(job);
  if (job->mailboxes[job->pe])
    munmap(job->mailboxes[job->pe], rsm_mailbox_bytes(job));
  if (world->mailbox_file >= 0)
    close(world->mailbox_file);
  rsm_inspection_close(job);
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
  free((void *)job->mailboxes);
  free((void *)job->memories);
  free(job->leaders);
  free(job->peers);
  free(world);
}

struct rsm_world *rsm_world_open(const struct rsm_rendezvous *rendezvous,
                                 const struct rsm_config *config, const char *call) {
  struct rsm_world *world = rsm_allocate(1, sizeof *world);
  struct rsm_job *job = &world->job;
  world->mailbox_file = -1;
  *job = (struct rsm_job){.pe = rendezvous->pe,
                          .n_pes = rendezvous->n_pes,
                          .config = *config,
                          .file_socket = -1,
                          .segments_lock = PTHREAD_MUTEX_INITIALIZER};
  if (rsm_links_open(&job->links, rendezvous, config, call) != 0) {
    free(world);
    return NULL;
  }
  job->peers = rsm_allocate((size_t)job->n_pes, sizeof *job->peers);
  job->leaders = rsm_allocate((size_t)job->n_pes, sizeof *job->leaders);
  job->memories = (char **)rsm_allocate((size_t)job->n_pes, sizeof *job->memories);
  job->mailboxes = (char **)rsm_allocate((size_t)job->n_pes, sizeof *job->mailboxes);
  job->segments = rsm_allocate(rsm_segment_places(job), sizeof *job->segments);
  const struct rsm_caller caller = {.job = job, .name = call};
  if (introduce(world, &caller) == 0 && connect_all(world, &caller) == 0) {
    rsm_enlist_world(world);
    return world;
  }
  destroy(world);
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return NULL;
}

void rsm_world_close(struct rsm_world *world, const char *call) {
  struct rsm_job *job = &world->job;
  const struct rsm_caller caller = {.job = job, .name = call};
  if (rsm_has_left(job))
    return;
  all_fine(&caller, RSM_CALL_FINALIZE, true);
  if (job->network) {
    struct rsm_traffic sent = job->network->count(&caller);
    rsm_log(RSM_INFO, call, "back end %s carried %" PRIu64 " commands and %" PRIu64 " bytes.",
            rsm_backend_name(job->backend), sent.commands, sent.bytes);
  }
  disconnect(world, &caller);
  destroy(world);
}

void rsm_world_leave(struct rsm_world *world) {
  rsm_take_leave(&world->job, 0);
  destroy(world);
}
