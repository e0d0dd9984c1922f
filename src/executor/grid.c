/* Schedules the workgroups of all running grids on OS threads. A thread runs one workgroup at a
 * time, from start to end (workgroup.cpp).
 *
 *   pool.grids -> grid A -> grid B       oldest first
 *                   |         `- its stream's thread
 *                   `- its stream's thread, pool thread, pool thread, ...
 *
 * 1. A launch is work in a stream. The stream's thread appends the grid to the list, and runs its
 *    workgroups once no older grid wants another thread.
 * 2. Each thread that joins a grid wakes one more thread of the pool, and then takes workgroups
 *    until none is left. At most RSM_CPU_MAX_RESIDENT threads run workgroups, over all grids.
 * 3. A grid that fits within that limit may have a thread for each workgroup. A larger grid starts
 *    with EAGER_THREADS, and is allowed one more whenever one of its workgroups waits.
 * 4. The stream's thread removes the grid when its last workgroup has ended. */
#include "executor/grid.h"

#include "executor/queue.h"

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
  unsigned threads, idle_threads;
  unsigned residents; /* the threads that are running workgroups, over all grids */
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
  return grid->started < grid->workgroups && grid->threads < grid->threads_allowed;
}

static bool has_room(void) { return pool.residents < RSM_CPU_MAX_RESIDENT; }

/* Gives the oldest grid that wants a thread, so that one grid may fill the device before the next
 * starts. Gives null if the device is full. */
static struct rsm_cpu_grid *next_grid_to_serve(void) {
  struct rsm_cpu_grid *grid = has_room() ? pool.grids : NULL;
  while (grid && !wants_thread(grid))
    grid = grid->next;
  return grid;
}

static void *pool_thread(void *unused);

/* Threads wake each other one at a time, so that a grid of short workgroups wakes only a few. */
static void wake_pool_thread(void) {
  if (!next_grid_to_serve())
    return;
  if (pool.idle_threads > 0)
    pthread_cond_signal(&pool.has_work);
  else if (pool.threads < RSM_CPU_MAX_RESIDENT &&
           rsm_start_thread(NULL, pool_thread, NULL, "hip-workgroup"))
    ++pool.threads;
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

/* Runs the grid's workgroups until all have started. The caller holds the pool's lock, which is
 * released while a workgroup runs. */
static void run_workgroups(struct rsm_cpu_grid *grid) {
  limit_dynamic_shared(grid->shared_bytes);
  running = grid;
  gridDim = grid->size;
  blockDim = grid->workgroup_size;
  struct rsm_cpu_resident resident = {.thread = pthread_self(), .next = grid->residents};
  grid->residents = &resident;
  ++grid->threads;
  ++pool.residents;
  for (bool first = true; grid->started < grid->workgroups; first = false) {
    uint64_t index = grid->started++;
    if (first)
      wake_pool_thread();
    if (first || grid->started == grid->workgroups)
      pthread_cond_broadcast(&pool.has_room); /* The next grid may now be able to start. */
    blockIdx = resident.index =
        (uint3){(unsigned)(index % gridDim.x), (unsigned)(index / gridDim.x % gridDim.y),
                (unsigned)(index / gridDim.x / gridDim.y)};
    pthread_mutex_unlock(&pool.lock);
    rsm_cpu_run_workgroup(grid->kernel, &resident.progress);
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

static void *pool_thread(void *unused) {
  pthread_mutex_lock(&pool.lock);
  for (;;) {
    struct rsm_cpu_grid *grid = next_grid_to_serve();
    if (grid) {
      run_workgroups(grid);
      continue;
    }
    ++pool.idle_threads;
    pthread_cond_wait(&pool.has_work, &pool.lock);
    --pool.idle_threads;
  }
  return unused;
}

void rsm_cpu_allow_another_thread(void) {
  if (running->workgroups <= RSM_CPU_MAX_RESIDENT)
    return;
  pthread_mutex_lock(&pool.lock);
  if (running->threads == running->threads_allowed && running->threads < RSM_CPU_MAX_RESIDENT) {
    ++running->threads_allowed;
    wake_pool_thread();
  }
  pthread_mutex_unlock(&pool.lock);
}

static void run_grid(struct rsm_cpu_work *work) {
  const struct launch *launch = (struct launch *)work;
  struct rsm_cpu_grid grid = {.kernel = &launch->kernel,
                              .size = launch->grid,
                              .workgroup_size = launch->block,
                              .shared_bytes = launch->shared_bytes,
                              .workgroups =
                                  (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z,
                              .drained = PTHREAD_COND_INITIALIZER};
  grid.threads_allowed =
      grid.workgroups <= RSM_CPU_MAX_RESIDENT ? RSM_CPU_MAX_RESIDENT : EAGER_THREADS;

  pthread_mutex_lock(&pool.lock);
  struct rsm_cpu_grid **link = &pool.grids;
  while (*link)
    link = &(*link)->next;
  *link = &grid;
  while (wants_thread(&grid) && next_grid_to_serve() != &grid)
    pthread_cond_wait(&pool.has_room, &pool.lock);
  if (wants_thread(&grid))
    run_workgroups(&grid);
  wake_pool_thread(); /* Another thread may use the room that this thread has freed. */
  while (grid.threads > 0 || grid.started < grid.workgroups)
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
