/* A copy from pageable memory to the heap must have landed when CUDA's own call returns, and so
 * must one to any device memory when HIP's does. Another stream looks at the last byte. */
#include <rocshmem/rocshmem.h>
#include <string.h>

#include "../../examples/support.h"

enum { BYTES = 1 << 20, ROUNDS = 300 };

static unsigned char pageable[BYTES];

static int count_late_copies(char *dest, __typeof__(hipMemcpy) *copy) {
  hipStream_t other;
  unsigned char *last;
  CHECK_HIP(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  CHECK_HIP(hipHostMalloc((void **)&last, 1, hipHostMallocDefault));
  int late = 0;
  for (int round = 1; round <= ROUNDS; ++round) {
    memset(pageable, round, BYTES);
    CHECK_HIP(copy(dest, pageable, BYTES, hipMemcpyHostToDevice));
    CHECK_HIP(hipMemcpyAsync(last, dest + BYTES - 1, 1, hipMemcpyDeviceToHost, other));
    CHECK_HIP(hipStreamSynchronize(other));
    late += *last != pageable[0];
  }
  CHECK_HIP(hipHostFree(last));
  CHECK_HIP(hipStreamDestroy(other));
  return late;
}

int main(void) {
  rocshmem_init();
  char *heap = rocshmem_calloc(BYTES, 1);
  char *plain;
  CHECK_HIP(hipMalloc((void **)&plain, BYTES));
  const int status = report(0, "late cudaMemcpy calls", count_late_copies(heap, cudaMemcpy), 0) |
                     report(0, "late hipMemcpy calls", count_late_copies(plain, hipMemcpy), 0);
  CHECK_HIP(hipFree(plain));
  rocshmem_free(heap);
  rocshmem_finalize();
  return status;
}
