// Lets a stream call's launch overlap the kernel ahead of it, hiding most of a small call's cost.
#pragma once

#include <rocshmem/detail/platform/device.hpp>

namespace rocshmem_detail::platform {

// Waits until the stream's earlier work is complete and visible. A single block then admits the
// next call at once, since it takes little room.
RSM_INLINE void follow_stream() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
  if (gridDim.x == 1)
    admit_next_launch();
}

// As release_to_device() and an addition, in less time.
RSM_INLINE void count_releasing(uint64_t *counter) {
  asm volatile("red.release.gpu.global.add.u64 [%0], 1;" ::"l"(__cvta_generic_to_global(counter))
               : "memory");
}

#ifdef __CUDA_ARCH_LIST__
constexpr int kArchitectures[] = {__CUDA_ARCH_LIST__};
#else
constexpr int kArchitectures[] = {0};
#endif

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned blocks, unsigned threads, void **args, hipStream_t stream,
                  bool may_wait) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  // Code for an older architecture has no wait in it, even on a newer GPU. The list is sorted.
  const cudaLaunchConfig_t config{
      dim3(blocks), dim3(threads), 0,
      stream,       &early,        kArchitectures[0] >= 900 && may_wait ? 1U : 0U};
  return cudaLaunchKernelExC(&config, RSM_KERNEL_HANDLE(kernel), args);
}

} // namespace rocshmem_detail::platform
