/* What one PE holds for a world: its stream, heap and control area, and its kernels' tables. */
#include "comm/worlds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ipc/ipc.h"
#include "platform/common/streams.h"
#include "rma/timelines.h"
#include "team/scratch.h"

static rsm_status open_device(struct rsm_world *world, const char *call_name) {
  struct rsm_peer *self = &world->peers[world->pe];
  hipError_t error = hipGetDevice(&world->device);
  if (error == hipSuccess)
    error = hipDeviceGetPCIBusId(self->device, sizeof self->device, world->device);
  if (error == hipSuccess)
    error = hipGetDeviceCount(&self->visible_devices);
  if (error == hipSuccess)
    error = rsm_create_stream(&world->stream, RSM_STREAM_NEVER_WAITS);
  if (error == hipSuccess)
    error = rsm_blocking_copier_open(&world->copier, world->device, world->stream);
  if (error != hipSuccess)
    return RSM_REFUSE(
        call_name,
        "cannot use a GPU: %s (%s). Check the driver with rocshmem_info, or use the cpu build.",
        hipGetErrorString(error), hipGetErrorName(error));
  RSM_TRY(rsm_device_refuse(hipHostMalloc((void **)&world->reports, sizeof *world->reports,
                                          hipHostMallocMapped | hipHostMallocCoherent),
                            call_name, "pin host memory"));
  memset(world->reports, 0, sizeof *world->reports);
  return RSM_OK;
}

/* One allocation holds the teams' areas, their scratch and the heap, with room to align the heap.
 */
static rsm_status create_memory(struct rsm_world *world, const char *call_name) {
  const struct rsm_setting *heap_size = &world->config.heap_size;
  size_t areas = rsm_team_memory_bytes(world);
  size_t bytes = (areas + (size_t)heap_size->value + 2 * (size_t)RSM_HEAP_ALIGNMENT - 1) /
                 RSM_HEAP_ALIGNMENT * RSM_HEAP_ALIGNMENT;
  hipError_t error =
      rsm_shared_create(&world->memory, (enum rsm_memory_kind)world->config.heap_allocator.value,
                        bytes, world->stream);
  if (error != hipSuccess) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    (void)hipMemGetInfo(&free_bytes, &total_bytes);
    world->memory.base = NULL;
    const struct rsm_setting *scratch = &world->config.team_scratch;
    const struct rsm_setting *largest =
        rsm_scratch_pool_bytes(world) > (size_t)heap_size->value ? scratch : heap_size;
    const struct rsm_text advice =
        largest->variable ? rsm_format("Lower %s (now \"%s\"), which counts bytes per PE",
                                       largest->variable, largest->text)
                          : rsm_format("Free some memory, or use fewer communicators");
    return RSM_REFUSE(call_name,
                      "cannot allocate a symmetric heap of %lld bytes, and %zu for teams, on "
                      "device %d, which has %zu free: %s. %s.",
                      (long long)heap_size->value, areas, world->device, free_bytes,
                      hipGetErrorString(error), advice.text);
  }
  world->peers[world->pe].memory = world->memory;
  world->peers[world->pe].heap_offset =
      areas + (0 - ((uintptr_t)world->memory.base + areas)) % RSM_HEAP_ALIGNMENT;
  /* This is set before the watchdog starts, because the watchdog's messages give heap offsets. */
  world->heap =
      (struct rsm_region){(uintptr_t)world->memory.base + world->peers[world->pe].heap_offset,
                          (size_t)heap_size->value, NULL, RSM_HEAP_REGION};
  return RSM_OK;
}

static rsm_status create_control_area(struct rsm_world *world, const char *call_name) {
  size_t bytes = rsm_control_bytes(world);
  int file = world->control_file = memfd_create("rocshmem-control", MFD_CLOEXEC);
  void *base = file >= 0 && ftruncate(file, (off_t)bytes) == 0
                   ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                   : MAP_FAILED;
  if (base == MAP_FAILED)
    return RSM_REFUSE(
        call_name, "cannot make a memory file of %zu bytes: %m. Raise `ulimit -n` or `-v`.", bytes);
  world->control_areas[world->pe] = base;
  return RSM_OK;
}

