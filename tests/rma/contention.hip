// Atomics and locks while all PEs, and kernels and hosts, fight over the same words of PE 0.
#include "forms.hpp"

namespace test::contention {

constexpr int kBlocks = 2;
constexpr int kThreads = 96;
constexpr int kHostTurns = 20;

struct Words {
  unsigned tickets;
  int retried;
  uint64_t sum, toggled;
  long baton, batons_taken;
};

__global__ void contend(Words *words, int *ticket_holders) {
  const unsigned ticket = rocshmem_uint_atomic_fetch_inc(&words->tickets, 0);
  if (ticket < static_cast<unsigned>(kBlocks * kThreads * rocshmem_n_pes()))
    rocshmem_int_atomic_inc(&ticket_holders[ticket], 0);
  rocshmem_uint64_atomic_add(&words->sum, UINT32_MAX, 0);
  rocshmem_uint64_atomic_xor(&words->toggled, uint64_t{ticket + 1} * (ticket + 1), 0);
  const long taken = rocshmem_long_atomic_swap(&words->baton, ticket + 1, 0);
  rocshmem_long_atomic_add(&words->batons_taken, taken, 0);
  if (threadIdx.x % 8 == 0)
    for (int guess = 0, found;
         (found = rocshmem_int_atomic_compare_swap(&words->retried, guess, guess + 1, 0)) != guess;)
      guess = found;
  rocshmem_quiet();
}

TEST(Contention, NoAtomicOfAnyPeIsLost) {
  const long callers = long{kBlocks} * kThreads * n_pes();
  const HeapArray<Words> words(1);
  const HeapArray<int> ticket_holders(callers);
  contend<<<kBlocks, kThreads>>>(words.data(), ticket_holders.data());
  finish_everywhere();
  if (my_pe() != 0)
    return;
  uint64_t toggled = 0;
  for (long i = 1; i <= callers; ++i)
    toggled ^= i * i;
  const Words got = words.read()[0];
  EXPECT_EQ(ticket_holders.read(), std::vector<int>(callers, 1));
  EXPECT_EQ(got.retried, callers / 8);
  EXPECT_EQ(got.sum, uint64_t{UINT32_MAX} * callers);
  EXPECT_EQ(got.toggled, toggled);
  EXPECT_EQ(got.baton + got.batons_taken, callers * (callers + 1) / 2);
}

struct Race {
  long counter, counted_by_kernels;
  int started, stop;
};

__global__ void count_until_stopped(Race *race) {
  long count = 0;
  rocshmem_int_atomic_inc(&race->started, rocshmem_my_pe());
  do {
    rocshmem_long_atomic_fetch_inc(&race->counter, 0);
    ++count;
  } while (rocshmem_int_test(&race->stop, ROCSHMEM_CMP_EQ, 1) == 0);
  rocshmem_long_atomic_add(&race->counted_by_kernels, count, 0);
  rocshmem_quiet();
}

TEST(Contention, HostAtomicsExcludeThoseOfARunningKernel) {
  const HeapArray<Race> race(1);
  count_until_stopped<<<1, 8>>>(race.data());
  rocshmem_int_wait_until(&race.data()->started, ROCSHMEM_CMP_GT, 0);
  for (int i = 0; i < kHostTurns; ++i)
    rocshmem_long_atomic_inc(&race.data()->counter, 0);
  rocshmem_barrier_all();
  rocshmem_int_p(&race.data()->stop, 1, my_pe());
  finish_everywhere();
  const Race got = race.read()[0];
  EXPECT_EQ(got.counter - got.counted_by_kernels, my_pe() == 0 ? kHostTurns * n_pes() : 0);
}

struct Guarded {
  long lock, count;
};

// The count is on the last PE and is not atomic. Releasing the lock must complete the put.
__host__ __device__ void count_under_lock(Guarded *guarded, int turns) {
  const int owner = rocshmem_n_pes() - 1;
  for (int turn = 0; turn < turns; ++turn) {
    if (turn % 2 == 0 || rocshmem_test_lock(&guarded->lock) != 0)
      rocshmem_set_lock(&guarded->lock);
    rocshmem_long_p(&guarded->count, rocshmem_long_g(&guarded->count, owner) + 1, owner);
    rocshmem_clear_lock(&guarded->lock);
  }
}

__global__ void count_under_lock_in_kernel(Guarded *guarded, int turns) {
  if (threadIdx.x % warpSize == 0)
    count_under_lock(guarded, turns);
}

TEST(Locks, ExcludeWavesAndHostsOfEveryPe) {
  const int turns = stress_rounds() / 10;
  const HeapArray<Guarded> guarded(1);
  count_under_lock_in_kernel<<<kBlocks, 2 * wave_size()>>>(guarded.data(), turns);
  count_under_lock(guarded.data(), 4);
  finish_everywhere();
  EXPECT_EQ(rocshmem_long_g(&guarded.data()->count, n_pes() - 1),
            (kBlocks * 2 * turns + 4) * n_pes());
}

__global__ void try_lock(long *lock, int *status) { *status = rocshmem_test_lock(lock); }

TEST(Locks, ATestFailsOnlyWhileThatLockIsHeld) {
  const HeapArray<long> locks(2);
  const DeviceArray<int> status(1);
  for (int holder = 0; holder < n_pes(); ++holder) {
    if (my_pe() == holder) {
      try_lock<<<1, 1>>>(locks.data(), status.data());
      EXPECT_EQ(status.read()[0], 0);
    }
    rocshmem_barrier_all();
    try_lock<<<1, 1>>>(locks.data(), status.data());
    EXPECT_NE(status.read()[0], 0);
    EXPECT_NE(rocshmem_test_lock(locks.data()), 0);
    if (previous_pe() == holder) {
      EXPECT_EQ(rocshmem_test_lock(locks.data() + 1), 0);
      rocshmem_clear_lock(locks.data() + 1);
    }
    rocshmem_barrier_all();
    if (my_pe() == holder)
      rocshmem_clear_lock(locks.data());
    rocshmem_barrier_all();
  }
}

// These end the job, so test_fatal.py runs them.

__global__ void take_lock(long *lock) { rocshmem_set_lock(lock); }

template <class Take> void clear_twice_and(Take take) {
  const HeapArray<long> lock(1);
  rocshmem_set_lock(lock.data());
  rocshmem_clear_lock(lock.data());
  rocshmem_clear_lock(lock.data());
  take(lock.data());
  finish_everywhere();
  ADD_FAILURE() << "the job goes on";
}

TEST(DISABLED_SpoiltLock, SetOnTheHost) {
  clear_twice_and([](long *lock) { rocshmem_set_lock(lock); });
}

TEST(DISABLED_SpoiltLock, TestOnTheHost) {
  clear_twice_and([](long *lock) { EXPECT_NE(rocshmem_test_lock(lock), 0); });
}

TEST(DISABLED_SpoiltLock, SetInAKernel) {
  clear_twice_and([](long *lock) { take_lock<<<1, 1>>>(lock); });
}

TEST(DISABLED_SpoiltLock, TestInAKernel) {
  const DeviceArray<int> status(1);
  clear_twice_and([&](long *lock) { try_lock<<<1, 1>>>(lock, status.data()); });
}

__global__ void count_in_every_lane(Guarded *guarded) { count_under_lock(guarded, 1); }

// This one ends the job only where lanes run in lockstep.
TEST(Locks, DISABLED_InEveryLane) {
  const HeapArray<Guarded> guarded(1);
  count_in_every_lane<<<1, 4>>>(guarded.data());
  finish_everywhere();
  EXPECT_EQ(rocshmem_long_g(&guarded.data()->count, n_pes() - 1), 4 * n_pes());
}

} // namespace test::contention
