// A GPU's streams share a few hardware queues, and its copies two engines. Each runs in order, so
// the library's own work must not land behind a kernel that waits for it.
#include <mpi.h>

#include <deque>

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

struct Piece {
  size_t offset, bytes;
};

// Pieces of `shortest` bytes or more at every alignment, with gaps. Some are whole words.
std::vector<Piece> scattered_pieces(size_t shortest) {
  std::mt19937 random(shortest);
  std::vector<Piece> pieces;
  size_t offset = 0;
  for (size_t i = 0; i < 400; ++i) {
    const size_t word = size_t{1} << random() % 4;
    // The long ones together are more than RO lists for the device at once.
    const size_t words = i >= 380 ? 7000 / word : random() % 2 == 0 ? 1 : 1 + random() % 20;
    offset = (offset + 1 + random() % 8 + word - 1) / word * word;
    pieces.push_back({offset, std::max(shortest, words * word)});
    offset += pieces.back().bytes;
  }
  return pieces;
}

__global__ void put_pieces(unsigned char *dest, const unsigned char *source, const Piece *pieces,
                           size_t count, bool blocks) {
  for (size_t i = threadIdx.x; i < count; i += blockDim.x)
    if (blocks)
      rocshmem_putmem(dest + pieces[i].offset, source + pieces[i].offset, pieces[i].bytes, 0);
    else
      rocshmem_putmem_nbi(dest + pieces[i].offset, source + pieces[i].offset, pieces[i].bytes, 0);
  rocshmem_quiet();
}

// PE 1 writes pieces to PE 0 again and again, while `held` of PE 0's streams wait for the end. A
// write that came late would undo a newer one.
void expect_pieces_to_land(size_t held, size_t shortest) {
  const std::vector<Piece> pieces = scattered_pieces(shortest);
  const size_t bytes = pieces.back().offset + pieces.back().bytes + 8;
  const DeviceArray<Piece> list(pieces);
  const HeapArray<unsigned char> inbox(bytes);
  HeapArray<unsigned char> source(bytes);
  const HeapArray<long> flag(1);
  const std::deque<Stream> streams(my_pe() == 0 ? held : 0);
  for (const Stream &stream : streams)
    for (int i = 0; i < 2; ++i)
      await_value<<<1, 1, 0, stream>>>(flag.data(), 2);
  MPI_Barrier(MPI_COMM_WORLD);

  Bytes wanted(bytes);
  for (int round = 0; round < 3; ++round) {
    const Bytes sent = random_bytes(bytes, round);
    for (const Piece piece : pieces)
      std::copy_n(&sent[piece.offset], piece.bytes, &wanted[piece.offset]);
    if (my_pe() != 1)
      continue;
    source.write(sent);
    put_pieces<<<1, 64>>>(inbox.data(), source.data(), list.data(), pieces.size(), round == 1);
    EXPECT_HIP(hipDeviceSynchronize());
    Bytes fetched(bytes);
    rocshmem_getmem(fetched.data(), inbox.data(), bytes, 0);
    EXPECT_TRUE(same_bytes(fetched, wanted)) << "in round " << round;
  }
  wanted = random_bytes(bytes, 3);
  if (my_pe() == 1) {
    rocshmem_putmem(inbox.data(), wanted.data(), bytes, 0);
    rocshmem_long_p(flag.data(), 1, 0);
    rocshmem_fence();
    rocshmem_long_atomic_inc(flag.data(), 0);
  }
  finish_everywhere();
  EXPECT_TRUE(same_bytes(inbox.read(), my_pe() == 0 ? wanted : Bytes(bytes)));
}

TEST(SharedQueues, SmallPutsLandWhileAllAreFree) { expect_pieces_to_land(0, 1); }

// On NVIDIA, RO's write of one or two bytes does need a queue for kernels.
TEST(SharedQueues, SmallPutsLandWhileAllAreHeld) { expect_pieces_to_land(12, 3); }

} // namespace test::shared_queues
