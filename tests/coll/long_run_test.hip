// More calls on one team than a 16-bit counter holds.
#include "team.hpp"

namespace coll {

constexpr int kLongRun = 70000;
constexpr size_t kMostWords = 3;

__device__ size_t words_between(int round, int from, int to) {
  return (round + from + 2 * to) % (kMostWords + 1);
}

__device__ int payload(int round, int from, int to) { return round * 4096 + from * 64 + to; }

// Thread j looks after the exchange with PE j.
__global__ void exchange_rounds(int *dest, int *source, size_t *spans, int *misses) {
  const int me = rocshmem_my_pe();
  const int peer = static_cast<int>(threadIdx.x);
  size_t *starts = spans;
  size_t *sent = spans + blockDim.x;
  size_t *received = spans + 2 * blockDim.x;
  starts[peer] = peer * kMostWords;
  for (int round = 1; round <= kLongRun; ++round) {
    sent[peer] = words_between(round, me, peer);
    received[peer] = words_between(round, peer, me);
    for (size_t i = 0; i < kMostWords; ++i) {
      source[starts[peer] + i] = payload(round, me, peer);
      dest[starts[peer] + i] = 0;
    }
    __syncthreads();
    rocshmem_int_alltoallv_wg(ROCSHMEM_TEAM_WORLD, dest, received, starts, source, sent, starts);
    for (size_t i = 0; i < kMostWords; ++i)
      misses[peer] += dest[starts[peer] + i] != (i < received[peer] ? payload(round, peer, me) : 0);
  }
}

__global__ void barrier_rounds(int *words, int *misses) {
  const int peer = static_cast<int>(threadIdx.x);
  for (int round = 1; round <= kLongRun; ++round) {
    int *row = words + round % 2 * blockDim.x;
    rocshmem_int_p(&row[rocshmem_my_pe()], round, peer);
    __syncthreads();
    rocshmem_barrier_all_wg();
    misses[peer] += row[peer] != round;
  }
}

TEST(LongRun, AlltoallvsAndThenBarriers) {
  const int pes = test::n_pes();
  const test::HeapArray<int> dest(pes * kMostWords);
  const test::HeapArray<int> source(pes * kMostWords);
  const test::HeapArray<int> words(2 * pes);
  const test::DeviceArray<size_t> spans(3 * pes);
  const test::DeviceArray<int> misses(pes);
  exchange_rounds<<<1, pes>>>(dest.data(), source.data(), spans.data(), misses.data());
  EXPECT_EQ(misses.read(), std::vector<int>(pes));
  barrier_rounds<<<1, pes>>>(words.data(), misses.data());
  EXPECT_EQ(misses.read(), std::vector<int>(pes));
  test::finish_everywhere();
}

} // namespace coll
