// Every PE counts the last digits of its share of the square numbers. One reduction inside the same
// kernel gives all of them the whole histogram.
//
//   rocshmem-cc allreduce.hip -o allreduce && mpirun -np 4 ./allreduce
#include <rocshmem/rocshmem.hpp>

#include "support.h"

using namespace rocshmem;

constexpr int kNumbers = 10000;
constexpr int kDigits = 10;

__global__ void count_digits(int *histogram, int *status) {
  const int threads = rocshmem_n_pes() * blockDim.x;
  for (int n = rocshmem_my_pe() * blockDim.x + threadIdx.x; n < kNumbers; n += threads)
    atomicAdd(&histogram[n * n % kDigits], 1);
  __syncthreads(); // The reduction reads what other threads wrote.

  // One workgroup of each PE calls. The result may replace the source.
  if (rocshmem_int_sum_reduce_wg(ROCSHMEM_TEAM_WORLD, histogram, histogram, kDigits) != 0)
    *status = 1;
}

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();
  auto *histogram = static_cast<int *>(rocshmem_calloc(kDigits + 1, sizeof(int)));

  count_digits<<<1, 256>>>(histogram, histogram + kDigits);
  int counted[kDigits + 1]; // and the status
  CHECK_HIP(hipMemcpy(counted, histogram, sizeof counted, hipMemcpyDeviceToHost));
  if (counted[kDigits] != 0)
    rocshmem_global_exit(1);
  int wanted[kDigits] = {};
  for (int n = 0; n < kNumbers; ++n)
    ++wanted[n * n % kDigits];
  int right = 0;
  for (int digit = 0; digit < kDigits; ++digit)
    right += counted[digit] == wanted[digit];

  rocshmem_free(histogram);
  rocshmem_finalize();
  return report(me, "digits counted as a serial loop does", right, kDigits);
}
