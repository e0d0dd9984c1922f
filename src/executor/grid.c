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

#include "executor/kernels.h"
#include "executor/preemption.h"
#include "executor/queue.h"
#include "executor/sanitizer.h"

enum { EAGER_THREADS = 16 };

struct launch {
  struct rsm_cpu_work work;
  struct rsm_cpu_closure kernel;
  struct rsm_cpu_launch_config config;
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

/* Runs the grid's workgroups until all have started. The caller holds the pool's lock, which is
 * released while a workgroup runs. */
static void run_workgroups(struct rsm_cpu_grid *grid) {
  rsm_cpu_limit_accesses(rocshmem_cpu_dynamic_shared(), grid->shared_bytes, RSM_CPU_SHARED_BYTES);
  running = grid;
  gridDim = grid->size;
  blockDim = grid->workgroup_size;
  struct rsm_cpu_resident resident = {.next = grid->residents};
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
    if (first)
      rsm_cpu_begin_preempting(grid->code, &resident.progress);
    rsm_cpu_run_workgroup(grid->kernel, &resident.progress);
    pthread_mutex_lock(&pool.lock);
  }
  rsm_cpu_end_preempting();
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

uint64_t *rocshmem_cpu_grid_arrivals(void) {
  return running && running->is_cooperative ? &running->arrivals : NULL;
}

static uint64_t volume_of(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

static void run_grid(struct rsm_cpu_work *work) {
  const struct launch *launch = (struct launch *)work;
  const struct rsm_cpu_launch_config *config = &launch->config;
  struct rsm_cpu_grid grid = {.kernel = &launch->kernel,
                              .size = {config->grid.x, config->grid.y, config->grid.z},
                              .workgroup_size = {config->block.x, config->block.y, config->block.z},
                              .shared_bytes = config->shared_bytes,
                              .code = rsm_cpu_find_segment(launch->kernel.identity),
                              .is_cooperative = config->is_cooperative,
                              .workgroups = volume_of(config->grid),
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

static hipError_t check_launch(const void *kernel, const struct rsm_cpu_launch_config *config) {
  if (!within(config->grid, INT32_MAX, UINT16_MAX) ||
      !within(config->block, RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS) ||
      !rsm_cpu_fits(kernel, volume_of(config->block), config->shared_bytes))
    return hipErrorInvalidConfiguration;
  return config->is_cooperative && volume_of(config->grid) > RSM_CPU_MAX_RESIDENT
             ? hipErrorCooperativeLaunchTooLarge
             : hipSuccess;
}

hipError_t rocshmem_cpu_launch(struct rsm_cpu_closure kernel,
                               const struct rsm_cpu_launch_config *config) {
  rsm_cpu_configure();
  const hipError_t error = check_launch(kernel.identity, config);
  if (error != hipSuccess) {
    kernel.destroy(kernel.data);
    return rsm_cpu_result(error);
  }
  const struct launch launch = {{.run = run_grid, .destroy = destroy_launch}, kernel, *config};
  return rsm_cpu_submit(config->stream, &launch.work, sizeof launch);
}
