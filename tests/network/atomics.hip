// Where some peers are mapped and some are not, atomics and stores take different paths to a word.
#include "support/job.hpp"

namespace test::atomics {

using namespace rocshmem;

constexpr int kHostTurns = 150;

struct Counters {
  unsigned low, high; // One 8-byte word, as a NIC sees it.
  uint64_t wide;
  uint64_t turns;
  int started, stop;
};

__host__ __device__ void count(Counters *counters, uint64_t turn) {
  rocshmem_uint_atomic_add(&counters->low, 1, 0);
  rocshmem_uint_atomic_fetch_inc(&counters->high, 0);
  if (turn % 2 == 0)
    rocshmem_signal_add(&counters->wide, UINT32_MAX, 0);
  else
    rocshmem_uint64_atomic_fetch_add(&counters->wide, UINT32_MAX, 0);
}

__global__ void count_until_stopped(Counters *counters) {
  uint64_t turns = 0;
  rocshmem_int_atomic_inc(&counters->started, rocshmem_my_pe());
  do
    count(counters, turns++);
  while (rocshmem_int_test(&counters->stop, ROCSHMEM_CMP_EQ, 1) == 0);
  rocshmem_uint64_atomic_add(&counters->turns, turns, 0);
  rocshmem_quiet();
}

TEST(Atomics, OfEveryPesHostAndKernelExcludeEachOther) {
  const HeapArray<Counters> counters(1);
  count_until_stopped<<<2, 2>>>(counters.data());
  rocshmem_int_wait_until(&counters.data()->started, ROCSHMEM_CMP_EQ, 4);
  rocshmem_barrier_all();
  for (int turn = 0; turn < kHostTurns; ++turn)
    count(counters.data(), turn);
  rocshmem_barrier_all();
  rocshmem_int_p(&counters.data()->stop, 1, my_pe());
  finish_everywhere();
  if (my_pe() != 0)
    return;
  const Counters got = counters.read()[0];
  const uint64_t turns = got.turns + uint64_t{kHostTurns} * n_pes();
  EXPECT_EQ(got.low, turns);
  EXPECT_EQ(got.high, turns);
  EXPECT_EQ(got.wide, turns * UINT32_MAX);
}

struct Neighbours {
  unsigned halves[2]; // of one 8-byte word
  int undone, finished;
};

__host__ __device__ void use_every_atomic(Neighbours *word, int half) {
  unsigned *own = &word->halves[half];
  for (unsigned turn = 0; turn < 15; ++turn) {
    rocshmem_uint_atomic_set(own, turn, 0);
    rocshmem_uint_atomic_add(own, UINT32_MAX, 0);
    rocshmem_uint_atomic_fetch_xor(own, UINT32_MAX, 0);
    rocshmem_uint_atomic_or(own, 0x100, 0);
    rocshmem_uint_atomic_and(own, 0xff, 0);
    rocshmem_uint_atomic_compare_swap(own, rocshmem_uint_atomic_swap(own, 1000, 0), 7, 0);
  }
  rocshmem_quiet();
  rocshmem_int_atomic_inc(&word->finished, 0);
  rocshmem_quiet();
}

__global__ void use_every_atomic_in_kernel(Neighbours *word, int half) {
  use_every_atomic(word, half);
}

// The stores are far enough apart for a loop of compare-swaps to get through between two.
__global__ void store_until_finished(Neighbours *word, int half, int finished) {
  volatile unsigned *own = &word->halves[half];
  for (unsigned value = 0; rocshmem_int_test(&word->finished, ROCSHMEM_CMP_EQ, finished) == 0;) {
    word->undone += *own != value ? 1 : 0;
    *own = ++value;
    for (int look = 0; look < 2000 && *own == value; ++look) {
    }
  }
}

TEST(Atomics, Of32BitsUndoNoStoreToTheNeighbouringWord) {
  for (const int half : {0, 1}) {
    const HeapArray<Neighbours> word(1);
    if (my_pe() == 0)
      store_until_finished<<<1, 1>>>(word.data(), 1 - half, 2);
    rocshmem_barrier_all();
    if (my_pe() == 1) {
      use_every_atomic(word.data(), half);
      use_every_atomic_in_kernel<<<1, 1>>>(word.data(), half);
    }
    finish_everywhere();
    EXPECT_EQ(word.read()[0].undone, 0);
  }
}

struct Shared {
  unsigned count, own_turns;
  int finished;
};

__global__ void count_by_itself(Shared *shared) {
  while (rocshmem_int_test(&shared->finished, ROCSHMEM_CMP_EQ, 1) == 0)
    for (int turn = 0; turn < 1000; ++turn, ++shared->own_turns)
      atomicAdd(&shared->count, 1U);
}

__global__ void count_remotely(Shared *shared, unsigned turns) {
  for (unsigned turn = 0; turn < turns; ++turn)
    rocshmem_uint_atomic_inc(&shared->count, 0);
  rocshmem_fence();
  rocshmem_int_atomic_set(&shared->finished, 1, 0);
  rocshmem_quiet();
}

// A NIC or a copy engine cannot promise this.
TEST(DirectProxy, LosesNoneOfTheProgramsOwnAtomics) {
  if (!TEST_HEAP_IS_ON_HOST || !test_on_ro() || getenv("ROCSHMEM_RO_DIRECT") != nullptr)
    GTEST_SKIP() << "no proxy addresses the heap";
  constexpr unsigned kTurns = 200000;
  const HeapArray<Shared> shared(1);
  if (my_pe() == 0)
    count_by_itself<<<1, 1>>>(shared.data());
  if (my_pe() == 1)
    count_remotely<<<1, 1>>>(shared.data(), kTurns);
  finish_everywhere();
  const Shared got = shared.read()[0];
  EXPECT_EQ(got.count - got.own_turns, my_pe() == 0 ? kTurns : 0);
}

constexpr int kFences = 50;

// A store to a mapped peer lands at once. If the addition were still on its way, it would add to
// the stored value.
__host__ __device__ void add_fence_and_store(int *words, int pe) {
  for (int i = 0; i < kFences; ++i) {
    rocshmem_int_atomic_add(&words[i], 1000, pe);
    rocshmem_fence();
    rocshmem_int_p(&words[i], 7, pe);
  }
  rocshmem_quiet();
}

__global__ void add_fence_and_store_in_kernel(int *words) {
  add_fence_and_store(words, static_cast<int>(blockIdx.x));
}

TEST(Atomics, StayAheadOfAStoreThatFollowsAFence) {
  const HeapArray<int> words(2 * kFences * n_pes());
  int *mine = words.data() + 2 * kFences * my_pe();
  add_fence_and_store_in_kernel<<<n_pes(), 1>>>(mine);
  for (int pe = 0; pe < n_pes(); ++pe)
    add_fence_and_store(mine + kFences, pe);
  finish_everywhere();
  EXPECT_EQ(words.read(), std::vector<int>(words.size(), 7));
}

} // namespace test::atomics
