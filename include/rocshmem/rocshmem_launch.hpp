// Launches for kernels whose blocks wait for each other or other PEs, so must all be resident.
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>

#include <rocshmem/rocshmem_common.hpp>

namespace rocshmem {

/** The largest grid of `kernel` that can be resident. PEs that share a device share it equally. */
template <class... Params>
int rocshmem_collective_launch_query_gridsize(void (*kernel)(Params...), dim3 block,
                                              size_t shared_bytes, int *blocks) {
  return rocshmem_internal_resident_workgroups(
      rsm_new_call(nullptr, "rocshmem_collective_launch_query_gridsize", true),
      reinterpret_cast<const void *>(kernel), block, shared_bytes, blocks);
}

/** A collective hipLaunchKernel: on every PE, or if any PE's grid cannot be resident, on none. */
template <class... Params>
int rocshmem_collective_launch(void (*kernel)(Params...), dim3 grid, dim3 block, void **args,
                               size_t shared_bytes, hipStream_t stream) {
  const bool fits = rocshmem_internal_agree_on_launch(
                        rsm_new_call(nullptr, "rocshmem_collective_launch", true),
                        reinterpret_cast<const void *>(kernel), grid, block, shared_bytes) == 0;
  return fits && hipLaunchKernel(RSM_KERNEL_HANDLE(kernel), grid, block, args, shared_bytes,
                                 stream) == hipSuccess
             ? ROCSHMEM_SUCCESS
             : ROCSHMEM_ERROR;
}

} // namespace rocshmem
