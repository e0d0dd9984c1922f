#include <rocshmem/detail/platform/device.hpp>

#include "gda/doorbell.h"

namespace rocshmem_detail {
namespace {

__global__ void ring(uint64_t *doorbell, uint64_t word) { platform::store_relaxed(doorbell, word); }

} // namespace
} // namespace rocshmem_detail

hipError_t rsm_gda_launch_ring(uint64_t *doorbell, uint64_t word, hipStream_t stream) {
  void *arguments[] = {&doorbell, &word};
  return hipLaunchKernel(RSM_KERNEL_HANDLE(rocshmem_detail::ring), dim3(1), dim3(1), arguments, 0,
                         stream);
}
