// What the library's own kernels share.
#pragma once

#include <rocshmem/detail/core/call.hpp>

#include <rocshmem/detail/platform/early_launch.hpp>

#include "rma/kernels.h"

namespace rocshmem_detail {

RSM_INLINE Call world_call(rsm_kernel_call call, bool returns) {
  const auto *name =
      reinterpret_cast<const char *>(reinterpret_cast<uintptr_t>(call.name) | RSM_NAME_ON_HOST);
  return {{call.world, rsm_tag_team(&call.world->teams[RSM_WORLD_SLOT],
                                    call.world->backend != RSM_BACKEND_IPC, call.inspected)},
          name,
          returns};
}

// Not <<<>>>, whose status can only be had by taking the program's own last error.
// The kernel must start with platform::follow_stream(). Unless the grid is `bounded` to a share of
// the device, it must not wait there: it could fill the device, and stop what it waits for.
template <class Task>
hipError_t launch(void (*kernel)(Task), Task task, unsigned blocks, unsigned threads,
                  hipStream_t stream, bool bounded = false) {
  void *args[] = {&task};
  return platform::launch(kernel, blocks, threads, args, stream, bounded || blocks == 1);
}

} // namespace rocshmem_detail
