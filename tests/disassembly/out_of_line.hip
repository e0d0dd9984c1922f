// Calls that the compiler does not inline into their kernel, as it may choose in a large program.
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;

__device__ __attribute__((noinline)) void exchange(float *dest, const float *source, int count) {
  rocshmem_float_put_wave(dest, source, count, 0);
  rocshmem_float_sum_reduce_wg(ROCSHMEM_TEAM_WORLD, dest, source, count);
}

__global__ void caller(float *dest, const float *source, int count) {
  exchange(dest, source, count);
}
