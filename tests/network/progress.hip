// PE 1 works on PE 0, whose program does nothing to help. They meet through MPI.
#include <mpi.h>
#include <unistd.h>

#include "support/job.hpp"

namespace test::progress {

using namespace rocshmem;

constexpr size_t kBytes = (1 << 20) + 3;

struct Words {
  int resident, count, asked, answer, done;
};

void put_get_and_count(unsigned char *buffer, Words *words) {
  const Bytes sent = random_bytes(kBytes, 1);
  Bytes fetched(kBytes);
  rocshmem_putmem(buffer, sent.data(), kBytes, 0);
  rocshmem_quiet();
  rocshmem_getmem(fetched.data(), buffer, kBytes, 0);
  EXPECT_TRUE(same_bytes(fetched, sent));
  for (int turn = 0; turn < 3; ++turn)
    EXPECT_EQ(rocshmem_int_atomic_fetch_inc(&words->count, 0), turn);
}

TEST(Progress, NeedsNoCallFromTheTarget) {
  const HeapArray<unsigned char> buffer(kBytes);
  const HeapArray<Words> words(1);
  MPI_Barrier(MPI_COMM_WORLD);
  if (my_pe() == 1)
    put_get_and_count(buffer.data(), words.data());
  MPI_Barrier(MPI_COMM_WORLD);
  EXPECT_EQ(words.read()[0].count, my_pe() == 0 ? 3 : 0);
}

// No workgroup ends, and so no other kernel can start, until PE 1 says so.
__global__ void occupy(Words *words) {
  if (threadIdx.x == 0) {
    atomicAdd(&words->resident, 1);
    if (blockIdx.x == 0) {
      rocshmem_int_wait_until(&words->asked, ROCSHMEM_CMP_EQ, 1);
      const int answer = rocshmem_int_g(&words->count, 1) + 1;
      // On RO, several such puts take another way to the device than one does.
      for (int i = 0; i < 300; ++i)
        rocshmem_int_put_nbi(&words->answer, &answer, 1, 1);
      rocshmem_quiet();
    }
    rocshmem_int_wait_until(&words->done, ROCSHMEM_CMP_EQ, 1);
  }
  __syncthreads();
}

int resident_workgroups(int threads) {
  int device = 0, processors = 0, each = 0;
  EXPECT_HIP(hipGetDevice(&device));
  EXPECT_HIP(hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device));
  EXPECT_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, occupy, threads, 0));
  return processors * each;
}

TEST(Progress, GoesOnWhileAKernelFillsTheDevice) {
  constexpr int kThreads = 128;
  const HeapArray<unsigned char> buffer(kBytes);
  const HeapArray<Words> heap(1);
  Words *words = heap.data();
  const int workgroups = resident_workgroups(kThreads);
  rocshmem_barrier_all();
  if (my_pe() == 0)
    occupy<<<workgroups + 8, kThreads>>>(words);
  if (my_pe() == 1) {
    while (rocshmem_int_g(&words->resident, 0) < workgroups) {
    }
    put_get_and_count(buffer.data(), words);
    rocshmem_int_p(&words->count, 41, 1);
    rocshmem_quiet();
    rocshmem_int_p(&words->asked, 1, 0);
    rocshmem_int_wait_until(&words->answer, ROCSHMEM_CMP_NE, 0);
    EXPECT_EQ(rocshmem_int_g(&words->resident, 0), workgroups) << "the device was not full";
    rocshmem_int_p(&words->done, 1, 0);
  }
  finish_everywhere();
  EXPECT_EQ(heap.read()[0].answer, my_pe() == 1 ? 42 : 0);
}

__global__ void await_done(Words *words) {
  rocshmem_int_wait_until(&words->done, ROCSHMEM_CMP_EQ, 1);
}

// Its stack is larger than CUDA's default, and than that of any earlier kernel.
__global__ void count_launch(Words *words) {
  volatile int stack[448];
  stack[words->resident % 448] = 1;
  words->resident += stack[words->resident % 448];
}

// CUDA's queue holds about a thousand launches, and the next one blocks inside the driver.
TEST(Progress, GoesOnWhileTheLaunchQueueIsFull) {
  constexpr int kLaunches = 3000;
  const HeapArray<unsigned char> buffer(kBytes);
  const HeapArray<Words> heap(1);
  Words *words = heap.data();
  const Stream stream;
  MPI_Barrier(MPI_COMM_WORLD);
  if (my_pe() == 0) {
    await_done<<<1, 1, 0, stream>>>(words);
    for (int i = 0; i < kLaunches; ++i)
      count_launch<<<1, 1, 0, stream>>>(words);
  }
  if (my_pe() == 1) {
    usleep(300000);
    put_get_and_count(buffer.data(), words);
    rocshmem_int_p(&words->done, 1, 0);
  }
  finish_everywhere();
  EXPECT_EQ(heap.read()[0].resident, my_pe() == 0 ? kLaunches : 0);
}

} // namespace test::progress
