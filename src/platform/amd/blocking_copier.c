/* The blocking copier on AMD GPUs. hipMemcpyAsync would put a large copy into a default ring of the
 * copy engines, which a program's copies may block (see engines.h). So copies go through the copier
 * of copier.c, and pageable memory goes through a pinned bounce buffer. */
#include <pthread.h>
#include <stdlib.h>

#include "platform/amd/copier.h"
#include "platform/common/whole_copy.h"

enum { BOUNCE_BYTES = 1 << 20 };

struct rsm_blocking_copier {
  pthread_mutex_t lock;
  struct rsm_copier *copier;
  hipStream_t stream;
  char *bounce;
};

struct side {
  char *first_row;
  ptrdiff_t pitch;
  enum rsm_location location;
  bool pageable, fine_grained;
};

hipError_t rsm_blocking_copier_open(struct rsm_blocking_copier **copier, int device,
                                    hipStream_t stream) {
  struct rsm_blocking_copier *made = malloc(sizeof *made);
  *copier = NULL;
  if (!made)
    return hipErrorOutOfMemory;
  *made = (struct rsm_blocking_copier){.lock = PTHREAD_MUTEX_INITIALIZER, .stream = stream};
  hipError_t error = rsm_copier_open_on(&made->copier, device, stream);
  if (error == hipSuccess)
    error = hipHostMalloc((void **)&made->bounce, BOUNCE_BYTES,
                          hipHostMallocMapped | hipHostMallocCoherent);
  if (error == hipSuccess)
    *copier = made;
  else
    rsm_blocking_copier_close(made);
  return error;
}

void rsm_blocking_copier_close(struct rsm_blocking_copier *copier) {
  if (!copier)
    return;
  rsm_copier_close(copier->copier);
  if (copier->bounce)
    (void)hipHostFree(copier->bounce);
  free(copier);
}

static bool is_known_to_hip(const void *address) {
  hipPointerAttribute_t attributes = {0};
  if (hipPointerGetAttributes(&attributes, address) == hipSuccess)
    return attributes.devicePointer;
  (void)hipGetLastError(); /* Before ROCm 6, pageable memory is an error. */
  return false;
}

static struct side side_at(const struct rsm_blocking_copier *copier, const void *first_row,
                           ptrdiff_t pitch) {
  const struct rsm_copy_side found = rsm_copier_locate(copier->copier, first_row);
  /* HIP pins parts of pageable memory for a time, and HSA then reports them as pinned. So HSA's
   * answer is not enough. */
  const bool pageable = found.location != RSM_IN_OWN_GPU && !is_known_to_hip(first_row);
  return (struct side){found.address, pitch, found.location, pageable, found.fine_grained};
}

static bool is_on_host(struct side side) {
  return side.pageable || side.location == RSM_IN_PINNED_MEMORY;
}

static struct side from_byte(struct side side, size_t row, size_t column) {
  side.first_row += (ptrdiff_t)row * side.pitch + (ptrdiff_t)column;
  return side;
}

/* A side may be pageable only if both sides are on the host. */
static hipError_t copy_directly(struct rsm_blocking_copier *copier, struct side to,
                                struct side from, size_t bytes, size_t rows) {
  if (is_on_host(to) && is_on_host(from)) {
    for (size_t row = 0; row < rows; ++row)
      rsm_copy_untorn(from_byte(to, row, 0).first_row, from_byte(from, row, 0).first_row, bytes);
    return hipSuccess;
  }
  hipError_t error = rsm_copier_copy(copier->copier, to.first_row, to.pitch, from.first_row,
                                     from.pitch, bytes, rows);
  return error != hipSuccess ? error : rsm_copier_wait(copier->copier);
}

/* The bounce buffer takes several whole rows at a time, or part of one long row. */
static hipError_t copy_through_bounce(struct rsm_blocking_copier *copier, struct side to,
                                      struct side from, size_t bytes, size_t rows) {
  const size_t rows_each = bytes < BOUNCE_BYTES ? BOUNCE_BYTES / bytes : 1;
  hipError_t error = hipSuccess;
  for (size_t row = 0; row < rows && error == hipSuccess; row += rows_each)
    for (size_t column = 0; column < bytes && error == hipSuccess; column += BOUNCE_BYTES) {
      const size_t width = bytes - column < BOUNCE_BYTES ? bytes - column : BOUNCE_BYTES;
      const size_t count = rows - row < rows_each ? rows - row : rows_each;
      const struct side bounce = {
          .first_row = copier->bounce, .pitch = (ptrdiff_t)width, .location = RSM_IN_PINNED_MEMORY};
      error = copy_directly(copier, bounce, from_byte(from, row, column), width, count);
      if (error == hipSuccess)
        error = copy_directly(copier, from_byte(to, row, column), bounce, width, count);
    }
  return error;
}

static hipError_t copy_as_kernel(const struct rsm_blocking_copier *copier, void *dest,
                                 const void *source, size_t bytes) {
  hipError_t error = hipMemcpyAsync(dest, source, bytes, hipMemcpyDefault, copier->stream);
  return error != hipSuccess ? error : hipStreamSynchronize(copier->stream);
}

hipError_t rsm_blocking_copy(struct rsm_blocking_copier *copier, void *dest, ptrdiff_t dest_pitch,
                             const void *source, ptrdiff_t source_pitch, size_t bytes,
                             size_t rows) {
  if (bytes == 0 || rows == 0)
    return hipSuccess;
  const struct side to = side_at(copier, dest, dest_pitch);
  const struct side from = side_at(copier, source, source_pitch);
  /* The GPU's caches may hold coarse-grained device memory, and a write by the CPU or by an engine
   * does not update them. */
  const bool cached = !is_on_host(to) && !to.fine_grained;
  const bool within_gpu = to.location == RSM_IN_OWN_GPU && from.location == RSM_IN_OWN_GPU;
  /* Within one GPU, HIP runs a copy of any size as a kernel, which is far faster than an engine. */
  if (rows == 1 && (bytes <= RSM_MOST_BLIT_BYTES ? cached : within_gpu))
    return copy_as_kernel(copier, dest, source, bytes);

  pthread_mutex_lock(&copier->lock);
  hipError_t error = (to.pageable || from.pageable) && is_on_host(to) != is_on_host(from)
                         ? copy_through_bounce(copier, to, from, bytes, rows)
                         : copy_directly(copier, to, from, bytes, rows);
  /* HIP ends a wait for any kernel with a system-scope acquire, which drops the stale lines. */
  if (error == hipSuccess && cached)
    error = copy_as_kernel(copier, copier->bounce, dest, 1);
  pthread_mutex_unlock(&copier->lock);
  return error;
}
