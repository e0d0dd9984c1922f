// A kernel, an all-to-all and a copy follow each other on a stream. The host waits once, at the
// end, and the kernel knows nothing of rocSHMEM.
//
//   rocshmem-cc stream_collective.hip -o stream_collective && mpirun -np 4 ./stream_collective
#include <rocshmem/rocshmem.hpp>

#include "support.h"

using namespace rocshmem;

constexpr int kShare = 256; // Elements that each PE sends to each PE.

__host__ __device__ int message(int from, int to, int index) {
  return 1 + index + kShare * (to + 1000 * from);
}

// Workgroup `to` writes the share of PE `to`.
__global__ void compose(int *outgoing, int me) {
  outgoing[blockIdx.x * kShare + threadIdx.x] = message(me, blockIdx.x, threadIdx.x);
}

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();
  const int pes = rocshmem_n_pes();
  const size_t bytes = sizeof(int) * kShare * pes;
  auto *outgoing = static_cast<int *>(rocshmem_malloc(bytes));
  auto *incoming = static_cast<int *>(rocshmem_malloc(bytes));
  int *received = nullptr;
  CHECK_HIP(hipHostMalloc(&received, bytes));
  hipStream_t stream = nullptr;
  CHECK_HIP(hipStreamCreate(&stream));

  compose<<<pes, kShare, 0, stream>>>(outgoing, me);
  rocshmem_alltoallmem_on_stream(ROCSHMEM_TEAM_WORLD, incoming, outgoing, sizeof(int) * kShare,
                                 stream);
  CHECK_HIP(hipMemcpyAsync(received, incoming, bytes, hipMemcpyDeviceToHost, stream));
  CHECK_HIP(hipStreamSynchronize(stream));

  int right = 0;
  for (int i = 0; i < kShare * pes; ++i)
    right += received[i] == message(i / kShare, me, i % kShare);

  CHECK_HIP(hipStreamDestroy(stream));
  CHECK_HIP(hipHostFree(received));
  rocshmem_free(incoming);
  rocshmem_free(outgoing);
  rocshmem_finalize();
  return report(me, "elements that arrived in their place", right, kShare * pes);
}
