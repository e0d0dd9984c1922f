// What is particular to GDA's send queues. The rma and coll tests cover the calls themselves.
#include <dlfcn.h>

#include <numeric>

#include "support/job.hpp"

using namespace rocshmem;
using namespace test;

namespace {

__device__ unsigned thread_in_grid() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> std::vector<T> counting(size_t count, T first) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// The WQEs that `work` posts. The software NIC must have seen as many.
template <class Work> uint64_t wqes_of(Work work) {
  const auto *by_nic = static_cast<const uint64_t *>(dlsym(RTLD_DEFAULT, "softnic_wqes"));
  const auto count = [&] {
    EXPECT_HIP(hipDeviceSynchronize());
    rocshmem_quiet();
    const uint64_t posted = rocshmem_internal_traffic().commands;
    return std::pair(posted,
                     by_nic != nullptr ? __atomic_load_n(by_nic, __ATOMIC_RELAXED) : posted);
  };
  const auto before = count();
  work();
  const auto after = count();
  EXPECT_EQ(after.first - before.first, after.second - before.second);
  return after.first - before.first;
}

__global__ void read_wqebbs_reserved(int pe, int64_t *wqebbs) {
  const auto *world = static_cast<rsm_device_world *>(ROCSHMEM_CTX_DEFAULT.ctx_opaque);
  *wqebbs = static_cast<int64_t>(rocshmem_detail::gda::state_of(world)->qps[pe].reserved);
}

int64_t wqebbs_reserved(int pe) {
  DeviceArray<int64_t> wqebbs(1);
  read_wqebbs_reserved<<<1, 1>>>(pe, wqebbs.data());
  return wqebbs.read()[0];
}

// A put is followed by an atomic that counts it. Some of those take two WQEBBs, which now and then
// straddle the ring's end.
__global__ void flood(uint64_t *slots, uint64_t *counts, int rounds, int pe) {
  const unsigned thread = thread_in_grid();
  for (int round = 0; round < rounds; ++round) {
    const unsigned slot = round * gridDim.x * blockDim.x + thread;
    rocshmem_uint64_p(slots + slot, slot + 1, pe);
    if (thread % 3 == 0)
      rocshmem_uint64_atomic_or(counts + slot, 1, pe);
    else
      rocshmem_uint64_atomic_add(counts + slot, 1, pe);
  }
  rocshmem_quiet();
}

// It comes first, because the counts start just short of 2^16, 2^32 and 2^64 alike.
TEST(Queues, CountsWrapWhileTheQueueIsFull) {
  constexpr int kWorkgroups = 4, kThreads = 200, kRounds = 40;
  constexpr size_t kSlots = kWorkgroups * kThreads * kRounds;
  HeapArray<uint64_t> slots(kSlots), counts(kSlots);
  EXPECT_LT(wqebbs_reserved(next_pe()), 0);
  EXPECT_GE(wqes_of([&] {
              flood<<<kWorkgroups, kThreads>>>(slots.data(), counts.data(), kRounds, next_pe());
            }),
            2 * kSlots);
  EXPECT_GT(wqebbs_reserved(next_pe()), 1024);
  finish_everywhere();
  EXPECT_EQ(slots.read(), counting<uint64_t>(kSlots, 1));
  EXPECT_EQ(counts.read(), std::vector<uint64_t>(kSlots, 1));
}

__global__ void move_bytes(void *dest, const void *source, size_t bytes, int pe, bool puts,
                           Scope scope) {
  if (scope == Scope::kWorkgroup)
    puts ? rocshmem_putmem_wg(dest, source, bytes, pe)
         : rocshmem_getmem_wg(dest, source, bytes, pe);
  else if (takes_part(scope))
    puts ? rocshmem_putmem(dest, source, bytes, pe) : rocshmem_getmem(dest, source, bytes, pe);
}

TEST(Queues, ATransferIsSplitAtTheLargestMessage) {
  const char *limit = getenv("SOFTNIC_MAX_MESSAGE");
  const size_t largest = limit != nullptr ? std::stoul(limit) : size_t{1} << 30;
  constexpr size_t kBytes =
      (1 << 20) + 4101; // more than the host's bounce buffer and the send queue
  const Bytes data = random_bytes(kBytes, my_pe());
  for (const Scope scope : {Scope::kThread, Scope::kWorkgroup, Scope::kWave}) {
    const bool by_host = scope == Scope::kWave;
    const auto move = [&](void *dest, const void *source, bool puts) {
      if (!by_host)
        move_bytes<<<1, 100>>>(dest, source, kBytes, next_pe(), puts, scope);
      else if (puts)
        rocshmem_putmem(dest, source, kBytes, next_pe());
      else
        rocshmem_getmem(dest, source, kBytes, next_pe());
    };
    HeapArray<unsigned char> source(data), there(kBytes), back(kBytes), again(kBytes);
    const size_t pieces = (kBytes + largest - 1) / largest;
    EXPECT_EQ(wqes_of([&] { move(there.data(), source.data(), true); }), pieces);
    EXPECT_EQ(wqes_of([&] { move(back.data(), there.data(), false); }), pieces);
    EXPECT_TRUE(same_bytes(back.read(), data));

    DeviceArray<unsigned char> off_heap(kBytes);
    if (scope != Scope::kThread) {
      move(off_heap.data(), there.data(), false);
      move(again.data(), off_heap.data(), true);
    }
    finish_everywhere();
    EXPECT_TRUE(same_bytes((scope != Scope::kThread ? again : there).read(),
                           random_bytes(kBytes, previous_pe())));
  }
}

// Each thread gets onto its stack and puts from there, and neighbours aim at different PEs.
__global__ void echo_through_stack(uint64_t *table, uint64_t *echoes, int me, int pes) {
  constexpr int kWords = 5; // too long to go inline
  if (threadIdx.x % 32 >= 3)
    return;
  const unsigned thread = thread_in_grid();
  const int pe = static_cast<int>(thread % pes);
  uint64_t held[kWords];
  rocshmem_uint64_get(held, table + thread, kWords, pe);
  rocshmem_uint64_put(echoes + (me * gridDim.x * blockDim.x + thread) * kWords, held, kWords, pe);
}

TEST(Queues, MoreWavesStageThanThereArePages) {
  constexpr size_t kThreads = 256, kWorkgroups = RSM_GDA_PAGES / 2, kAll = kThreads * kWorkgroups;
  const std::vector<uint64_t> own = counting<uint64_t>(kAll + 5, my_pe() * kAll + 1);
  HeapArray<uint64_t> table(own), echoes(n_pes() * kAll * 5);
  echo_through_stack<<<kWorkgroups, kThreads>>>(table.data(), echoes.data(), my_pe(), n_pes());
  finish_everywhere();
  std::vector<uint64_t> wanted(echoes.size());
  for (size_t echo = 0; echo < wanted.size() / 5; ++echo)
    if (const size_t thread = echo % kAll;
        thread % 32 < 3 && static_cast<int>(thread % n_pes()) == my_pe())
      std::copy_n(&own[thread], 5, &wanted[echo * 5]);
  EXPECT_EQ(echoes.read(), wanted);
}

// Nothing here waits, so only the fence bit keeps the order.
__global__ void overwrite_unawaited(uint64_t *read, uint64_t *added, uint64_t *copies, int pe) {
  const unsigned word = thread_in_grid();
  rocshmem_uint64_get_nbi(copies + word, read + word, 1, pe);
  rocshmem_uint64_p(read + word, 0, pe);
  rocshmem_uint64_atomic_add(added + word, 1, pe);
  rocshmem_uint64_p(added + word, word, pe);
}

TEST(Queues, AWriteFollowsEarlierReadsAndAtomics) {
  constexpr size_t kWords = 128;
  HeapArray<uint64_t> read(counting<uint64_t>(kWords, 1)), added(kWords), copies(kWords);
  overwrite_unawaited<<<kWords / 4, 4>>>(read.data(), added.data(), copies.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(copies.read(), counting<uint64_t>(kWords, 1));
  EXPECT_EQ(added.read(), counting<uint64_t>(kWords, 0));
}

__global__ void get_unawaited(uint64_t *dest, const uint64_t *source, int pe) {
  rocshmem_uint64_get_nbi(dest + threadIdx.x * 64, source + threadIdx.x * 64, 64, pe);
}

TEST(Queues, TheHostsQuietCompletesWhatAKernelLeft) {
  constexpr size_t kWords = 64 * 128;
  HeapArray<uint64_t> source(counting<uint64_t>(kWords, 1)), dest(kWords);
  for (int round = 0; round < 8; ++round) {
    dest.write(std::vector<uint64_t>(kWords));
    get_unawaited<<<1, kWords / 64>>>(dest.data(), source.data(), next_pe());
    EXPECT_HIP(hipDeviceSynchronize());
    rocshmem_quiet();
    EXPECT_EQ(dest.read(), counting<uint64_t>(kWords, 1));
  }
}

// Notes which QPs have requests whose CQEs no lane has read: bit n for QP number n.
__global__ void put_in_two_contexts(uint64_t *words, int pe, unsigned *open) {
  const rsm_gda_state *state = rocshmem_detail::gda::state_of(
      static_cast<rsm_device_world *>(ROCSHMEM_CTX_DEFAULT.ctx_opaque));
  const auto note = [&] {
    for (unsigned number = 0; number < state->qps_to_peer; ++number) {
      const rsm_gda_qp &qp = state->qps[number * state->n_pes + pe];
      *open |= (qp.completed != qp.posted ? 1U : 0U) << number;
    }
    ++open;
  };
  rocshmem_ctx_t first, second;
  rocshmem_wg_ctx_create(0, &first);
  rocshmem_wg_ctx_create(0, &second);
  rocshmem_quiet();
  rocshmem_uint64_p(words, 1, pe);
  rocshmem_ctx_uint64_p(first, words + 1, 2, pe);
  rocshmem_ctx_uint64_p(second, words + 2, 3, pe);
  note();
  rocshmem_ctx_quiet(first);
  note();
  rocshmem_quiet();
  note();
}

TEST(Queues, AContextsQuietWaitsForItsOwnAndTheDefaultsForAll) {
  HeapArray<uint64_t> words(3);
  DeviceArray<unsigned> open(3);
  put_in_two_contexts<<<1, 1>>>(words.data(), next_pe(), open.data());
  finish_everywhere();
  EXPECT_EQ(words.read(), counting<uint64_t>(3, 1));
  std::vector<unsigned> counts = open.read();
  for (unsigned &count : counts)
    count = __builtin_popcount(count);
  EXPECT_EQ(counts, (std::vector<unsigned>{3, 2, 0}));
}

// Each thread and host has one bit of `flags`, which it sets and clears. `halves` share 8 bytes.
__host__ __device__ unsigned contend(uint32_t *halves, uint64_t *flags, uint64_t bit, int rounds) {
  unsigned wrong = 0;
  for (int round = 0; round < rounds; ++round) {
    rocshmem_uint32_atomic_add(halves, UINT32_MAX, 0); // a carry would reach the other half
    rocshmem_uint32_atomic_fetch_inc(halves + 1, 0);
    wrong += (rocshmem_uint64_atomic_fetch_or(flags, bit, 0) & bit) != 0;
    wrong += (rocshmem_uint64_atomic_fetch_and(flags, ~bit, 0) & bit) == 0;
    rocshmem_uint64_atomic_xor(flags, bit, 0);
    wrong += (rocshmem_uint64_atomic_fetch_xor(flags, bit, 0) & bit) == 0;
  }
  return wrong;
}

constexpr int kContenders = 4, kContentionRounds = 12;

__global__ void contend_in_kernel(uint32_t *halves, uint64_t *flags, int me, unsigned *wrong) {
  const uint64_t bit = uint64_t{2} << (me * kContenders + threadIdx.x);
  wrong[threadIdx.x] = contend(halves, flags, bit, kContentionRounds);
}

TEST(Atomics, OfHostsAndKernelsExcludeEachOther) {
  const int pes = std::min(n_pes(), 64 / kContenders - 1);
  HeapArray<uint32_t> halves(2);
  HeapArray<uint64_t> flags(1);
  DeviceArray<unsigned> wrong(kContenders - 1);
  const Stream stream;
  if (my_pe() < pes) {
    contend_in_kernel<<<1, kContenders - 1, 0, stream>>>(halves.data(), flags.data(), my_pe(),
                                                         wrong.data());
    EXPECT_EQ(contend(halves.data(), flags.data(), uint64_t{1} << my_pe() * kContenders,
                      kContentionRounds),
              0U);
  }
  finish_everywhere();
  EXPECT_EQ(wrong.read(), std::vector<unsigned>(wrong.size()));
  const uint32_t calls = my_pe() == 0 ? pes * kContenders * kContentionRounds : 0;
  EXPECT_EQ(halves.read(), (std::vector<uint32_t>{0 - calls, calls}));
  EXPECT_EQ(flags.read()[0], 0U);
}

// test_jobs.py also runs the tests below, each in a job of its own.

constexpr size_t kMarkedBytes = 4242; // test_jobs.py has the NIC fail WQEs of this size

__global__ void put_and_forget(char *buffer, int pe) {
  rocshmem_putmem_nbi(buffer + kMarkedBytes, buffer, kMarkedBytes, pe);
}

// PE 0 sends bytes to PE 1, and never waits for them.
void pass_bytes(bool by_kernel) {
  HeapArray<char> buffer(std::vector<char>(2 * kMarkedBytes, my_pe() == 0 ? 7 : 0));
  if (my_pe() == 0 && by_kernel)
    put_and_forget<<<1, 1>>>(buffer.data(), 1);
  else if (my_pe() == 0)
    rocshmem_putmem(buffer.data() + kMarkedBytes, Bytes(kMarkedBytes, 7).data(), kMarkedBytes, 1);
  EXPECT_HIP(hipDeviceSynchronize());
  if (my_pe() == 1)
    rocshmem_char_wait_until_all(buffer.data() + kMarkedBytes, kMarkedBytes, nullptr,
                                 ROCSHMEM_CMP_EQ, 7);
  if (getenv("TEST_EXITS_WITHOUT_FINALIZING") != nullptr)
    exit(testing::Test::HasFailure());
}

TEST(Job, KernelPuts) { pass_bytes(true); }

TEST(Job, HostPuts) { pass_bytes(false); }

} // namespace
