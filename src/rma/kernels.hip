// The kernels behind the point-to-point stream calls and the host's atomics.
#include <rocshmem/detail/rma/wait.hpp>
#include <rocshmem/detail/tile/shape_abi.h>

#include "rma/kernel_call.h"

namespace rocshmem_detail {
namespace {

RSM_INLINE void signal_when_all_finish(const Call &call, const rsm_rma_task &task) {
  if (!Grid::finishes_last(task.finished_workgroups))
    return;
  signal<Workgroup>(call, static_cast<uint64_t *>(task.word), task.value, task.op, task.pe);
  // Gives the counter back to the host, whose next exchange on this word pairs with the store. The
  // signal's release has already published the counter's reset.
  if (task.counter_is_taken != nullptr && Grid::lane() == 0)
    platform::store_relaxed(task.counter_is_taken, 0U);
}

RSM_INLINE void run(const rsm_rma_task &task) {
  const Call call(task.call, false);
  switch (task.operation) {
  case RSM_OP_GET: return get<Grid>(call, task.dest, task.source, task.bytes, task.pe);
  case RSM_OP_WAIT: wait_or_test(call, rsm_one_word(task.word, task.op, task.value), true); return;
  case RSM_OP_ATOMIC:
    *task.result = atomic<Thread>(Call(task.call, true), task.op, task.word, task.bytes, task.value,
                                  task.expected, task.pe);
    return;
  case RSM_OP_READ_CLOCK: *task.result = platform::ticks(); return;
  case RSM_OP_QUIET: return quiet<Thread>(call);
  default:
    put<Grid>(call, task.dest, task.source, task.bytes, task.pe);
    if (task.operation == RSM_OP_SIGNAL)
      signal_when_all_finish(call, task);
  }
}

__global__ void __launch_bounds__(RSM_STREAM_THREADS) rma_kernel(rsm_rma_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  platform::admit_next_launch(); // A grid of several workgroups only copies, and never waits.
  run(task);
  count_as_finished(task.timeline);
}

struct TileTask {
  rsm_rma_task transfer;
  Tile<RSM_MAX_LEVELS> tile;
};

__global__ void __launch_bounds__(RSM_STREAM_THREADS) tile_kernel(TileTask task) {
  start_kernel(task.transfer.has_stopped);
  platform::await_previous_launch();
  platform::admit_next_launch();
  const Call call(task.transfer.call, false);
  Tile<RSM_MAX_LEVELS> tile = task.tile;
  merge_levels(tile.shape);
  if (task.transfer.operation == RSM_OP_GET)
    transfer<Grid, Direction::kGet>(call, tile, task.transfer.pe);
  else
    transfer<Grid, Direction::kPut>(call, tile, task.transfer.pe);
  count_as_finished(task.transfer.timeline);
}

Side side_of(const void *origin, const rsm_shape &shape, int side) {
  const rsm_span span = rsm_shape_span(&shape, side);
  return {const_cast<char *>(static_cast<const char *>(origin)), span.low, span.high, 0};
}

} // namespace
} // namespace rocshmem_detail

const void *rsm_rma_kernel() { return reinterpret_cast<const void *>(rocshmem_detail::rma_kernel); }

hipError_t rsm_launch_rma(rsm_rma_task task, unsigned workgroups, bool bounded,
                          hipStream_t stream) {
  const bool moves_data =
      task.operation != RSM_OP_WAIT && task.operation != RSM_OP_ATOMIC && task.bytes > 0;
  return rocshmem_detail::launch(rocshmem_detail::rma_kernel, task, workgroups,
                                 moves_data ? RSM_STREAM_THREADS : 1, stream, bounded);
}

const void *rsm_tile_kernel() {
  return reinterpret_cast<const void *>(rocshmem_detail::tile_kernel);
}

hipError_t rsm_launch_tile(rsm_rma_task task, rsm_shape shape, unsigned workgroups, bool bounded,
                           hipStream_t stream) {
  using namespace rocshmem_detail;
  TileTask arguments{task,
                     {side_of(task.dest, shape, RSM_DEST),
                      side_of(task.source, shape, RSM_SOURCE),
                      {shape.run, {}}}};
  for (int level = 0; level < RSM_MAX_LEVELS; ++level)
    arguments.tile.shape.levels[level] = shape.levels[level];
  return launch(tile_kernel, arguments, workgroups, RSM_STREAM_THREADS, stream, bounded);
}
