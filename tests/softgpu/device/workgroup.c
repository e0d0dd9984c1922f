/* What a kernel finds when it starts: its arguments, and the registers of each wave. */
#include <hsa/hsa.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <wchar.h>

#include "device/dispatch.h"
#include "device/host.h"

enum { USES_DYNAMIC_STACK = 1 << 11, DYNAMIC_STACK_BYTES = 4096 };

/* What the device library's grid-wide barrier counts in. */
struct grid_barrier {
  void *of_all_grids;
  uint32_t grid_id, grid_count;
  uint64_t threads_before, threads;
  uint32_t counts[2], group_count;
};

struct launch_block {
  hsa_kernel_dispatch_packet_t packet;
  struct grid_barrier barrier;
  _Alignas(LINE_BYTES) char arguments[];
};

static unsigned threads_of(const struct dispatch *dispatch) {
  return dispatch->group_size[0] * dispatch->group_size[1] * dispatch->group_size[2];
}

/* The others, such as the remainders of a grid that is no whole number of workgroups, are 0. */
static uint64_t hidden_value(const struct dispatch *dispatch, const char *name) {
#define IS(NAME) (strncmp(name, NAME, strlen(NAME)) == 0)
  const int axis = name[strlen(name) - 1] - 'x';
  return IS("block_count_")         ? dispatch->grid[axis]
         : IS("group_size_")        ? dispatch->group_size[axis]
         : IS("grid_dims")          ? 3
         : IS("dynamic_lds_size")   ? dispatch->dynamic_lds_bytes
         : IS("hostcall_buffer")    ? (uintptr_t)hostcall_buffer()
         : IS("multigrid_sync_arg") ? (uintptr_t)&dispatch->block->barrier
                                    : 0;
}

void prepare_dispatch(struct dispatch *dispatch) {
  const struct kernel *kernel = dispatch->kernel;
  const uint32_t *size = dispatch->group_size;
  dispatch->footprint = footprint_of(kernel, threads_of(dispatch), dispatch->dynamic_lds_bytes);
  dispatch->group_count = (uint64_t)dispatch->grid[0] * dispatch->grid[1] * dispatch->grid[2];
  /* The compiler may read a little past the last argument. */
  dispatch->block_bytes = sizeof *dispatch->block + kernel->descriptor->argument_bytes + LINE_BYTES;
  struct launch_block *block = dispatch->block = allocate(dispatch->block_bytes + 2 * LINE_BYTES);
  block->packet = (hsa_kernel_dispatch_packet_t){
      .setup = 3,
      .workgroup_size_x = (uint16_t)size[0],
      .workgroup_size_y = (uint16_t)size[1],
      .workgroup_size_z = (uint16_t)size[2],
      .grid_size_x = dispatch->grid[0] * size[0],
      .grid_size_y = dispatch->grid[1] * size[1],
      .grid_size_z = dispatch->grid[2] * size[2],
      .private_segment_size = kernel->descriptor->scratch_bytes,
      .group_segment_size = kernel->descriptor->lds_bytes + dispatch->dynamic_lds_bytes,
      .kernarg_address = block->arguments};
  block->barrier = (struct grid_barrier){.grid_count = 1,
                                         .threads = dispatch->group_count * threads_of(dispatch),
                                         .group_count = (uint32_t)dispatch->group_count};
  memcpy(block->arguments, dispatch->arguments, kernel->descriptor->argument_bytes);
  for (size_t i = 0; i < kernel->argument_count; ++i) {
    const struct argument *argument = &kernel->arguments[i];
    const uint64_t value = argument->hidden ? hidden_value(dispatch, argument->hidden) : 0;
    if (argument->hidden)
      memcpy(block->arguments + argument->offset, &value, MIN(argument->bytes, sizeof value));
  }
}

static void poison(void *memory, size_t bytes) {
  wmemset(memory, (wchar_t)POISON, bytes / sizeof(wchar_t));
}

/* Most of a wave or a workgroup is never touched, so they are mapped, and then kept for reuse. */
struct pool {
  struct pool *next;
};

static struct pool unused_waves, unused_groups;

static void *take_from(struct pool *pool, size_t bytes) {
  struct pool *item = pool->next;
  if (item)
    pool->next = item->next;
  else
    item = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (item == MAP_FAILED)
    fail("the host has no memory left for a workgroup.");
  return item;
}

static void give_to(struct pool *pool, void *item) {
  *(struct pool *)item = *pool;
  pool->next = item;
}

