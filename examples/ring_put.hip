// Each PE puts its number into the next PE's memory, from inside a kernel.
//
//   rocshmem-cc ring_put.hip -o ring_put && mpirun -np 4 ./ring_put
#include <rocshmem/rocshmem.hpp>

#include "support.h"

using namespace rocshmem;

// `inbox` is symmetric, so this PE's pointer also names the next PE's copy.
__global__ void pass_on(int *inbox) {
  const int me = rocshmem_my_pe();
  rocshmem_int_p(inbox, 100 + me, (me + 1) % rocshmem_n_pes());
  rocshmem_barrier_all(); // Completes every PE's put.
}

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();
  const int previous = (me + rocshmem_n_pes() - 1) % rocshmem_n_pes();
  auto *inbox = static_cast<int *>(rocshmem_malloc(sizeof(int)));

  pass_on<<<1, 1>>>(inbox);
  int received = 0;
  CHECK_HIP(hipMemcpy(&received, inbox, sizeof received, hipMemcpyDeviceToHost));

  rocshmem_free(inbox);
  rocshmem_finalize();
  return report(me, "the previous PE's number", received, 100 + previous);
}
