// An array travels round the ring of PEs, and each adds one to it. A signal tells the receiver that
// the data is there, so nobody needs a barrier.
//
//   rocshmem-cc put_signal.hip -o put_signal && mpirun -np 4 ./put_signal
#include <rocshmem/rocshmem.hpp>
#include <vector>

#include "support.h"

using namespace rocshmem;

constexpr int kCount = 4096;

__device__ void wait_for_data(uint64_t *arrived) {
  if (threadIdx.x == 0)
    rocshmem_signal_wait_until(arrived, ROCSHMEM_CMP_EQ, 1);
  __syncthreads();
}

__global__ void relay(int *inbox, int *outbox, uint64_t *arrived) {
  const int me = rocshmem_my_pe();
  if (me != 0)
    wait_for_data(arrived);
  for (int i = threadIdx.x; i < kCount; i += blockDim.x)
    outbox[i] = (me == 0 ? i : inbox[i]) + 1;
  __syncthreads(); // The put reads what other threads wrote.

  rocshmem_int_put_signal_wg(inbox, outbox, kCount, arrived, 1, ROCSHMEM_SIGNAL_SET,
                             (me + 1) % rocshmem_n_pes());
  if (me == 0)
    wait_for_data(arrived);
}

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();
  const int hops = me == 0 ? rocshmem_n_pes() : me;
  auto *inbox = static_cast<int *>(rocshmem_malloc(kCount * sizeof(int)));
  auto *arrived = static_cast<uint64_t *>(rocshmem_calloc(1, sizeof(uint64_t)));
  int *outbox = nullptr; // The local side of a put need not be symmetric.
  CHECK_HIP(hipMalloc(&outbox, kCount * sizeof(int)));

  relay<<<1, 256>>>(inbox, outbox, arrived);
  std::vector<int> received(kCount);
  CHECK_HIP(hipMemcpy(received.data(), inbox, kCount * sizeof(int), hipMemcpyDeviceToHost));
  int right = 0;
  for (int i = 0; i < kCount; ++i)
    right += received[i] == i + hops;

  CHECK_HIP(hipFree(outbox));
  rocshmem_free(arrived);
  rocshmem_free(inbox);
  rocshmem_finalize();
  return report(me, "elements that arrived intact", right, kCount);
}
