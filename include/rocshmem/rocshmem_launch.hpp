// Checked launches, for kernels whose workgroups wait for each other or for other PEs. Such a
// kernel hangs unless all its workgroups are resident on the device at the same time.
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>

#include <rocshmem/rocshmem_common.hpp>

namespace rocshmem {

/** Sets `*blocks` to the most workgroups of `kernel` that can be resident at once, each with
 * `block` threads and `shared_bytes` of dynamic shared memory. PEs that share a device get equal
 * parts of it. The call is local, and returns a status. */
template <class... Params>
int rocshmem_collective_launch_query_gridsize(void (*kernel)(Params...), dim3 block,
                                              size_t shared_bytes, int *blocks) {
  return rocshmem_internal_resident_workgroups(
      rsm_new_call(nullptr, "rocshmem_collective_launch_query_gridsize", true),
      reinterpret_cast<const void *>(kernel), block, shared_bytes, blocks);
}

/** Collective over all PEs, with the parameters of hipLaunchKernel. If every PE's grid can be
 * resident, launches the kernel on each PE. Otherwise launches it on none, and returns
 * ROCSHMEM_ERROR on all. */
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
