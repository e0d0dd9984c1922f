/* HIP's copies and fills. As in ROCm, a large copy to or from the host waits in an engine's ring,
 * from the time of the call. Any other is a kernel: it needs a hardware queue, and room. */
#include <sys/mman.h>
#include <unistd.h>

#include "device/residency.h"
#include "isa/numbers.h"
#include "platform/common/whole_copy.h"
#include "runtime/runtime.h"

enum { LARGEST_COPY_BY_KERNEL = 16 << 10 };

/* A copy, or with no source a fill with a pattern of four bytes. */
struct transfer {
  struct rsm_cpu_work work;
  int device;
  char *dest;
  const char *source;
  size_t dest_pitch, source_pitch, width, height;
  uint32_t pattern;
};

static void fill(char *dest, uint32_t pattern, size_t bytes) {
  /* Clearing a heap must not make the host back all of it. */
  if (pattern == 0 && ((uintptr_t)dest | bytes) % PAGE_BYTES == 0 &&
      madvise(dest, bytes, MADV_REMOVE) == 0)
    return;
  memcpy(dest, &pattern, MIN(bytes, sizeof pattern));
  for (size_t done = sizeof pattern; done < bytes; done *= 2)
    memcpy(dest + done, dest, MIN(done, bytes - done));
}

static void run_transfer(struct rsm_cpu_work *work) {
  static const struct footprint kernel = {.waves = 1, .registers = 16};
  const struct transfer *transfer = (struct transfer *)work;
  int unit = 0;
  while (!work->engine && (unit = take_room(transfer->device, kernel)) < 0)
    usleep(200);
  for (size_t row = 0; row < transfer->height; ++row) {
    char *dest = transfer->dest + row * transfer->dest_pitch;
    if (transfer->source)
      rsm_copy_untorn(dest, transfer->source + row * transfer->source_pitch, transfer->width);
    else
      fill(dest, transfer->pattern, transfer->width);
  }
  if (!work->engine)
    give_room(transfer->device, unit, kernel);
}

static bool holds(struct range range, const char *first, size_t pitch, struct transfer transfer) {
  return range.kind == NO_RANGE || range.kind == VIRTUAL_MAPPING ||
         (size_t)(first - range.base) + (transfer.height - 1) * pitch + transfer.width <=
             range.bytes;
}

static hipError_t submit(struct transfer transfer, hipStream_t stream) {
  if (transfer.width == 0 || transfer.height == 0)
    return hipSuccess;
  const struct range dest = find_range(transfer.dest);
  const struct range source = find_range(transfer.source);
  if (!transfer.dest || transfer.width > transfer.dest_pitch ||
      !holds(dest, transfer.dest, transfer.dest_pitch, transfer) ||
      !holds(source, transfer.source, transfer.source_pitch, transfer))
    return checked(false);
  transfer.work.run = run_transfer;
  transfer.device = device_of(stream);
  if (transfer.source && is_on_device(dest) != is_on_device(source) &&
      (transfer.height > 1 || transfer.width > LARGEST_COPY_BY_KERNEL))
    transfer.work.engine =
        engine_of(transfer.device, is_on_device(dest) ? TO_DEVICE_ENGINE : TO_HOST_ENGINE);
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  (void)hipStreamIsCapturing(stream, &capture);
  const bool is_pageable = dest.kind == NO_RANGE || (transfer.source && source.kind == NO_RANGE);
  return rsm_cpu_submit(stream, &transfer.work, sizeof transfer)
             ?: is_pageable && capture == hipStreamCaptureStatusNone ? hipStreamSynchronize(stream)
                                                                     : hipSuccess;
}

static hipError_t finish(hipError_t error) { return error ?: hipStreamSynchronize(NULL); }

hipError_t hipMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream) {
  (void)kind;
  return checked(width <= spitch && (src || !width || !height))
             ?: submit((struct transfer){.dest = dst, src, dpitch, spitch, width, height}, stream);
}

