// What the library's own kernels share.
#pragma once

#include <optional>
#include <rocshmem/detail/world/call.hpp>

#include <rocshmem/detail/platform/early_launch.hpp>

#include "rma/kernels.h"

namespace rocshmem_detail {

// Every workgroup of a stream call ends with this.
RSM_INLINE void count_as_finished(uint64_t *timeline) {
  if (timeline == nullptr)
    return;
  gather_stores<Workgroup>();
  if (Workgroup::lane() == 0)
    platform::count_releasing(timeline); // Pairs with the acquire in a collective's gate.
}

// Whether a launch may be placed early, to wait in platform::follow_stream(). A single block admits
// its successor before it waits for peers, and grids that held their room that long could starve
// the kernel that they all wait for. Several blocks admit it only as they finish.
inline bool may_start_early(unsigned blocks, bool bounded, hipStream_t stream) {
  static thread_local std::optional<hipStream_t> last_grids_stream;
  const bool follows_grid = last_grids_stream == stream;
  last_grids_stream = blocks > 1 ? std::optional(stream) : std::nullopt;
  return bounded && (blocks == 1 || follows_grid);
}

// Not <<<>>>, whose status can only be had by taking the program's own last error.
// The kernel must start with platform::follow_stream(). Only a `bounded` grid, which takes no more
// than a stream's share of the device, may start early.
template <class Task>
hipError_t launch(void (*kernel)(Task), Task task, unsigned blocks, unsigned threads,
                  hipStream_t stream, bool bounded) {
  void *args[] = {&task};
  return platform::launch(kernel, blocks, threads, args, stream,
                          may_start_early(blocks, bounded, stream));
}

} // namespace rocshmem_detail
