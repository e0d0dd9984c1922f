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
// The kernel must start with platform::follow_stream().
template <class Task>
hipError_t launch(void (*kernel)(Task), Task task, unsigned blocks, unsigned threads,
                  hipStream_t stream) {
  void *args[] = {&task};
  return platform::launch_early(kernel, blocks, threads, args, stream);
}

} // namespace rocshmem_detail
