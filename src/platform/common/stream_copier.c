/* The copiers where a stream's copies to and from pinned memory never run as kernels. */
#include "platform/common/rows.h"
#include "platform/common/streams.h"
#include "platform/platform.h"

static hipStream_t stream_of(struct rsm_copier *copier) { return (hipStream_t)copier; }

hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  (void)device;
  hipStream_t stream = NULL;
  hipError_t error = rsm_create_stream(&stream, RSM_STREAM_NEVER_WAITS);
  *copier = (struct rsm_copier *)stream;
  return error;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  return rsm_enqueue_rows(dest, dest_pitch, source, source_pitch, bytes, rows, stream_of(copier));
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
  hipStream_t stream = (hipStream_t)copier;
  hipError_t error = rsm_enqueue_rows(dest, dest_pitch, source, source_pitch, bytes, rows, stream);
  return error != hipSuccess ? error : hipStreamSynchronize(stream);
}

void rsm_blocking_copier_close(struct rsm_blocking_copier *copier) { (void)copier; }