/* The descriptor's properties say which of these a kernel wants, from s0 on. */
static void set_scalar_registers(struct wave *wave) {
  const struct dispatch *dispatch = wave->group->dispatch;
  const struct kernel_descriptor *descriptor = dispatch->kernel->descriptor;
  const struct {
    unsigned count;
    uint64_t value;
  } offered[] = {{4, 0}, /* scratch as a buffer */
                 {2, (uintptr_t)&dispatch->block->packet},
                 {2, 0}, /* the queue */
                 {2, (uintptr_t)dispatch->block->arguments},
                 {2, 0}, /* the dispatch's number */
                 {2, 0}, /* the base of flat scratch */
                 {1, wave->scratch_bytes}};
  poison(wave->sgprs, sizeof wave->sgprs);
  unsigned next = 0;
  for (unsigned i = 0; i < sizeof offered / sizeof *offered; ++i)
    if (descriptor->properties >> i & 1) {
      memcpy(&wave->sgprs[next], &offered[i].value, MIN(offered[i].count, 2) * sizeof(uint32_t));
      next += offered[i].count;
    }
  next = descriptor->rsrc2 >> 1 & 31;
  for (unsigned axis = 0; axis < 3; ++axis)
    if (descriptor->rsrc2 >> (7 + axis) & 1)
      wave->sgprs[next++] = wave->group->id[axis];
  write_pair(wave, SHARED_BASE, (uint64_t)SHARED_APERTURE << 32);
  write_pair(wave, SHARED_LIMIT, (uint64_t)SHARED_APERTURE << 32 | UINT32_MAX);
  write_pair(wave, PRIVATE_BASE, (uint64_t)PRIVATE_APERTURE << 32);
  write_pair(wave, PRIVATE_LIMIT, (uint64_t)PRIVATE_APERTURE << 32 | UINT32_MAX);
  wave->sgprs[SCC] = 0;
}

/* v0 has the thread's coordinates, in ten bits each: as many as the descriptor asks for. */
static void set_vector_registers(struct wave *wave) {
  const struct dispatch *dispatch = wave->group->dispatch;
  const struct kernel_descriptor *descriptor = dispatch->kernel->descriptor;
  const unsigned all = registers_of(dispatch->kernel);
  const unsigned ordinary = MIN(((descriptor->rsrc3 & 63) + 1) * 4, all);
  poison(wave->vgprs, ordinary * sizeof *wave->vgprs);
  poison(wave->vgprs[FIRST_ACCUMULATOR], MIN(all - ordinary, 256) * sizeof *wave->vgprs);
  const unsigned lanes = MIN(threads_of(dispatch) - wave->index * LANES, LANES);
  write_pair(wave, EXEC, low_bits(lanes));
  const uint32_t *size = dispatch->group_size;
  const uint32_t wanted = (uint32_t)low_bits(10 * ((descriptor->rsrc2 >> 11 & 3) + 1));
  for (unsigned lane = 0, thread = wave->index * LANES; lane < lanes; ++lane, ++thread)
    wave->vgprs[0][lane] =
        (thread % size[0] | thread / size[0] % size[1] << 10 | thread / size[0] / size[1] << 20) &
        wanted;
}

static struct wave *start_wave(struct workgroup *group, unsigned index) {
  const struct kernel_descriptor *descriptor = group->dispatch->kernel->descriptor;
  struct wave *wave = take_from(&unused_waves, sizeof *wave);
  wave->pc = (uintptr_t)descriptor + (uint64_t)descriptor->entry_offset;
  wave->current = NULL;
  wave->state = RUNNING;
  wave->indexed_operands = 0;
  wave->group = group;
  wave->index = index;
  wave->rounds_to_landing = 0;
  wave->scratch_bytes = (descriptor->scratch_bytes + 15) / 16 * 16 +
                        (descriptor->properties & USES_DYNAMIC_STACK ? DYNAMIC_STACK_BYTES : 0);
  wave->scratch = allocate((size_t)wave->scratch_bytes * LANES);
  poison(wave->scratch, (size_t)wave->scratch_bytes * LANES);
  set_scalar_registers(wave);
  set_vector_registers(wave);
  return wave;
}

struct workgroup *start_workgroup(struct dispatch *dispatch, unsigned unit, struct cache *l2) {
  struct workgroup *group = take_from(&unused_groups, sizeof *group);
  const uint64_t number = dispatch->started++;
  group->dispatch = dispatch;
  group->id[0] = (uint32_t)(number % dispatch->grid[0]);
  group->id[1] = (uint32_t)(number / dispatch->grid[0] % dispatch->grid[1]);
  group->id[2] = (uint32_t)(number / dispatch->grid[0] / dispatch->grid[1]);
  group->compute_unit = unit;
  group->wave_count = group->unfinished = group->running = dispatch->footprint.waves;
  group->at_barrier = 0;
  group->lds_bytes = dispatch->footprint.lds_bytes;
  poison(group->lds, group->lds_bytes);
  cache_reset(&group->l1, L1_LINES, l2);
  cache_reset(&group->scalar_cache, SCALAR_CACHE_LINES, l2);
  for (unsigned i = 0; i < group->wave_count; ++i)
    group->waves[i] = start_wave(group, i);
  return group;
}

void recycle_workgroup(struct workgroup *group) {
  for (unsigned i = 0; i < group->wave_count; ++i) {
    free(group->waves[i]->scratch);
    give_to(&unused_waves, group->waves[i]);
  }
  give_to(&unused_groups, group);
}
