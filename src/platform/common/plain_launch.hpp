// For platforms where a kernel cannot start before the one ahead of it in its stream has ended.
#pragma once

#include <rocshmem/detail/platform/device.hpp>

namespace rocshmem_detail::platform {

RSM_INLINE void follow_stream() {}

RSM_INLINE void count_releasing(uint64_t *counter) {
  release_to_device();
  fetch_add(counter, uint64_t{1});
}

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned blocks, unsigned threads, void **args, hipStream_t stream,
                  bool /*may_wait*/) {
  return hipLaunchKernel(RSM_KERNEL_HANDLE(kernel), dim3(blocks), dim3(threads), args, 0, stream);
}

} // namespace rocshmem_detail::platform
