/* HIP's kernel launches, and what it tells of a kernel. */
#include <stdlib.h>

#include "device/dispatch.h"
#include "runtime/runtime.h"

struct launch {
  struct rsm_cpu_work work;
  struct dispatch dispatch;
  char arguments[];
};

/* A graph may run one launch many times, so each run has its own copy. */
static void run_launch(struct rsm_cpu_work *work) {
  const struct launch *launch = (struct launch *)work;
  struct dispatch dispatch = launch->dispatch;
  dispatch.arguments = launch->arguments;
  run_dispatch(&dispatch);
}

/* The arguments are either a pointer to each, or `packed` at their offsets. */
static hipError_t launch_kernel(const struct kernel *kernel, dim3 grid, dim3 block,
                                size_t lds_bytes, hipStream_t stream, void **arguments,
                                const char *packed) {
  if (!kernel)
    return rsm_cpu_result(hipErrorInvalidDeviceFunction);
  const uint64_t threads = (uint64_t)block.x * block.y * block.z;
  if (threads - 1 >= 1024 || !grid.x || !grid.y || !grid.z ||
      (uint64_t)grid.x * block.x > UINT32_MAX)
    return rsm_cpu_result(hipErrorInvalidConfiguration);
  if (threads > kernel->most_threads)
    return rsm_cpu_result(hipErrorLaunchFailure);
  if (occupancy_of(footprint_of(kernel, (unsigned)threads, lds_bytes)) == 0)
    return checked(false);

  const size_t bytes = sizeof(struct launch) + kernel->descriptor->argument_bytes;
  struct launch *launch = allocate(bytes);
  launch->work.run = run_launch;
  launch->dispatch = (struct dispatch){.kernel = kernel,
                                       .device = device_of(stream),
                                       .grid = {grid.x, grid.y, grid.z},
                                       .group_size = {block.x, block.y, block.z},
                                       .dynamic_lds_bytes = (uint32_t)lds_bytes};
  for (size_t i = 0; i < kernel->argument_count && !kernel->arguments[i].hidden; ++i) {
    const struct argument *argument = &kernel->arguments[i];
    if (!arguments && !packed)
      fail("%s is launched without its arguments.", kernel->name);
    memcpy(launch->arguments + argument->offset, packed ? packed + argument->offset : arguments[i],
           argument->bytes);
  }
  const hipError_t error = rsm_cpu_submit(stream, &launch->work, bytes);
  free(launch);
  return error;
}

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream) {
  return launch_kernel(kernel_of(function_address, device_of(stream)), numBlocks, dimBlocks,
                       sharedMemBytes, stream, args, NULL);
}

hipError_t hipLaunchCooperativeKernel(const void *f, dim3 gridDim, dim3 blockDimX,
                                      void **kernelParams, unsigned sharedMemBytes,
                                      hipStream_t stream) {
  int each = 0;
  const hipError_t error = hipOccupancyMaxActiveBlocksPerMultiprocessor(
      &each, f, (int)(blockDimX.x * blockDimX.y * blockDimX.z), sharedMemBytes);
  if (!error &&
      (uint64_t)gridDim.x * gridDim.y * gridDim.z > (uint64_t)each * settings()->compute_units)
    return rsm_cpu_result(hipErrorCooperativeLaunchTooLarge);
  return error ?: hipLaunchKernel(f, gridDim, blockDimX, kernelParams, sharedMemBytes, stream);
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                 unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                 unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t stream,
                                 void **kernelParams, void **extra) {
  return launch_kernel((const struct kernel *)f, (dim3){gridDimX, gridDimY, gridDimZ},
                       (dim3){blockDimX, blockDimY, blockDimZ}, sharedMemBytes, stream,
                       kernelParams,
                       extra && extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER ? extra[1] : NULL);
}

/* <<<>>> pushes its shape, and the kernel's stub pops it. An argument may itself launch a kernel.
 */
static _Thread_local struct shape {
  dim3 grid, block;
  size_t lds_bytes;
  hipStream_t stream;
  struct shape *outer;
} *shapes;

hipError_t __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                      hipStream_t stream) {
  struct shape *shape = allocate(sizeof *shape);
  *shape = (struct shape){gridDim, blockDim, sharedMem, stream, shapes};
  shapes = shape;
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *gridDim, dim3 *blockDim, size_t *sharedMem,
                                     hipStream_t *stream) {
  struct shape *shape = shapes;
  *gridDim = shape->grid;
  *blockDim = shape->block;
  *sharedMem = shape->lds_bytes;
  *stream = shape->stream;
  shapes = shape->outer;
  free(shape);
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attr, const void *func) {
  const struct kernel *kernel = kernel_of(func, rsm_cpu_current_device());
  if (!kernel)
    return rsm_cpu_result(hipErrorInvalidDeviceFunction);
  const struct kernel_descriptor *descriptor = kernel->descriptor;
  const hipFuncAttributes attributes = {.localSizeBytes = descriptor->scratch_bytes,
                                        .sharedSizeBytes = descriptor->lds_bytes,
                                        .maxDynamicSharedSizeBytes =
                                            (int)(LDS_BYTES - descriptor->lds_bytes),
                                        .maxThreadsPerBlock = (int)kernel->most_threads,
                                        .numRegs = (int)registers_of(kernel)};
  return ANSWER(attr, attributes);
}

/* On AMD these attributes are hints. */
hipError_t hipFuncSetAttribute(const void *func, hipFuncAttribute attr, int value) {
  (void)attr, (void)value;
  return hipFuncGetAttributes(&(hipFuncAttributes){0}, func);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *f,
                                                        int blockSize, size_t dynSharedMemPerBlk) {
  const struct kernel *kernel = kernel_of(f, rsm_cpu_current_device());
  if (!kernel)
    return rsm_cpu_result(hipErrorInvalidDeviceFunction);
  return checked(blockSize > 0)
             ?: ANSWER(numBlocks, blockSize > 1024
                                      ? 0
                                      : (int)occupancy_of(footprint_of(kernel, (unsigned)blockSize,
                                                                       dynSharedMemPerBlk)));
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, const void *f,
                                             size_t dynSharedMemPerBlk, int blockSizeLimit) {
  hipFuncAttributes attributes;
  int each = 0;
  return hipFuncGetAttributes(&attributes, f)
             ?: ANSWER(blockSize, MIN(attributes.maxThreadsPerBlock, blockSizeLimit ?: INT32_MAX))
             ?: hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, f, *blockSize, dynSharedMemPerBlk)
             ?: ANSWER(gridSize, each * (int)settings()->compute_units);
}
