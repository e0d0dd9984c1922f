// How the library's own kernels are launched, and how they report that they have finished.
#pragma once

#include <optional>
#include <rocshmem/detail/world/call.hpp>

#include <rocshmem/detail/platform/device.hpp>

#include "rma/kernels.h"

namespace rocshmem_detail {

// A kernel of the library does this before it changes anything. `has_stopped` is from
// rsm_stop_mark. In a job that can outlive a failure, a call that follows a stopped one must do
// nothing: the other members could take its data for that of the stopped call. To save a trip to
// memory, the kernels of run_collective() read the mark later.
RSM_INLINE void start_kernel(const uint8_t *has_stopped) {
  platform::prepare_to_stop();
  if (has_stopped == nullptr)
    return;
  platform::await_previous_launch();
  if (platform::load_relaxed(has_stopped) != 0)
    platform::stop();
}

// Every workgroup of a stream call ends with this; see rma/timelines.h.
RSM_INLINE void count_as_finished(uint64_t *timeline) {
  if (timeline == nullptr)
    return;
  gather_stores<Workgroup>();
  if (Workgroup::lane() == 0)
    platform::release_and_increment(timeline); // Pairs with the acquire in gate_kernel().
}

// Whether a kernel may be placed on the device before its predecessor ends, to wait there in
// platform::await_previous_launch().
//
// This is CUDA's programmatic dependent launch, in which a kernel says when the next may start. A
// light kernel, such as one of a single workgroup, admits its successor at once, before it waits
// for its peers. A large grid that sat on the device for that long could keep out the kernel that
// those peers need. Any other kernel admits its successor only when it has no long wait left. So a
// large grid starts early only after another large grid on the same stream.
inline bool may_start_early(bool is_light, bool bounded, hipStream_t stream) {
  static thread_local std::optional<hipStream_t> last_grids_stream;
  const bool follows_grid = last_grids_stream == stream;
  last_grids_stream = !is_light ? std::optional(stream) : std::nullopt;
  return bounded && (is_light || follows_grid);
}

// Launches a kernel that starts with platform::await_previous_launch(). Only a `bounded` grid may
// start early: one that takes no more than a stream call's share of the device. This avoids <<<>>>,
// because reading that launch's status would clear the program's own last error.
template <class Task>
hipError_t launch(void (*kernel)(Task), Task task, unsigned workgroups, unsigned threads,
                  hipStream_t stream, bool bounded, bool is_light = false) {
  void *args[] = {&task};
  return platform::launch(kernel, workgroups, threads, args, stream,
                          may_start_early(is_light || workgroups == 1, bounded, stream));
}

} // namespace rocshmem_detail
