// Some launches make CUDA wait for the stream's earlier kernels, and hold up all other streams
// meanwhile. If an earlier kernel needs the RO proxy's copies, the job hangs. This file has CUDA do
// that work in advance.
#include <rocshmem/detail/platform/device.hpp>

extern "C" {
#include "platform/platform.h"
}

namespace rocshmem_detail {
namespace {

__global__ void assertion_kernel(const char *never) {
  if (never != nullptr)
    platform::stop_with(never, never);
}

// CUDA starts with 1 KiB for each thread, and a collective across nodes needs a little more.
hipError_t reserve_stacks() {
  constexpr size_t kWanted = 2048;
  size_t reserved = 0;
  const hipError_t error = hipDeviceGetLimit(&reserved, hipLimitStackSize);
  return error != hipSuccess || reserved >= kWanted ? error
                                                    : hipDeviceSetLimit(hipLimitStackSize, kWanted);
}

// The first kernel that can assert or print is such a launch, and any that calls this library can.
hipError_t set_up_assertions(hipStream_t stream) {
  const char *never = nullptr;
  void *args[] = {static_cast<void *>(&never)};
  const hipError_t error = platform::launch(assertion_kernel, 1, 1, args, stream, false);
  return error != hipSuccess ? error : hipStreamSynchronize(stream);
}

} // namespace
} // namespace rocshmem_detail

hipError_t rsm_prepare_for_launches(hipStream_t stream) {
  const hipError_t error = rocshmem_detail::reserve_stacks();
  return error != hipSuccess ? error : rocshmem_detail::set_up_assertions(stream);
}
