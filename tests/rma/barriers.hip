// barrier_all and sync_all in each scope, and the group forms of signal_fetch.
#include "forms.hpp"

namespace test::barriers {

__device__ void meet(Scope scope, bool complete_puts) {
  __syncthreads();
  if (takes_part(scope))
    switch (scope) {
    case Scope::kThread: complete_puts ? rocshmem_barrier_all() : rocshmem_sync_all(); break;
    case Scope::kWave:
      complete_puts ? rocshmem_barrier_all_wave() : rocshmem_sync_all_wave();
      break;
    case Scope::kWorkgroup:
      complete_puts ? rocshmem_barrier_all_wg() : rocshmem_sync_all_wg();
      break;
    }
  __syncthreads();
}

// Rounds alternate between two sets of words, so that one meeting a round is enough. Each thread
// deals with another PE, and PEs use different scopes for the same meeting.
__global__ void exchange_and_meet(bool by_puts, int rounds, int *words, unsigned *wrong) {
  const int me = rocshmem_my_pe();
  const int pes = rocshmem_n_pes();
  const int thread = static_cast<int>(thread_in_block());
  const int to = (me + thread) % pes;
  const int from = (me + pes - thread % pes) % pes;
  for (int round = 1; round <= rounds; ++round) {
    int *word = words + round % 2 * block_threads() + thread;
    if (by_puts)
      rocshmem_int_p(word, round * pes + me, to);
    else
      *word = round * pes + me;
    meet(scope_of(round + (round % 8 == 0 ? me : 0)), by_puts);
    if ((by_puts ? *word : rocshmem_int_g(word, from)) != round * pes + from)
      atomicAdd(wrong, 1U);
  }
}

void check_meetings(bool by_puts) {
  for (const dim3 block : {dim3(64), dim3(5, 3, 7), dim3(3)}) {
    const HeapArray<int> words(2 * size_t{threads_of(block)});
    const DeviceArray<unsigned> wrong(1);
    exchange_and_meet<<<1, block>>>(by_puts, stress_rounds(), words.data(), wrong.data());
    finish_everywhere();
    EXPECT_EQ(wrong.read()[0], 0U) << threads_of(block) << " threads";
  }
}

TEST(Barriers, BarrierAllCompletesTheBlocksPuts) { check_meetings(true); }
TEST(Barriers, SyncAllPublishesLocalStores) { check_meetings(false); }

TEST(Barriers, OnTheHost) {
  const HeapArray<int> words(2);
  for (int round = 1; round <= 20; ++round) {
    int *word = words.data() + round % 2;
    const int value = round * n_pes() + my_pe();
    rocshmem_int_put_nbi(word, &value, 1, next_pe());
    if (round % 3 == 0) {
      rocshmem_quiet();
      rocshmem_sync_all();
    } else {
      rocshmem_barrier_all();
    }
    EXPECT_EQ(words.read()[round % 2], round * n_pes() + previous_pe());
  }
}

// The second block keeps changing the signal while the first one reads it.
__global__ void fetch_while_it_changes(int rounds, uint64_t *signal, unsigned *disagreements) {
  __shared__ uint64_t seen[2][128];
  const unsigned thread = threadIdx.x;
  for (int round = 0; round < rounds; ++round) {
    if (blockIdx.x == 1) {
      rocshmem_signal_add(signal, (uint64_t{1} << 32) + 1, rocshmem_my_pe());
      continue;
    }
    seen[0][thread] = rocshmem_signal_fetch_wave(signal);
    seen[1][thread] = rocshmem_signal_fetch_wg(signal);
    __syncthreads();
    const bool torn = seen[0][thread] >> 32 != (seen[0][thread] & UINT32_MAX) + 7 ||
                      seen[1][thread] >> 32 != (seen[1][thread] & UINT32_MAX) + 7;
    if (torn || seen[0][thread] != seen[0][thread - thread % warpSize] ||
        seen[1][thread] != seen[1][0])
      atomicAdd(disagreements, 1U);
    __syncthreads();
  }
  rocshmem_quiet();
}

TEST(Signals, AGroupFetchGivesEveryThreadOneValue) {
  constexpr uint64_t kThreads = 105;
  const HeapArray<uint64_t> signal(std::vector<uint64_t>{uint64_t{7} << 32});
  const DeviceArray<unsigned> disagreements(1);
  fetch_while_it_changes<<<2, kThreads>>>(stress_rounds(), signal.data(), disagreements.data());
  finish_everywhere();
  EXPECT_EQ(disagreements.read()[0], 0U);
  EXPECT_EQ(rocshmem_signal_fetch(signal.data()) >> 32, 7 + kThreads * stress_rounds());
}

__host__ __device__ void set_and_add(rocshmem_ctx_t ctx, uint64_t *signals, uint64_t *seen,
                                     int pe) {
  rocshmem_signal_set(&signals[0], 30, pe);
  rocshmem_signal_add(&signals[1], 30, pe);
  rocshmem_ctx_signal_set(ctx, &signals[2], 40, pe);
  rocshmem_ctx_signal_add(ctx, &signals[3], 40, pe);
  for (int i = 0; i < 4; ++i)
    seen[i] = rocshmem_signal_wait_until(&signals[i], ROCSHMEM_CMP_GT, 5);
}

__global__ void set_and_add_in_kernel(uint64_t *signals, uint64_t *seen, int pe) {
  const rocshmem_ctx_t ctx = create_block_context();
  set_and_add(ctx, signals, seen, pe);
  finish_block(ctx);
}

TEST(Signals, AWaitReturnsTheValueThatEndedIt) {
  const std::vector<uint64_t> wanted = {30, 35, 40, 45};
  const HeapArray<uint64_t> signals(std::vector<uint64_t>(8, 5));
  const DeviceArray<uint64_t> seen_in_kernel(4);
  std::vector<uint64_t> seen_on_host(4);
  set_and_add_in_kernel<<<1, 1>>>(signals.data(), seen_in_kernel.data(), next_pe());
  set_and_add(HostContext(), signals.data() + 4, seen_on_host.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(seen_in_kernel.read(), wanted);
  EXPECT_EQ(seen_on_host, wanted);
}

} // namespace test::barriers
