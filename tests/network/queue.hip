// Many waves on the one queue that the default context has.
#include <functional>
#include <numeric>

#include "support/job.hpp"

namespace test::queue {

using namespace rocshmem;

constexpr unsigned kWorkgroups = 4;
constexpr unsigned kWavesPerWorkgroup = 3;
constexpr unsigned kRounds = 30;
constexpr unsigned kSlotWords = 1024;

// Each wave has a slot for each round. Lengths differ, so that later gets can finish earlier.
__global__ void get_quiet_and_read(unsigned *slots, const unsigned *source, unsigned *unfilled) {
  const unsigned lane = threadIdx.x % warpSize;
  const unsigned wave = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize;
  for (unsigned round = 0; round < kRounds; ++round) {
    unsigned *slot = slots + (wave * kRounds + round) * kSlotWords;
    const int pe = static_cast<int>(rocshmem_my_pe() + wave + round / 3) % rocshmem_n_pes();
    const unsigned words = kSlotWords >> (wave + round) % 5;
    const unsigned share = words / warpSize;
    unsigned first = lane * share;
    unsigned end = first + share;
    if (round % 3 == 0) {
      rocshmem_uint_get_nbi_wave(slot, source, words, pe);
    } else if (round % 3 == 1) {
      rocshmem_uint_get_nbi(slot + first, source + first, share, pe);
    } else if (lane == wave) {
      first = 0;
      end = words;
      rocshmem_uint_get_nbi(slot, source, words, pe);
    } else {
      continue;
    }
    rocshmem_quiet();
    for (unsigned i = end; i-- > first;)
      if (slot[i] != pe * kSlotWords + i + 1)
        atomicAdd(unfilled, 1U);
  }
}

template <Memory kWhere> void expect_every_slot_filled() {
  std::vector<unsigned> words(kSlotWords);
  std::iota(words.begin(), words.end(), my_pe() * kSlotWords + 1);
  const HeapArray<unsigned> source(words);
  const Array<unsigned, kWhere> slots(kWorkgroups * kWavesPerWorkgroup * kRounds * kSlotWords);
  const DeviceArray<unsigned> unfilled(1);
  get_quiet_and_read<<<kWorkgroups, kWavesPerWorkgroup * wave_size()>>>(slots.data(), source.data(),
                                                                        unfilled.data());
  finish_everywhere();
  EXPECT_EQ(unfilled.read()[0], 0U);
}

TEST(SharedQueue, AWavesQuietCompletesItsOwnGet) {
  expect_every_slot_filled<Memory::kHeap>();
  expect_every_slot_filled<Memory::kDevice>();
}

__global__ void get_then_overwrite(unsigned *copy, unsigned *words, const unsigned *zeros,
                                   size_t count, int pe) {
  rocshmem_uint_get_nbi(copy, words, count, pe);
  rocshmem_fence();
  rocshmem_uint_put(words + count - 1, zeros, 1, pe);
  rocshmem_quiet();
}

TEST(SharedQueue, APutDoesNotOvertakeAnEarlierGet) {
  const std::vector<unsigned> ones(size_t{1} << 18, 1);
  const HeapArray<unsigned> words(ones);
  const HeapArray<unsigned> copy(ones.size());
  const DeviceArray<unsigned> zero(1);
  get_then_overwrite<<<1, 1>>>(copy.data(), words.data(), zero.data(), ones.size(), next_pe());
  finish_everywhere();
  EXPECT_EQ(copy.read().back(), 1U);
  EXPECT_EQ(words.read().back(), 0U);
}

// Even lanes' data passes through the queue, and odd lanes' does not.
__global__ void get_short_and_long(unsigned *slots, const unsigned *source, int pe) {
  rocshmem_uint_get(slots + threadIdx.x * kSlotWords, source, threadIdx.x % 2 == 0 ? 2 : kSlotWords,
                    pe);
}

TEST(SharedQueue, LanesOfAWaveMayTakeDifferentWays) {
  const HeapArray<unsigned> source(std::vector<unsigned>(kSlotWords, my_pe() + 1));
  const HeapArray<unsigned> slots(wave_size() * kSlotWords);
  get_short_and_long<<<1, wave_size()>>>(slots.data(), source.data(), next_pe());
  finish_everywhere();
  const std::vector<unsigned> got = slots.read();
  EXPECT_EQ(std::count(got.begin(), got.end(), next_pe() + 1), wave_size() / 2 * (2 + kSlotWords));
}

__global__ void get_slowly(unsigned *total, const unsigned *source, int pe) {
  for (unsigned round = 0; round < kRounds; ++round)
    *total += rocshmem_uint_g(source, pe);
}

__global__ void add_one(unsigned *total) { ++*total; }

// Each of these calls waits for the kernel, which needs the proxies to go on copying meanwhile.
TEST(SharedQueue, AProgramMayWaitForItsKernelInAnyCall) {
  const HeapArray<unsigned> source(std::vector<unsigned>{1});
  const DeviceArray<unsigned> total(1);
  unsigned seen = 0;
  const std::function<hipError_t()> waits[] = {
      [&]() { return hipMemcpy(&seen, total.data(), sizeof seen, hipMemcpyDeviceToHost); },
      [&]() { return hipMemcpyAsync(&seen, total.data(), sizeof seen, hipMemcpyDefault, nullptr); },
      [&]() { return add_one<<<1, 1>>>(total.data()), hipGetLastError(); },
      [&]() { return hipSuccess; }};
  for (const auto &wait : waits) {
    const DeviceArray<char> freed_afterwards(1);
    rocshmem_barrier_all();
    get_slowly<<<1, 1>>>(total.data(), source.data(), next_pe());
    EXPECT_HIP(wait());
  }
  finish_everywhere();
  EXPECT_EQ(total.read()[0], std::size(waits) * kRounds + 1);
}

constexpr unsigned kThreads = 160;
constexpr unsigned kPutsPerThread = 12;

// A lost put leaves a zero. One that is repeated late undoes the last put to its word, and a
// repeated addition shows in the count.
__global__ void flood(unsigned *words, unsigned *last, uint64_t *count, int pe) {
  const unsigned thread = blockIdx.x * kThreads + threadIdx.x;
  for (unsigned turn = 1; turn <= kPutsPerThread; ++turn) {
    const unsigned index = thread * kPutsPerThread + turn - 1;
    rocshmem_uint_p(&words[index], index + 1, pe);
    rocshmem_uint_p(&last[thread], turn, pe);
    if (turn % 4 == 0)
      rocshmem_signal_add(count, 1, pe);
    if (turn == kPutsPerThread - 1)
      rocshmem_fence();
  }
  rocshmem_quiet();
}

TEST(FullQueue, EachPutArrivesOnce) {
  constexpr unsigned kSenders = kWorkgroups * kThreads;
  const HeapArray<unsigned> words(kSenders * kPutsPerThread);
  const HeapArray<unsigned> last(kSenders);
  const HeapArray<uint64_t> count(1);
  flood<<<kWorkgroups, kThreads>>>(words.data(), last.data(), count.data(), next_pe());
  finish_everywhere();
  std::vector<unsigned> wanted(words.size());
  std::iota(wanted.begin(), wanted.end(), 1);
  EXPECT_EQ(words.read(), wanted);
  EXPECT_EQ(last.read(), std::vector<unsigned>(kSenders, kPutsPerThread));
  EXPECT_EQ(count.read()[0], kSenders * kPutsPerThread / 4);
}

constexpr int kLongestRun = 600;

// Overwrites runs of words, which are both shorter and longer than RO's batches.
__global__ void put_fence_and_overwrite(int *words, int pe) {
  const int values[] = {1, 2};
  for (int run = 1, first = 0; run <= kLongestRun; first += run, run = 2 * run + 1) {
    for (const int &value : values) {
      for (int i = 0; i < run; ++i)
        rocshmem_int_put_nbi(&words[first + (value == 1 ? i : run - 1 - i)], &value, 1, pe);
      rocshmem_fence();
    }
  }
  rocshmem_quiet();
}

TEST(Queue, AFenceOrdersSmallPutsThatDoNotBlock) {
  std::vector<int> wanted;
  for (int run = 1; run <= kLongestRun; run = 2 * run + 1)
    wanted.insert(wanted.end(), run, 2);
  const HeapArray<int> words(wanted.size());
  put_fence_and_overwrite<<<1, 1>>>(words.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(words.read(), wanted);
}

} // namespace test::queue
