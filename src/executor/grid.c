/* Hands a grid's workgroups to threads: its stream's own, and helpers from a pool. */
#include "executor/grid.h"

#include "executor/queue.h"

/* A grid too large to be resident starts with this many threads, and gains more as they wait. */
enum { EAGER_THREADS = 16 };

struct launch {
  struct rsm_cpu_work work;
  struct rsm_cpu_closure kernel;
  uint3 grid, block;
  size_t shared_bytes;
};

static struct {
  pthread_mutex_t lock;
  pthread_cond_t has_work, has_room;
  struct rsm_cpu_grid *grids;
  unsigned helpers, sleepers;
  unsigned residents; /* of all grids, which share the device as they do on a GPU */
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .has_work = PTHREAD_COND_INITIALIZER,
          .has_room = PTHREAD_COND_INITIALIZER};

static _Thread_local struct rsm_cpu_grid *running;

struct rsm_cpu_grid *rsm_cpu_lock_grids(void) {
  pthread_mutex_lock(&pool.lock);
  return pool.grids;
}

void rsm_cpu_unlock_grids(void) { pthread_mutex_unlock(&pool.lock); }

static bool wants_thread(const struct rsm_cpu_grid *grid) {
  return grid->started < grid->blocks && grid->threads < grid->threads_allowed;
}

static bool has_room(void) { return pool.residents < RSM_CPU_RESIDENT_BLOCKS; }

/* The oldest, so that a grid may take all the room before the next gets any. */
static struct rsm_cpu_grid *grid_in_need(void) {
  struct rsm_cpu_grid *grid = has_room() ? pool.grids : NULL;
  while (grid && !wants_thread(grid))
    grid = grid->next;
  return grid;
}

static void *help(void *unused);

/* Each thread that takes a workgroup calls one more, so a grid of short workgroups wakes few. */
static void call_helper(void) {
  if (!grid_in_need())
    return;
  if (pool.sleepers > 0)
    pthread_cond_signal(&pool.has_work);
  else if (pool.helpers < RSM_CPU_RESIDENT_BLOCKS &&
           rsm_start_thread(NULL, help, NULL, "hip-workgroup"))
    ++pool.helpers;
}

#pragma GCC visibility push(default)
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
#pragma GCC visibility pop

/* In a program with AddressSanitizer, this thread's dynamic shared memory then ends at `bytes`. */
static void limit_dynamic_shared(size_t bytes) {
  if (!__asan_poison_memory_region)
    return;
  const char *shared = rocshmem_cpu_dynamic_shared();
  __asan_unpoison_memory_region(shared, bytes);
  __asan_poison_memory_region(shared + bytes, RSM_CPU_SHARED_BYTES - bytes);
}

static void run_blocks(struct rsm_cpu_grid *grid) {
  limit_dynamic_shared(grid->shared_bytes);
  running = grid;
  gridDim = grid->size;
  blockDim = grid->block_size;
  struct rsm_cpu_resident resident = {.thread = pthread_self(), .next = grid->residents};
  grid->residents = &resident;
  ++grid->threads;
  ++pool.residents;
  for (bool first = true; grid->started < grid->blocks; first = false) {
    uint64_t index = grid->started++;
    if (first)
      call_helper();
    if (first || grid->started == grid->blocks)
      pthread_cond_broadcast(&pool.has_room); /* The next grid's turn may have come. */
    blockIdx = resident.block =
        (uint3){(unsigned)(index % gridDim.x), (unsigned)(index / gridDim.x % gridDim.y),
                (unsigned)(index / gridDim.x / gridDim.y)};
    pthread_mutex_unlock(&pool.lock);
    rsm_cpu_run_workgroup(grid->kernel, &resident.pulse);
    pthread_mutex_lock(&pool.lock);
  }
  struct rsm_cpu_resident **link = &grid->residents;
  while (*link != &resident)
    link = &(*link)->next;
  *link = resident.next;
  if (--grid->threads == 0)
    pthread_cond_signal(&grid->drained);
  --pool.residents;
  pthread_cond_broadcast(&pool.has_room);
}

static void *help(void *unused) {
  pthread_mutex_lock(&pool.lock);
  for (;;) {
    struct rsm_cpu_grid *grid = grid_in_need();
    if (grid) {
      run_blocks(grid);
      continue;
    }
    ++pool.sleepers;
    pthread_cond_wait(&pool.has_work, &pool.lock);
    --pool.sleepers;
  }
  return unused;
}

void rsm_cpu_admit_workgroup(void) {
  if (running->blocks <= RSM_CPU_RESIDENT_BLOCKS)
    return;
  pthread_mutex_lock(&pool.lock);
  if (running->threads == running->threads_allowed && running->threads < RSM_CPU_RESIDENT_BLOCKS) {
    ++running->threads_allowed;
    call_helper();
  }
  pthread_mutex_unlock(&pool.lock);
}

static void run_grid(struct rsm_cpu_work *work) {
  const struct launch *launch = (struct launch *)work;
  struct rsm_cpu_grid grid = {.kernel = &launch->kernel,
                              .size = launch->grid,
                              .block_size = launch->block,
                              .shared_bytes = launch->shared_bytes,
                              .blocks = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z,
                              .drained = PTHREAD_COND_INITIALIZER};
  grid.threads_allowed =
      grid.blocks <= RSM_CPU_RESIDENT_BLOCKS ? RSM_CPU_RESIDENT_BLOCKS : EAGER_THREADS;

  pthread_mutex_lock(&pool.lock);
  struct rsm_cpu_grid **link = &pool.grids;
  while (*link)
    link = &(*link)->next;
  *link = &grid;
  while (wants_thread(&grid) && grid_in_need() != &grid)
    pthread_cond_wait(&pool.has_room, &pool.lock);
  if (wants_thread(&grid))
    run_blocks(&grid);
  call_helper(); /* for the room that this thread has left */
  while (grid.threads > 0 || grid.started < grid.blocks)
    pthread_cond_wait(&grid.drained, &pool.lock);
  for (link = &pool.grids; *link != &grid;)
    link = &(*link)->next;
  *link = grid.next;
  running = NULL;
  pthread_mutex_unlock(&pool.lock);
}

static void destroy_launch(struct rsm_cpu_work *work) {
  const struct launch *launch = (struct launch *)work;
  launch->kernel.destroy(launch->kernel.data);
}

static bool within(dim3 size, unsigned x_limit, unsigned yz_limit) {
  return size.x - 1 < x_limit && size.y - 1 < yz_limit && size.z - 1 < yz_limit;
}

hipError_t rocshmem_cpu_launch(struct rsm_cpu_closure kernel, dim3 grid, dim3 block,
                               size_t shared_bytes, hipStream_t stream) {
  rsm_cpu_configure();
  if (!within(grid, INT32_MAX, UINT16_MAX) ||
      !within(block, RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS) ||
      block.x * block.y * block.z > RSM_CPU_MAX_THREADS || shared_bytes > RSM_CPU_SHARED_BYTES) {
    kernel.destroy(kernel.data);
    return rsm_cpu_result(hipErrorInvalidConfiguration);
  }
  struct launch launch = {{.run = run_grid, .destroy = destroy_launch},
                          kernel,
                          {grid.x, grid.y, grid.z},
                          {block.x, block.y, block.z},
                          shared_bytes};
  return rsm_cpu_submit(stream, &launch.work, sizeof launch);
}
