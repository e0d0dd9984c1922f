#include "comm/resources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ipc/ipc.h"
#include "platform/common/streams.h"
#include "rma/timelines.h"

static int open_device(struct rsm_job *job, const char *call) {
  struct rsm_peer *self = &job->peers[job->pe];
  hipError_t error = hipGetDevice(&job->device);
  if (error == hipSuccess)
    error = hipDeviceGetPCIBusId(self->device, sizeof self->device, job->device);
  if (error == hipSuccess)
    error = hipGetDeviceCount(&self->visible_devices);
  if (error == hipSuccess)
    error = rsm_create_stream(&job->stream, RSM_STREAM_NEVER_WAITS);
  if (error == hipSuccess)
    error = rsm_blocking_copier_open(&job->copier, job->device, job->stream);
  if (error != hipSuccess)
    return RSM_REFUSE(
        call,
        "cannot use a GPU: %s (%s). Check the driver with rocshmem_info, or use the cpu build.",
        hipGetErrorString(error), hipGetErrorName(error));
  if (rsm_device_refuse(hipHostMalloc((void **)&job->reports, sizeof *job->reports,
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
  /* Before the watchdog starts, since its messages give places in the heap. */
  job->heap = (struct rsm_region){(uintptr_t)job->memory.base + job->peers[job->pe].heap_offset,
                                  (size_t)heap_size->value, NULL, RSM_HEAP_REGION};
  return 0;
}

static int create_control_area(struct rsm_world *world, const char *call) {
  struct rsm_job *job = &world->job;
  size_t bytes = rsm_control_bytes(job);
  int file = world->control_file = memfd_create("rocshmem-mailbox", MFD_CLOEXEC);
  void *base = file >= 0 && ftruncate(file, (off_t)bytes) == 0
                   ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                   : MAP_FAILED;
  if (base == MAP_FAILED)
    return RSM_REFUSE(
        call, "cannot make a memory file of %zu bytes: %m. Raise `ulimit -n` or `-v`.", bytes);
  job->control_areas[job->pe] = base;
  return 0;
}

/* Everything that kernels read is allocated here, because allocating later could wait for a
 * spinning kernel. */
static int create_device_state(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  size_t registrations = sizeof *job->on_device;
  size_t contexts = registrations + rsm_registration_slots(job) * sizeof *job->device_registrations;
  size_t tables = contexts + (size_t)job->config.max_contexts.value * sizeof *world->context_array;
  size_t bytes = tables + (1 + (size_t)job->config.max_regions.value) * ((size_t)job->n_pes + 1) *
                              sizeof *job->peer_tables;
  char *state = NULL;
  if (rsm_device_refuse(hipMalloc((void **)&state, bytes), caller->name,
                        "allocate the device's tables") != 0)
    return 1;
  rsm_zero(caller, state, bytes);
  job->on_device = (struct rsm_device_world *)state;
  rsm_timelines_open(job);
  job->device_registrations = (struct rsm_region *)(state + registrations);
  world->context_array = (rocshmem_ctx_t *)(state + contexts);
  job->peer_tables = (char **)(state + tables);
  return 0;
}

int rsm_resources_open(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  if (!rsm_allocator_init(&world->allocator, (size_t)job->config.heap_size.value))
    return RSM_REFUSE(caller->name, "no host memory is left.");
  return open_device(job, caller->name) || create_memory(job, caller->name) ||
         create_device_state(world, caller) ||
         rsm_device_refuse(rsm_inspection_open(caller), caller->name,
                           "allocate the tables for checks and statistics") ||
         create_control_area(world, caller->name) || rsm_ipc_open(caller);
}

void rsm_resources_publish(struct rsm_world *world, const struct rsm_caller *caller) {
  struct rsm_job *job = &world->job;
  char **heaps = (char **)rsm_allocate((size_t)job->n_pes, sizeof *heaps);
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (rsm_is_mapped(job, pe))
      heaps[pe] = job->memories[pe] + job->peers[pe].heap_offset;
  rsm_mark_unmapped_copies(job, heaps, RSM_HEAP_REGION);
  rsm_mark_unmapped_copies(job, job->memories, RSM_AREAS_REGION);
  job->heap.peers = heaps;

  const struct rsm_region heap = {job->heap.base, job->heap.bytes,
                                  rsm_publish_copies(caller, RSM_HEAP_REGION, heaps),
                                  RSM_HEAP_REGION};
  const struct rsm_region areas = {(uintptr_t)job->memory.base, rsm_team_areas_bytes(job), NULL,
                                   RSM_AREAS_REGION};
  rsm_copy(caller, &job->on_device->heap, &heap, sizeof heap);
  rsm_copy(caller, &job->on_device->areas, &areas, sizeof areas);
  rsm_copy(caller, (void *)&job->on_device->registered, (const void *)&job->device_registrations,
           sizeof(void *));
  rsm_copy(caller, (void *)&job->on_device->reports, (const void *)&job->reports, sizeof(void *));

  size_t count = (size_t)job->config.max_contexts.value;
  rocshmem_ctx_t *contexts = rsm_allocate(count, sizeof *contexts);
  for (size_t i = 0; i < count; ++i)
    contexts[i] = rsm_team_context(world, RSM_WORLD_SLOT);
  rsm_copy(caller, world->context_array, contexts, count * sizeof *contexts);
  free(contexts);
}

void rsm_resources_close(struct rsm_world *world) {
  struct rsm_job *job = &world->job;
  rsm_ipc_close(job);
  if (job->control_areas[job->pe])
    munmap(job->control_areas[job->pe], rsm_control_bytes(job));
  if (world->control_file >= 0)
    close(world->control_file);
  rsm_inspection_close(job);
  rsm_timelines_close(job);
  if (job->on_device)
    (void)hipFree(job->on_device);
  if (job->memory.base)
    rsm_shared_release(&job->memory);
  if (job->reports)
    (void)hipHostFree(job->reports);
  rsm_blocking_copier_close(job->copier);
  if (job->stream)
    (void)hipStreamDestroy(job->stream);
  rsm_allocator_destroy(&world->allocator);
  free((void *)job->heap.peers);
}
