/* The parts of platform.h that plain HIP calls provide on the cpu and nvidia platforms. ROCm needs
 * workarounds for each of them, which are in amd/. */
#include "platform/common/plain_hip.h"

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

static bool suits_2d_copy(ptrdiff_t pitch, size_t bytes) {
  return pitch >= (ptrdiff_t)bytes && pitch <= INT32_MAX;
}

bool rsm_is_2d_copy(ptrdiff_t dest_pitch, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  return rows > 1 && suits_2d_copy(dest_pitch, bytes) && suits_2d_copy(source_pitch, bytes);
}

hipError_t rsm_copy_on_stream(hipStream_t stream, void *dest, ptrdiff_t dest_pitch,
                              const void *source, ptrdiff_t source_pitch, size_t bytes,
                              size_t rows) {
  if (rsm_is_2d_copy(dest_pitch, source_pitch, bytes, rows))
    return hipMemcpy2DAsync(dest, (size_t)dest_pitch, source, (size_t)source_pitch, bytes, rows,
                            hipMemcpyDefault, stream);
  for (ptrdiff_t row = 0; row < (ptrdiff_t)rows; ++row)
    RSM_TRY_HIP(hipMemcpyAsync((char *)dest + row * dest_pitch,
                               (const char *)source + row * source_pitch, bytes, hipMemcpyDefault,
                               stream));
  return hipSuccess;
}

/* A blocking copier is only a stream. */
hipError_t rsm_blocking_copier_open(struct rsm_blocking_copier **copier, int device,
                                    hipStream_t stream) {
  (void)device;
  *copier = (struct rsm_blocking_copier *)stream;
  return hipSuccess;
}

hipError_t rsm_blocking_copy(struct rsm_blocking_copier *copier, void *dest, ptrdiff_t dest_pitch,
                             const void *source, ptrdiff_t source_pitch, size_t bytes,
                             size_t rows) {
  hipStream_t stream = (hipStream_t)copier;
  RSM_TRY_HIP(rsm_copy_on_stream(stream, dest, dest_pitch, source, source_pitch, bytes, rows));
  return hipStreamSynchronize(stream);
}

void rsm_blocking_copier_close(struct rsm_blocking_copier *copier) { (void)copier; }
