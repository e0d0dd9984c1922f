// The C and HIP sides of bench/python/compare.py, which loads this file into its own job.
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;

namespace {

__global__ void put_kernel(char *dest, const char *source, size_t bytes, int pe, int calls) {
  for (int call = 0; call < calls; ++call) {
    rocshmem_putmem_wg(dest, source, bytes, pe);
    __syncthreads();
    if (threadIdx.x == 0)
      rocshmem_quiet();
    __syncthreads();
  }
}

} // namespace

extern "C" void enqueue_sums(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source,
                             size_t count, int calls, hipStream_t stream) {
  for (int call = 0; call < calls; ++call)
    rocshmem_bfloat16_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, dest, source, count, stream);
}

extern "C" void enqueue_puts(char *dest, const char *source, size_t bytes, int pe, int calls,
                             int threads, hipStream_t stream) {
  put_kernel<<<1, threads, 0, stream>>>(dest, source, bytes, pe, calls);
}
