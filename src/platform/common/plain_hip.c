/* The parts of platform.h that plain HIP calls provide on the cpu and nvidia platforms. ROCm needs
 * workarounds for each of them, which are in amd/. */
#include "platform/common/streams.h"
#include "platform/platform.h"

hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file) {
  return hipMemImportFromShareableHandle(allocation, (void *)(intptr_t)file,
                                         hipMemHandleTypePosixFileDescriptor);
}

hipError_t rsm_borrow_allocation(hipMemGenericAllocationHandle_t *allocation, void *address) {
  return hipMemRetainAllocationHandle(allocation, address);
}

void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation) {
  (void)hipMemRelease(allocation);
}

/* A stream's copies to and from pinned memory never run as kernels here, so a copier of either kind
 * is only a stream. */
static hipStream_t stream_of(struct rsm_copier *copier) { return (hipStream_t)copier; }

hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  (void)device;
  hipStream_t stream = NULL;
  hipError_t error = rsm_create_stream(&stream, RSM_STREAM_NEVER_WAITS);
  *copier = (struct rsm_copier *)stream;
  return error;
}

static bool suits_2d_copy(ptrdiff_t pitch, size_t bytes) {
  return pitch >= (ptrdiff_t)bytes && pitch <= INT32_MAX;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  if (rows > 1 && suits_2d_copy(dest_pitch, bytes) && suits_2d_copy(source_pitch, bytes))
    return hipMemcpy2DAsync(dest, (size_t)dest_pitch, source, (size_t)source_pitch, bytes, rows,
                            hipMemcpyDefault, stream_of(copier));
  hipError_t error = hipSuccess;
  for (ptrdiff_t row = 0; row < (ptrdiff_t)rows && error == hipSuccess; ++row)
    error =
        hipMemcpyAsync((char *)dest + row * dest_pitch, (const char *)source + row * source_pitch,
                       bytes, hipMemcpyDefault, stream_of(copier));
  return error;
}

hipError_t rsm_copier_wait(struct rsm_copier *copier) {
  return hipStreamSynchronize(stream_of(copier));
}

void rsm_copier_close(struct rsm_copier *copier) { (void)hipStreamDestroy(stream_of(copier)); }

hipError_t rsm_blocking_copier_open(struct rsm_blocking_copier **copier, int device,
                                    hipStream_t stream) {
  (void)device;
  *copier = (struct rsm_blocking_copier *)stream;
  return hipSuccess;
}

hipError_t rsm_blocking_copy(struct rsm_blocking_copier *copier, void *dest, ptrdiff_t dest_pitch,
                             const void *source, ptrdiff_t source_pitch, size_t bytes,
                             size_t rows) {
  struct rsm_copier *stream = (struct rsm_copier *)copier;
  hipError_t error = rsm_copier_copy(stream, dest, dest_pitch, source, source_pitch, bytes, rows);
  return error != hipSuccess ? error : rsm_copier_wait(stream);
}

void rsm_blocking_copier_close(struct rsm_blocking_copier *copier) { (void)copier; }
