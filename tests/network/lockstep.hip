// Every lane of a wave makes its own blocking call. The answers come at different times, and on AMD
// a lane that has one cannot go on until all have.
#include "support/job.hpp"

namespace test::lockstep {

using namespace rocshmem;

constexpr int kThreads = 128, kRounds = 12, kWords = 8;

__device__ int peer_of(int round) {
  return (static_cast<int>(threadIdx.x) / 3 + round) % rocshmem_n_pes();
}

__global__ void fetch_in_every_lane(const long *words, long *counters, unsigned *wrong) {
  const int thread = static_cast<int>(threadIdx.x);
  const long *own = words + thread * kWords;
  for (int round = 0; round < kRounds; ++round) {
    const int pe = peer_of(round);
    long fetched[kWords];
    rocshmem_long_get(fetched, own, kWords, pe);
    const long count =
        rocshmem_long_atomic_fetch_inc(counters + rocshmem_my_pe() * kThreads + thread, pe);
    if (rocshmem_long_g(own + 1, pe) != pe + 10L * (thread * kWords + 1) ||
        fetched[kWords - 1] != pe + 10L * (thread * kWords + kWords - 1) ||
        count != round / rocshmem_n_pes())
      atomicAdd(wrong, 1U);
  }
}

TEST(Lockstep, EveryLaneFetchesFromItsOwnPeer) {
  std::vector<long> values(kThreads * kWords);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = my_pe() + 10 * static_cast<long>(i);
  const HeapArray<long> words(values);
  const HeapArray<long> counters(size_t{kThreads} * n_pes());
  const DeviceArray<unsigned> wrong(1);
  fetch_in_every_lane<<<1, kThreads>>>(words.data(), counters.data(), wrong.data());
  finish_everywhere();
  EXPECT_EQ(wrong.read()[0], 0U);
}

} // namespace test::lockstep
