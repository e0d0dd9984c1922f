/* The copier where a stream's copies to and from pinned memory never run as kernels. */
#include "platform/common/rows.h"
#include "platform/platform.h"

static hipStream_t stream_of(struct rsm_copier *copier) { return (hipStream_t)copier; }

/* The greatest priority keeps it out of the hardware queues that ordinary streams share, where it
 * could sit behind work that waits for a kernel. */
hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  (void)device;
  int least = 0;
  int greatest = 0;
  hipStream_t stream = NULL;
  hipError_t error = hipDeviceGetStreamPriorityRange(&least, &greatest);
  if (error == hipSuccess)
    error = hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, greatest);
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
