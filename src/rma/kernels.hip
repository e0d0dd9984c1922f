// The kernel behind the point-to-point stream calls and the host's atomics.
#include <rocshmem/detail/rma/wait.hpp>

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
