/* A kernel's coordinates. They are exported under the names in executor_abi.h, but defined under
 * HIP's names so that a debugger can print them. */
#include <hip/hip_runtime_api.h>

#define COORDINATE(hip_name, exported_name) \
  static __thread uint3 hip_name;           \
  extern __thread uint3 exported_name __attribute__((alias(#hip_name), visibility("default")))

COORDINATE(threadIdx, rocshmem_cpu_thread_index);
COORDINATE(blockIdx, rocshmem_cpu_block_index);
COORDINATE(blockDim, rocshmem_cpu_block_size);
COORDINATE(gridDim, rocshmem_cpu_grid_size);