/* Everything that kernels read is allocated here, because allocating later could wait for a
 * spinning kernel. */
static rsm_status create_device_state(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  size_t registrations = sizeof *world->on_device;
  size_t contexts =
      registrations + rsm_registration_slots(world) * sizeof *world->device_registrations;
  size_t tables =
      contexts + (size_t)world->config.max_contexts.value * sizeof *world->context_array;
  size_t bytes = tables + (1 + (size_t)world->config.max_regions.value) *
                              ((size_t)world->n_pes + 1) * sizeof *world->peer_tables;
  char *state = NULL;
  RSM_TRY(rsm_device_refuse(hipMalloc((void **)&state, bytes), call->name,
                            "allocate the device's tables"));
  rsm_zero(call, state, bytes);
  world->on_device = (struct rsm_device_world *)state;
  rsm_timelines_open(world);
  world->device_registrations = (struct rsm_region *)(state + registrations);
  world->context_array = (rocshmem_ctx_t *)(state + contexts);
  world->peer_tables = (char **)(state + tables);
  return RSM_OK;
}

rsm_status rsm_resources_open(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  if (!rsm_allocator_init(world->allocator, (size_t)world->config.heap_size.value))
    return RSM_REFUSE(call->name, "no host memory is left.");
  RSM_TRY(open_device(world, call->name));
  RSM_TRY(create_memory(world, call->name));
  RSM_TRY(create_device_state(call));
  RSM_TRY(rsm_inspection_open(call));
  RSM_TRY(create_control_area(world, call->name));
  return rsm_ipc_open(call);
}

void rsm_resources_publish(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  char **heaps = (char **)rsm_allocate((size_t)world->n_pes, sizeof *heaps);
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (rsm_is_mapped(world, pe))
      heaps[pe] = world->memories[pe] + world->peers[pe].heap_offset;
  rsm_mark_unmapped_copies(world, heaps, RSM_HEAP_REGION);
  rsm_mark_unmapped_copies(world, world->memories, RSM_AREAS_REGION);
  world->heap.peers = heaps;

  const struct rsm_region heap = {world->heap.base, world->heap.bytes,
                                  rsm_publish_copies(call, RSM_HEAP_REGION, heaps),
                                  RSM_HEAP_REGION};
  const struct rsm_region areas = {(uintptr_t)world->memory.base, rsm_team_memory_bytes(world),
                                   NULL, RSM_AREAS_REGION};
  rsm_copy(call, &world->on_device->heap, &heap, sizeof heap);
  rsm_copy(call, &world->on_device->areas, &areas, sizeof areas);
  rsm_copy(call, (void *)&world->on_device->registered, (const void *)&world->device_registrations,
           sizeof(void *));
  rsm_copy(call, (void *)&world->on_device->reports, (const void *)&world->reports, sizeof(void *));

  size_t count = (size_t)world->config.max_contexts.value;
  rocshmem_ctx_t *contexts = rsm_allocate(count, sizeof *contexts);
  for (size_t i = 0; i < count; ++i) {
    contexts[i] = rsm_team_context(world, RSM_WORLD_SLOT, rsm_kernels_are_inspected(world));
    if (i > 0 && world->network &&
        world->backend == RSM_BACKEND_GDA) /* The first is the default. */
      contexts[i].ctx_opaque = rsm_tag_world(world->on_device, (unsigned)i);
  }
  rsm_copy(call, world->context_array, contexts, count * sizeof *contexts);
  free(contexts);
}

void rsm_resources_close(struct rsm_world *world) {
  rsm_ipc_close(world);
  if (world->control_areas[world->pe])
    munmap(world->control_areas[world->pe], rsm_control_bytes(world));
  if (world->control_file >= 0)
    close(world->control_file);
  rsm_inspection_close(world);
  rsm_timelines_close(world);
  if (world->on_device)
    (void)hipFree(world->on_device);
  if (world->memory.base)
    rsm_shared_release(&world->memory);
  if (world->reports)
    (void)hipHostFree(world->reports);
  rsm_blocking_copier_close(world->copier);
  if (world->stream)
    (void)hipStreamDestroy(world->stream);
  rsm_allocator_destroy(world->allocator);
  free((void *)world->heap.peers);
}
