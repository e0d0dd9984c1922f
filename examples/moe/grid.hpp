// How the threads of one kernel work together on one PE.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace moe {

using namespace rocshmem;

// Holds a grid's workgroups back until the first one opens it, once in each launch. The counts only
// grow, so a graph's replay needs no reset. All threads of a workgroup make each call.
struct Gate {
  unsigned long long *passes; // [workgroup]: symmetric, and zero at first

  __device__ void open() const {
    __syncthreads();
    if (threadIdx.x == 0) {
      __threadfence(); // Pairs with the wait in pass().
      atomicAdd(passes, 1ULL);
    }
  }

  __device__ void pass() const {
    if (threadIdx.x == 0 && blockIdx.x != 0)
      rocshmem_ulonglong_wait_until(passes, ROCSHMEM_CMP_GE, ++passes[blockIdx.x]);
    __syncthreads();
  }
};

// True in the last workgroup to call, which then sees what all the others have stored. It follows a
// __syncthreads(). `*finished` is zero before and after.
__device__ inline bool finishes_last(unsigned *finished) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    __threadfence(); // Pairs with the fence below, in the last workgroup.
    is_last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
    if (is_last)
      __threadfence(); // Pairs with the fence above, in the other workgroups.
  }
  __syncthreads();
  return is_last;
}

// The sum of `value` over this lane and the lower lanes of its wave. The whole wave calls.
__device__ inline int sum_up_to_lane(int value) {
  const int lane = threadIdx.x % warpSize;
  for (int distance = 1; distance < warpSize; distance *= 2) {
    const int lower = __shfl_up(value, distance);
    value += lane >= distance ? lower : 0;
  }
  return value;
}

} // namespace moe
