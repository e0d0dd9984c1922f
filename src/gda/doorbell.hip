#include <rocshmem/detail/platform/device.hpp>

#include "gda/doorbell.h"

namespace {

__global__ void ring(uint64_t *doorbell, uint64_t word) {
  rocshmem_detail::platform::store_relaxed(doorbell, word);
}

} // namespace

hipError_t rsm_gda_launch_ring(uint64_t *doorbell, uint64_t word, hipStream_t stream) {
  void *arguments[] = {&doorbell, &word};
  return hipLaunchKernel(RSM_KERNEL_HANDLE(ring), dim3(1), dim3(1), arguments, 0, stream);
}