hipError_t hipMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return finish(hipMemcpy2DAsync(dst, dpitch, src, spitch, width, height, kind, NULL));
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return hipMemcpy2DAsync(dst, sizeBytes, src, sizeBytes, sizeBytes, 1, kind, stream);
}

hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return hipMemcpyAsync(dst, src, sizeBytes, kind, stream) ?: hipStreamSynchronize(stream);
}

hipError_t hipMemcpy(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind) {
  return hipMemcpyWithStream(dst, src, sizeBytes, kind, NULL);
}

hipError_t hipMemcpyPeerAsync(void *dst, int dstDeviceId, const void *src, int srcDevice,
                              size_t sizeBytes, hipStream_t stream) {
  return checked(is_device(dstDeviceId) && is_device(srcDevice))
             ?: hipMemcpyAsync(dst, src, sizeBytes, hipMemcpyDefault, stream);
}

hipError_t hipMemcpyPeer(void *dst, int dstDeviceId, const void *src, int srcDeviceId,
                         size_t sizeBytes) {
  return finish(hipMemcpyPeerAsync(dst, dstDeviceId, src, srcDeviceId, sizeBytes, NULL));
}

static hipError_t fill_rows(void *dest, size_t pitch, uint32_t pattern, size_t width, size_t height,
                            hipStream_t stream) {
  return submit((struct transfer){.dest = dest, NULL, pitch, 0, width, height, pattern}, stream);
}

hipError_t hipMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return fill_rows(dst, pitch, (uint8_t)value * 0x01010101U, width, height, stream);
}

hipError_t hipMemsetAsync(void *dst, int value, size_t sizeBytes, hipStream_t stream) {
  return hipMemset2DAsync(dst, sizeBytes, value, sizeBytes, 1, stream);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t dst, int value, size_t count, hipStream_t stream) {
  return fill_rows(dst, 4 * count, (uint32_t)value, 4 * count, 1, stream);
}

hipError_t hipMemset(void *dst, int value, size_t sizeBytes) {
  return finish(hipMemsetAsync(dst, value, sizeBytes, NULL));
}

hipError_t hipMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height) {
  return finish(hipMemset2DAsync(dst, pitch, value, width, height, NULL));
}

hipError_t hipMemsetD32(hipDeviceptr_t dest, int value, size_t count) {
  return finish(hipMemsetD32Async(dest, value, count, NULL));
}

static hipError_t locate(char **address, const void *symbol, size_t bytes, size_t offset) {
  size_t size = 0;
  char *variable = variable_of(symbol, rsm_cpu_current_device(), &size);
  if (!variable)
    return rsm_cpu_result(hipErrorInvalidSymbol);
  *address = variable + offset;
  return checked(offset <= size && bytes <= size - offset);
}

hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *src, size_t sizeBytes,
                                  size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  char *dest = NULL;
  return locate(&dest, symbol, sizeBytes, offset)
             ?: hipMemcpyAsync(dest, src, sizeBytes, kind, stream);
}

hipError_t hipMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t sizeBytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream) {
  char *source = NULL;
  return locate(&source, symbol, sizeBytes, offset)
             ?: hipMemcpyAsync(dst, source, sizeBytes, kind, stream);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *src, size_t sizeBytes, size_t offset,
                             hipMemcpyKind kind) {
  return finish(hipMemcpyToSymbolAsync(symbol, src, sizeBytes, offset, kind, NULL));
}

hipError_t hipMemcpyFromSymbol(void *dst, const void *symbol, size_t sizeBytes, size_t offset,
                               hipMemcpyKind kind) {
  return finish(hipMemcpyFromSymbolAsync(dst, symbol, sizeBytes, offset, kind, NULL));
}

hipError_t hipGetSymbolAddress(void **devPtr, const void *symbol) {
  return checked(devPtr) ?: locate((char **)devPtr, symbol, 0, 0);
}
