// A GPU's streams share a few hardware queues, and its copies two engines. Each runs in order, so
// the library's own work must not land behind a kernel that waits for it.
#include <mpi.h>

#include "support/job.hpp"

namespace test::shared_queues {

using namespace rocshmem;

constexpr size_t kBytes = 1 << 20;

__global__ void await_value(long *flag, long value) {
  rocshmem_long_wait_until(flag, ROCSHMEM_CMP_EQ, value);
}

// More streams than a GPU has queues, and the null stream.
TEST(SharedQueues, AHostCallReleasesAKernelOnAnyStream) {
  const Stream streams[12];
  const HeapArray<long> flag(1);
  for (long turn = 1; turn <= 13; ++turn) {
    const hipStream_t stream = turn <= 12 ? hipStream_t{streams[turn - 1]} : nullptr;
    await_value<<<1, 1, 0, stream>>>(flag.data(), 2 * turn);
    // What waits behind the kernel holds its queue, also where kernels of one queue may overlap.
    await_value<<<1, 1, 0, stream>>>(flag.data(), 2 * turn);
    rocshmem_long_p(flag.data(), 2 * turn - 1, next_pe());
    rocshmem_quiet();
    EXPECT_EQ(rocshmem_long_g(flag.data(), next_pe()), 2 * turn - 1);
    rocshmem_long_atomic_inc(flag.data(), next_pe());
    EXPECT_HIP(hipStreamSynchronize(stream));
    rocshmem_barrier_all();
  }
}

TEST(SharedQueues, TransfersPassCopiesThatWaitBehindAKernel) {
  const Stream stream;
  const HeapArray<long> flag(1);
  const HeapArray<unsigned char> inbox(kBytes);
  const DeviceArray<unsigned char> on_device(kBytes);
  void *pinned = nullptr;
  EXPECT_HIP(hipHostMalloc(&pinned, kBytes));
  await_value<<<1, 1, 0, stream>>>(flag.data(), 1);
  EXPECT_HIP(hipMemcpyAsync(pinned, on_device.data(), kBytes, hipMemcpyDefault, stream));
  EXPECT_HIP(hipMemcpyAsync(on_device.data(), pinned, kBytes, hipMemcpyDefault, stream));
  MPI_Barrier(MPI_COMM_WORLD);

  const Bytes sent = random_bytes(kBytes, my_pe());
  Bytes fetched(kBytes);
  rocshmem_putmem(inbox.data(), sent.data(), kBytes, next_pe());
  rocshmem_quiet();
  rocshmem_getmem(fetched.data(), inbox.data(), kBytes, next_pe());
  EXPECT_TRUE(same_bytes(fetched, sent));
  MPI_Barrier(MPI_COMM_WORLD);
  rocshmem_long_p(flag.data(), 1, next_pe());
  finish_everywhere();
  EXPECT_HIP(hipHostFree(pinned));
}

} // namespace test::shared_queues
