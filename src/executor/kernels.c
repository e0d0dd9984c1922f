/* The table of the kernels that rocshmem-cc has described, and the HIP calls that take a kernel. */
#include "executor/kernels.h"

#include <search.h>
#include <stdlib.h>

#include "executor/queue.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *kernels;

static int by_address(const void *left, const void *right) {
  const uintptr_t one = (uintptr_t)((const struct ihipModuleSymbol_t *)left)->address;
  const uintptr_t other = (uintptr_t)((const struct ihipModuleSymbol_t *)right)->address;
  return (one > other) - (one < other);
}

bool rocshmem_cpu_describe_kernel(const struct ihipModuleSymbol_t *kernel) {
  hipFunction_t copy = rsm_cpu_resize(NULL, sizeof *copy);
  *copy = *kernel;
  pthread_mutex_lock(&lock);
  hipFunction_t *kept = (hipFunction_t *)tsearch(copy, &kernels, by_address);
  if (!kept)
    rsm_cpu_give_up("out of memory.");
  if (*kept != copy) {
    **kept = *kernel;
    free(copy);
  }
  pthread_mutex_unlock(&lock);
  return true;
}

hipFunction_t rsm_cpu_find_kernel(const void *address) {
  const struct ihipModuleSymbol_t key = {.address = address};
  pthread_mutex_lock(&lock);
  const hipFunction_t *found = (const hipFunction_t *)tfind(&key, &kernels, by_address);
  hipFunction_t kernel = found ? *found : NULL;
  pthread_mutex_unlock(&lock);
  return kernel;
}

hipFuncAttributes rsm_cpu_limits_of(const void *address) {
  const struct ihipModuleSymbol_t *kernel = rsm_cpu_find_kernel(address);
  const size_t shared_bytes = kernel ? kernel->shared_bytes : 0;
  const bool is_bounded = kernel && kernel->most_threads < RSM_CPU_MAX_THREADS;
  return (hipFuncAttributes){.maxThreadsPerBlock =
                                 is_bounded ? (int)kernel->most_threads : RSM_CPU_MAX_THREADS,
                             .maxDynamicSharedSizeBytes = RSM_CPU_SHARED_BYTES - (int)shared_bytes,
                             .numRegs = RSM_CPU_REGISTERS_PER_THREAD,
                             .sharedSizeBytes = shared_bytes};
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  if (attributes && kernel)
    *attributes = rsm_cpu_limits_of(kernel);
  return rsm_cpu_require(attributes && kernel);
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t kernel) {
  if (!value || !kernel || attribute > HIP_FUNC_ATTRIBUTE_NUM_REGS)
    return rsm_cpu_require(false);
  const hipFuncAttributes all = rsm_cpu_limits_of(kernel->address);
  *value =
      (const int[]){all.maxThreadsPerBlock, (int)all.sharedSizeBytes, 0, 0, all.numRegs}[attribute];
  return hipSuccess;
}

/* As on AMD, a kernel may have all the shared memory without asking. */
hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value) {
  return rsm_cpu_require(
      kernel && (attribute == hipFuncAttributeMaxDynamicSharedMemorySize
                     ? value >= 0 && value <= rsm_cpu_limits_of(kernel).maxDynamicSharedSizeBytes
                     : attribute == hipFuncAttributePreferredSharedMemoryCarveout));
}

hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t preference) {
  return rsm_cpu_require(kernel && preference <= hipFuncCachePreferEqual);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                        int threads, size_t shared_bytes) {
  if (!blocks || !kernel || threads <= 0)
    return rsm_cpu_require(false);
  *blocks = rsm_cpu_fits(kernel, (uint64_t)threads, shared_bytes)
                ? RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR
                : 0;
  return hipSuccess;
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t kernel,
                                                              int threads, size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel ? kernel->address : NULL,
                                                      threads, shared_bytes);
}

/* `extra` may name a buffer of packed arguments and its size, in that order. */
static hipError_t launch(hipFunction_t kernel, struct rsm_cpu_launch_config config, void **args,
                         void **extra) {
  if (!kernel)
    return rsm_cpu_result(hipErrorInvalidDeviceFunction);
  if (extra && (args || extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
                extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE || !extra[3]))
    return rsm_cpu_require(false);
  return rsm_cpu_result(kernel->launch(kernel->address, &config, args, extra ? extra[1] : NULL,
                                       extra ? *(size_t *)extra[3] : 0));
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **args,
                           size_t shared_bytes, hipStream_t stream) {
  return launch(rsm_cpu_find_kernel(kernel),
                (struct rsm_cpu_launch_config){grid, block, shared_bytes, stream, false}, args,
                NULL);
}

hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **args,
                                      unsigned shared_bytes, hipStream_t stream) {
  return launch(rsm_cpu_find_kernel(kernel),
                (struct rsm_cpu_launch_config){grid, block, shared_bytes, stream, true}, args,
                NULL);
}

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned grid_x, unsigned grid_y,
                                 unsigned grid_z, unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                 void **args, void **extra) {
  const struct rsm_cpu_launch_config config = {
      {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, false};
  return launch(kernel, config, args, extra);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t kernel, unsigned grid_x, unsigned grid_y,
                                            unsigned grid_z, unsigned block_x, unsigned block_y,
                                            unsigned block_z, unsigned shared_bytes,
                                            hipStream_t stream, void **args) {
  const struct rsm_cpu_launch_config config = {
      {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, true};
  return launch(kernel, config, args, NULL);
}
