/* Chooses the grid of a point-to-point stream call, and launches it. */
#include "diag/problem.h"
#include "rma/host.h"
#include "rma/timelines.h"

struct grid {
  unsigned workgroups;
  bool bounded; /* It takes no more than one stream call's share of the device. */
};

static const struct grid one_workgroup = {1, true};

static struct grid choose_grid(const struct rsm_world *world, const struct rsm_rma_task *task) {
  const struct rsm_rma *rma = world->rma;
  if (task->pe < 0 || task->pe >= world->n_pes || !rsm_is_mapped(world, task->pe))
    return one_workgroup;
  /* A portion is the bytes that make one more workgroup worth while. */
  size_t portions = task->bytes / RSM_BYTES_PER_WORKGROUP;
  /* Counting the finished workgroups would take longer than moving so few portions. */
  if (task->operation == RSM_OP_SIGNAL && portions <= 4)
    return one_workgroup;
  if (portions / 4 <= rma->most_workgroups)
    return (struct grid){rsm_workgroups_for(task->bytes, rma->most_workgroups), true};
  /* A copy waits for nothing, so a large one need not leave room for other streams. It fills the
   * PE's part of the device twice over, or more often if each workgroup still has four portions.
   * `most_workgroups` is a third of that part. */
  size_t twice_over = (size_t)6 * rma->most_workgroups;
  size_t most = portions / 4 > twice_over ? portions / 4 : twice_over;
  most = most < RSM_MOST_COPY_WORKGROUPS ? most : RSM_MOST_COPY_WORKGROUPS;
  return (struct grid){rsm_workgroups_for(task->bytes, (unsigned)most), false};
}

/* Reserves the counter by which a put's last workgroup knows that it must send the signal. Gives
 * false if the next counter is still in use, or if the call is being captured: a graph may run any
 * number of times. */
static bool reserve_counter(const struct rsm_world *world, struct rsm_rma_task *task) {
  struct rsm_rma *rma = world->rma;
  if (!task->timeline)
    return false;
  unsigned index =
      __atomic_fetch_add(&rma->next_counter, 1, __ATOMIC_RELAXED) % RSM_SIGNAL_COUNTERS;
  uint32_t *is_taken = &rma->pinned->counter_is_taken[index];
  /* Pairs with the release of the signal that last used the counter. */
  if (__atomic_exchange_n(is_taken, 1, __ATOMIC_ACQUIRE) != 0)
    return false;
  task->finished_workgroups = &world->on_device->finished_workgroups[index];
  task->counter_is_taken = is_taken;
  return true;
}

static void launch(const struct rsm_call *call, struct rsm_rma_task task,
                   const struct rsm_shape *tile, struct grid grid, hipStream_t stream) {
  rsm_device_check(call,
                   tile ? rsm_launch_tile(task, *tile, grid.workgroups, grid.bounded, stream)
                        : rsm_launch_rma(task, grid.workgroups, grid.bounded, stream),
                   "the launch");
}

static rsm_status check_reach(const struct rsm_call *call, const char *origin, struct rsm_span span,
                              hipStream_t stream) {
  const char *first = origin + span.low;
  const size_t bytes = (size_t)(span.high - span.low);
  const struct rsm_device_scope scope = rsm_device_enter(call->world);
  const bool reaches = rsm_stream_reaches(call->world, stream, first, bytes);
  rsm_device_leave(call->world, scope);
  return rsm_require(call, reaches,
                     rsm_describe(RSM_UNREACHABLE, (int64_t)(uintptr_t)first, (int64_t)bytes, 0));
}

/* A kernel that meets bad input fails the whole job, where the host can refuse the one call. */
static rsm_status check(const struct rsm_call *call, const struct rsm_rma_task *task,
                        struct rsm_shape shape, hipStream_t stream) {
  struct rsm_symmetric found;
  if (task->operation == RSM_OP_WAIT) {
    const struct rsm_wait wait = rsm_one_word(task->word, task->op, task->value);
    RSM_TRY(rsm_reject(call, rsm_check_wait(&wait)));
    return check_reach(call, task->word, (struct rsm_span){0, sizeof(uint64_t)}, stream);
  }
  if (task->operation == RSM_OP_SIGNAL) {
    RSM_TRY(rsm_check_signal_op(call, task->op));
    RSM_TRY(rsm_check_word(call, task->word, sizeof(uint64_t), task->pe, &found));
  }
  const bool is_put = task->operation != RSM_OP_GET;
  RSM_TRY(rsm_check_transfer(call, is_put, task->dest, task->source, &shape, task->pe, &found));
  return found.peers ? check_reach(call, is_put ? task->source : task->dest,
                                   rsm_shape_span(&shape, is_put ? RSM_SOURCE : RSM_DEST), stream)
                     : RSM_OK;
}

/* `tile` is null for contiguous bytes. */
static void enqueue(const struct rsm_call *call, struct rsm_rma_task task,
                    const struct rsm_shape *tile, hipStream_t stream) {
  if (rsm_raises_errors() &&
      check(call, &task, tile ? *tile : rsm_one_row(task.bytes), stream) != RSM_OK)
    return;
  struct rsm_world *world = call->world;
  struct grid grid = choose_grid(world, &task);
  struct rsm_device_scope scope = rsm_device_enter(world);
  struct rsm_timeline *timeline = rsm_timeline_enter(call, stream);
  task.call = rsm_call_on_device(call, rsm_is_inspected(world));
  task.has_stopped = rsm_stop_mark(world);
  task.timeline = rsm_timeline_counter(timeline);
  unsigned workgroups = grid.workgroups;
  if (task.operation == RSM_OP_SIGNAL && grid.workgroups > 1 && !reserve_counter(world, &task)) {
    /* With no counter, the signal needs a launch of its own. */
    struct rsm_rma_task data = task;
    data.operation = RSM_OP_PUT;
    launch(call, data, tile, grid, stream);
    task.bytes = 0;
    grid = one_workgroup;
    ++workgroups;
  }
  launch(call, task, tile, grid, stream);
  if (timeline)
    rsm_timeline_leave(call, timeline, workgroups,
                       (struct rsm_uses){{task.dest, task.source, task.word}});
  rsm_device_leave(world, scope);
}

void rsm_rma_on_stream(const struct rsm_call *call, struct rsm_rma_task task, hipStream_t stream) {
  enqueue(call, task, NULL, stream);
}

void rsm_tile_on_stream(const struct rsm_call *call, struct rsm_rma_task task,
                        const struct rsm_shape *shape, hipStream_t stream) {
  task.bytes = shape->run;
  for (int level = 0; level < RSM_MAX_LEVELS; ++level)
    task.bytes *= shape->levels[level].count;
  enqueue(call, task, shape, stream);
}
