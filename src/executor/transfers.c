/* HIP's copies and fills. */
#include <string.h>

#include "executor/queue.h"
#include "platform/common/whole_copy.h"

/* Up to this size, doing the work at once costs less than waking an idle stream. */
enum { IMMEDIATE_BYTES = 64 << 10 };

/* A copy, or a fill if `source` is null. */
struct transfer {
  struct rsm_cpu_work work;
  char *dest;
  const char *source;
  size_t dest_pitch, source_pitch, width, height;
  int fill;
  size_t fill_bytes; /* how many of its low bytes repeat */
};

static void run_transfer(struct rsm_cpu_work *work) {
  const struct transfer *transfer = (struct transfer *)work;
  for (size_t row = 0; row < transfer->height; ++row) {
    char *dest = transfer->dest + row * transfer->dest_pitch;
    if (transfer->source)
      rsm_copy_untorn(dest, transfer->source + row * transfer->source_pitch, transfer->width);
    else if (transfer->fill_bytes == 1)
      memset(dest, transfer->fill, transfer->width);
    else
      for (size_t done = 0; done < transfer->width; done += transfer->fill_bytes)
        memcpy(dest + done, &transfer->fill, transfer->fill_bytes);
  }
}

static hipError_t submit_transfer(struct transfer transfer, hipStream_t stream) {
  if (transfer.width == 0 || transfer.height == 0)
    return hipSuccess;
  if (!transfer.dest || transfer.width > transfer.dest_pitch)
    return rsm_cpu_require(false);
  transfer.work.run = run_transfer;
  if (transfer.width * transfer.height > IMMEDIATE_BYTES || !rsm_cpu_stream_is_idle(stream))
    return rsm_cpu_submit(stream, &transfer.work, sizeof transfer);
  run_transfer(&transfer.work);
  return hipSuccess;
}

hipError_t hipMemcpy2DAsync(void *dest, size_t dest_pitch, const void *source, size_t source_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
  if (kind > hipMemcpyDefault || width > source_pitch || (!source && width && height))
    return rsm_cpu_require(false);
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
  const hipError_t error = rsm_cpu_check_captures();
  return error != hipSuccess
             ? error
             : rsm_hip_finish(hipMemcpy2DAsync(dest, dest_pitch, source, source_pitch, width,
                                               height, kind, NULL),
                              NULL);
}

/* Gives the first byte of slice `z` of a box, or null if the box does not fit its array's rows. */
static char *find_slice(hipPitchedPtr array, hipPos corner, hipExtent box, size_t z) {
  const bool fits = array.ptr && corner.x + box.width <= array.pitch &&
                    (corner.z + box.depth <= 1 || corner.y + box.height <= array.ysize);
  return fits ? (char *)array.ptr + ((corner.z + z) * array.ysize + corner.y) * array.pitch +
                    corner.x
              : NULL;
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t stream) {
  hipError_t error = rsm_cpu_require(copy && !copy->srcArray && !copy->dstArray);
  for (size_t z = 0; error == hipSuccess && copy && z < copy->extent.depth; ++z)
    error = hipMemcpy2DAsync(
        find_slice(copy->dstPtr, copy->dstPos, copy->extent, z), copy->dstPtr.pitch,
        find_slice(copy->srcPtr, copy->srcPos, copy->extent, z), copy->srcPtr.pitch,
        copy->extent.width, copy->extent.height, copy->kind, stream);
  return error;
}

hipError_t hipMemcpyAsync(void *dest, const void *source, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return hipMemcpy2DAsync(dest, bytes, source, bytes, bytes, 1, kind, stream);
}

hipError_t hipMemcpy(void *dest, const void *source, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpy2D(dest, bytes, source, bytes, bytes, 1, kind);
}

static hipError_t fill(void *dest, size_t pitch, int value, size_t value_bytes, size_t width,
                       size_t height, hipStream_t stream) {
  const struct transfer transfer = {.dest = dest,
                                    .dest_pitch = pitch,
                                    .width = width,
                                    .height = height,
                                    .fill = value,
                                    .fill_bytes = value_bytes};
  return (uintptr_t)dest % value_bytes == 0 ? submit_transfer(transfer, stream)
                                            : rsm_cpu_require(false);
}

hipError_t hipMemset2DAsync(void *dest, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return fill(dest, pitch, value, 1, width, height, stream);
}

hipError_t hipMemsetAsync(void *dest, int value, size_t bytes, hipStream_t stream) {
  return fill(dest, bytes, value, 1, bytes, 1, stream);
}

hipError_t hipMemsetD16Async(void *dest, unsigned short value, size_t count, hipStream_t stream) {
  return fill(dest, count * sizeof value, value, sizeof value, count * sizeof value, 1, stream);
}

hipError_t hipMemsetD32Async(void *dest, int value, size_t count, hipStream_t stream) {
  return fill(dest, count * sizeof value, value, sizeof value, count * sizeof value, 1, stream);
}

hipError_t hipMemset(void *dest, int value, size_t bytes) {
  const hipError_t error = rsm_cpu_check_captures();
  return error != hipSuccess ? error
                             : rsm_hip_finish(hipMemsetAsync(dest, value, bytes, NULL), NULL);
}
