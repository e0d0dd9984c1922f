// Spreads a stop from one lane to its whole workgroup, on a GPU. A barrier does not wait for a lane
// that has ended, so the others would go on as if that lane's wait had succeeded.
//
// Only the library's own kernels have this, because a flag in shared memory must first be cleared.
#pragma once

namespace rocshmem_detail::platform {

RSM_INLINE void end_lane(); // device.hpp defines it.

#ifdef RSM_LIBRARY_KERNELS

RSM_INLINE uint32_t &has_stopped_lane() {
  __shared__ uint32_t flag;
  return flag;
}

RSM_INLINE void prepare_to_stop() {
  if (threadIdx.x == 0)
    has_stopped_lane() = 0;
  __syncthreads();
}

RSM_INLINE void mark_stopped_lane() {
  has_stopped_lane() = 1;
  __threadfence_block(); // Pairs with the barrier that the other lanes pass once this one has
                         // ended.
}

RSM_INLINE void follow_stopped_lane() {
  if (__builtin_expect(has_stopped_lane() != 0, 0))
    end_lane();
}

#else

RSM_INLINE void mark_stopped_lane() {}

RSM_INLINE void follow_stopped_lane() {}

#endif

RSM_INLINE void workgroup_sync() {
  __syncthreads();
  follow_stopped_lane();
}

} // namespace rocshmem_detail::platform
