/* HIP's allocation, copy and fill calls. */
#include <stdlib.h>
#include <string.h>

#include "executor/queue.h"
#include "executor/ranges.h"
#include "platform/common/whole_copy.h"

enum {
  ALIGNMENT = 256,
  /* Up to this size, doing the work at once costs less than waking an idle stream. */
  IMMEDIATE_BYTES = 64 << 10,
};

static hipError_t allocate(void **pointer, size_t bytes, enum rsm_cpu_range_kind kind) {
  if (!pointer)
    return rsm_cpu_result(hipErrorInvalidValue);
  *pointer = NULL;
  if (bytes == 0)
    return hipSuccess;
  if (posix_memalign(pointer, ALIGNMENT, bytes) != 0)
    return rsm_cpu_result(hipErrorOutOfMemory);
  rsm_cpu_add_range((struct rsm_cpu_range){kind, *pointer, bytes, -1});
  return hipSuccess;
}

hipError_t hipMalloc(void **pointer, size_t bytes) {
  return allocate(pointer, bytes, RSM_CPU_DEVICE);
}

hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(pointer, bytes, RSM_CPU_PINNED);
}

hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return hipMalloc(pointer, bytes);
}

hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(pointer, bytes, RSM_CPU_MANAGED);
}

hipError_t hipFree(void *pointer) {
  if (!pointer)
    return hipSuccess;
  (void)hipDeviceSynchronize();
  if (!rsm_cpu_remove_range(pointer, RSM_CPU_DEVICE | RSM_CPU_MANAGED | RSM_CPU_PINNED))
    return rsm_cpu_result(hipErrorInvalidValue);
  free(pointer);
  return hipSuccess;
}

hipError_t hipHostFree(void *pointer) { return hipFree(pointer); }

hipError_t hipHostRegister(void *pointer, size_t bytes, unsigned flags) {
  (void)flags;
  if (!pointer || bytes == 0)
    return rsm_cpu_result(hipErrorInvalidValue);
  if (rsm_cpu_find_range(pointer, bytes).kind != RSM_CPU_NO_RANGE)
    return rsm_cpu_result(hipErrorHostMemoryAlreadyRegistered);
  rsm_cpu_add_range((struct rsm_cpu_range){RSM_CPU_REGISTERED, pointer, bytes, -1});
  return hipSuccess;
}

hipError_t hipHostUnregister(void *pointer) {
  if (!pointer)
    return rsm_cpu_result(hipErrorInvalidValue);
  const bool known = rsm_cpu_remove_range(pointer, RSM_CPU_REGISTERED);
  return rsm_cpu_result(known ? hipSuccess : hipErrorHostMemoryNotRegistered);
}

hipError_t hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) {
  if (!on_device || !on_host || flags)
    return rsm_cpu_result(hipErrorInvalidValue);
  *on_device = on_host;
  return hipSuccess;
}

/* A copy, or a fill if `source` is null. */
struct transfer {
  struct rsm_cpu_work work;
  char *dest;
  const char *source;
  size_t dest_pitch, source_pitch, width, height;
  int fill;
};

static void run_transfer(struct rsm_cpu_work *work) {
  const struct transfer *transfer = (struct transfer *)work;
  for (size_t row = 0; row < transfer->height; ++row) {
    char *dest = transfer->dest + row * transfer->dest_pitch;
    if (transfer->source)
      rsm_copy_untorn(dest, transfer->source + row * transfer->source_pitch, transfer->width);
    else
      memset(dest, transfer->fill, transfer->width);
  }
}

static hipError_t submit_transfer(struct transfer transfer, hipStream_t stream) {
  if (transfer.width == 0 || transfer.height == 0)
    return hipSuccess;
  if (!transfer.dest || transfer.width > transfer.dest_pitch)
    return rsm_cpu_result(hipErrorInvalidValue);
  transfer.work.run = run_transfer;
  if (transfer.width * transfer.height > IMMEDIATE_BYTES || !rsm_cpu_stream_is_idle(stream))
    return rsm_cpu_submit(stream, &transfer.work, sizeof transfer);
  run_transfer(&transfer.work);
  return hipSuccess;
}

static hipError_t finish(hipError_t error) {
  return error == hipSuccess ? hipStreamSynchronize(NULL) : error;
}

hipError_t hipMemcpy2DAsync(void *dest, size_t dest_pitch, const void *source, size_t source_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
  if (kind > hipMemcpyDefault || width > source_pitch || (!source && width && height))
    return rsm_cpu_result(hipErrorInvalidValue);
  return submit_transfer((struct transfer){.dest = dest,
                                           .source = source,
                                           .dest_pitch = dest_pitch,
                                           .source_pitch = source_pitch,
                                           .width = width,
                                           .height = height},
                         stream);
}

hipError_t hipMemcpy2D(void *dest, size_t dest_pitch, const void *source, size_t source_pitch,
                       size_t width, size_t height, hipMemcpyKind kind) {
  return finish(
      hipMemcpy2DAsync(dest, dest_pitch, source, source_pitch, width, height, kind, NULL));
}

hipError_t hipMemcpyAsync(void *dest, const void *source, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return hipMemcpy2DAsync(dest, bytes, source, bytes, bytes, 1, kind, stream);
}

hipError_t hipMemcpy(void *dest, const void *source, size_t bytes, hipMemcpyKind kind) {
  return finish(hipMemcpyAsync(dest, source, bytes, kind, NULL));
}

hipError_t hipMemsetAsync(void *dest, int value, size_t bytes, hipStream_t stream) {
  return submit_transfer(
      (struct transfer){
          .dest = dest, .dest_pitch = bytes, .width = bytes, .height = 1, .fill = value},
      stream);
}

hipError_t hipMemset(void *dest, int value, size_t bytes) {
  return finish(hipMemsetAsync(dest, value, bytes, NULL));
}
