// The start-up probe's kernel. Other kernels ring in publish(), in send_queue.hpp.
#include <rocshmem/detail/platform/device.hpp>

#include "gda/probe_kernel.h"

namespace rocshmem_detail {
namespace {

__global__ void ring_doorbell(uint64_t *doorbell, uint64_t word) {
  platform::store_relaxed(doorbell, word);
}

} // namespace
} // namespace rocshmem_detail

hipError_t rsm_gda_launch_doorbell(uint64_t *doorbell, uint64_t word, hipStream_t stream) {
  void *arguments[] = {&doorbell, &word};
  return hipLaunchKernel(RSM_KERNEL_HANDLE(rocshmem_detail::ring_doorbell), dim3(1), dim3(1),
                         arguments, 0, stream);
}
