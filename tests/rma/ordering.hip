// Whoever sees a flag must see the data that was ordered before it. The same words are rewritten
// every round, so a missing fence shows as the last round's value.
#include "forms.hpp"

namespace test::ordering {

constexpr unsigned kChannels = 2;
constexpr unsigned kThreads = 96;
constexpr unsigned kWordsPerThread = 6;
constexpr unsigned kWords = kThreads * kWordsPerThread;

// Each block sends to the same block of the next PE.
struct Channel {
  int outbox[kWords];
  int inbox[kWords];
  uint64_t arrived;  // counts words
  uint64_t consumed; // counts rounds
};

enum class Method {
  kSignalByThread,
  kSignalByWave,
  kSignalByBlock,
  kTileSignal,
  kWavePutThenAtomic,
  kFenceByThread,
  kFenceOnePe,
  kQuietByFirstThread,
  kQuietOnePe,
};

__device__ int word_of(int pe, uint64_t round, unsigned index) {
  return static_cast<int>((round * 64 + pe) * kWords + index);
}

__device__ void send_with_signal(Method method, rocshmem_ctx_t ctx, Channel *channel,
                                 unsigned first, unsigned words, int pe) {
  int *dest = channel->inbox + first;
  const int *source = channel->outbox + first;
  uint64_t *flag = &channel->arrived;
  if (method == Method::kSignalByThread)
    rocshmem_ctx_int_put_signal(ctx, dest, source, words, flag, words, ROCSHMEM_SIGNAL_ADD, pe);
  else if (method == Method::kSignalByWave)
    rocshmem_int_put_signal_nbi_wave(dest, source, words, flag, words, ROCSHMEM_SIGNAL_ADD, pe);
  else
    rocshmem_int_put_signal_nbi_wg(dest, source, words, flag, words, ROCSHMEM_SIGNAL_ADD, pe);
}

// Odd rounds use the context's form of the ordering call, and even rounds the default one's.
__device__ void order(Method method, rocshmem_ctx_t ctx, bool own_context, int pe) {
  switch (method) {
  case Method::kFenceByThread: return own_context ? rocshmem_ctx_fence(ctx) : rocshmem_fence();
  case Method::kFenceOnePe: return own_context ? rocshmem_ctx_fence(ctx, pe) : rocshmem_fence(pe);
  case Method::kQuietOnePe:
    return own_context ? rocshmem_ctx_pe_quiet(ctx, &pe, 1) : rocshmem_pe_quiet(&pe, 1);
  default: return own_context ? rocshmem_ctx_quiet(ctx) : rocshmem_quiet();
  }
}

__device__ void send(Method method, rocshmem_ctx_t own, Channel *channel, uint64_t round, int pe) {
  const bool own_context = round % 2 != 0;
  const rocshmem_ctx_t ctx = own_context ? own : ROCSHMEM_CTX_DEFAULT;
  const unsigned lane = threadIdx.x % warpSize;
  const unsigned mine = threadIdx.x * kWordsPerThread;
  const unsigned wave_first = mine - lane * kWordsPerThread;
  const unsigned wave_words = min(warpSize * kWordsPerThread, kWords - wave_first);
  switch (method) {
  case Method::kSignalByThread:
    return send_with_signal(method, ctx, channel, mine, kWordsPerThread, pe);
  case Method::kSignalByWave:
    return send_with_signal(method, ctx, channel, wave_first, wave_words, pe);
  case Method::kSignalByBlock: return send_with_signal(method, ctx, channel, 0, kWords, pe);
  case Method::kTileSignal:
    // The negative stride keeps the words from merging into one run.
    return (void)rocshmem_ctx_tile_put_signal_nbi_wg(
        ctx, rocshmem_tensor(channel->inbox + kWords - kThreads, -int{kThreads}, 1),
        rocshmem_tensor(channel->outbox + kWords - kThreads, -int{kThreads}, 1),
        rocshmem_coord(0, 0), rocshmem_coord(int{kWordsPerThread}, int{kThreads}),
        &channel->arrived, kWords, ROCSHMEM_SIGNAL_ADD, pe, 0);
  case Method::kWavePutThenAtomic:
    rocshmem_ctx_int_put_nbi_wave(ctx, channel->inbox + wave_first, channel->outbox + wave_first,
                                  wave_words, pe);
    if (lane == round % 32)
      rocshmem_ctx_uint64_atomic_add(ctx, &channel->arrived, wave_words, pe);
    return;
  case Method::kFenceByThread:
  case Method::kFenceOnePe:
    rocshmem_ctx_int_put_nbi(ctx, channel->inbox + mine, channel->outbox + mine, kWordsPerThread,
                             pe);
    order(method, ctx, own_context, pe);
    return rocshmem_ctx_signal_add(ctx, &channel->arrived, kWordsPerThread, pe);
  case Method::kQuietByFirstThread:
  case Method::kQuietOnePe:
    for (unsigned i = mine; i < mine + kWordsPerThread; ++i)
      rocshmem_ctx_int_p(ctx, channel->inbox + i, channel->outbox[i], pe);
    __syncthreads();
    // The flag is a plain store on the other context, so only the quiet orders it.
    if (threadIdx.x == 0) {
      order(method, ctx, own_context, pe);
      rocshmem_ctx_uint64_p(own_context ? ROCSHMEM_CTX_DEFAULT : own, &channel->arrived,
                            round * kWords, pe);
    }
  }
}

__device__ void await(uint64_t *flag, uint64_t value, uint64_t round) {
  if (round % 32 == 1)
    while (rocshmem_uint64_test(flag, ROCSHMEM_CMP_GE, value) == 0) {
    }
  else if (round % 32 == 2)
    while (rocshmem_signal_fetch(flag) < value) {
    }
  else if (round % 3 == 0)
    rocshmem_signal_wait_until(flag, ROCSHMEM_CMP_GE, value);
  else
    rocshmem_uint64_wait_until(flag, ROCSHMEM_CMP_GE, value);
}

__global__ void pass_messages(Method method, uint64_t rounds, Channel *channels, unsigned *stale) {
  const rocshmem_ctx_t ctx = create_block_context();
  Channel *channel = &channels[blockIdx.x];
  const int me = rocshmem_my_pe();
  const int next = (me + 1) % rocshmem_n_pes();
  const int previous = (me + rocshmem_n_pes() - 1) % rocshmem_n_pes();
  for (uint64_t round = 1; round <= rounds; ++round) {
    for (unsigned i = threadIdx.x; i < kWords; i += kThreads)
      channel->outbox[i] = word_of(me, round, i);
    __syncthreads();
    send(method, ctx, channel, round, next);
    __syncthreads();
    if (threadIdx.x == kThreads - 1)
      await(&channel->arrived, round * kWords, round);
    __syncthreads();
    for (unsigned i = threadIdx.x; i < kWords; i += kThreads)
      if (channel->inbox[kWords - 1 - i] != word_of(previous, round, kWords - 1 - i))
        atomicAdd(stale, 1U);
    quiet_block(ctx);
    if (threadIdx.x == 0) {
      rocshmem_signal_set(&channel->consumed, round, previous);
      rocshmem_signal_wait_until(&channel->consumed, ROCSHMEM_CMP_GE, round);
    }
    __syncthreads();
  }
  finish_block(ctx);
}

void check_messages(Method method) {
  const uint64_t rounds = stress_rounds();
  const HeapArray<Channel> channels(kChannels);
  const DeviceArray<unsigned> stale(1);
  pass_messages<<<kChannels, kThreads>>>(method, rounds, channels.data(), stale.data());
  finish_everywhere();
  EXPECT_EQ(stale.read()[0], 0U);
  for (const Channel &channel : channels.read())
    EXPECT_EQ(channel.arrived, rounds * kWords);
}

TEST(Ordering, AThreadsSignalFollowsItsData) { check_messages(Method::kSignalByThread); }
TEST(Ordering, AWavesSignalFollowsItsData) { check_messages(Method::kSignalByWave); }
TEST(Ordering, ABlocksSignalFollowsItsData) { check_messages(Method::kSignalByBlock); }
TEST(Ordering, ATilesSignalFollowsItsData) { check_messages(Method::kTileSignal); }
TEST(Ordering, AnAtomicFollowsItsWavesPutWithNoFence) {
  check_messages(Method::kWavePutThenAtomic);
}
TEST(Ordering, Fence) { check_messages(Method::kFenceByThread); }
TEST(Ordering, FenceTowardsOnePe) { check_messages(Method::kFenceOnePe); }
TEST(Ordering, OneThreadsQuietCoversTheBlock) { check_messages(Method::kQuietByFirstThread); }
TEST(Ordering, QuietTowardsListedPes) { check_messages(Method::kQuietOnePe); }

__global__ void overwrite_across_fences(int *words, int pe) {
  for (int value = 1; value <= 20; ++value) {
    if (value % 3 == 0)
      rocshmem_int_atomic_set(words + threadIdx.x, value, pe);
    else
      rocshmem_int_p(words + threadIdx.x, value, pe);
    rocshmem_fence();
  }
  rocshmem_quiet();
}

TEST(Ordering, TheLastOfSeveralFencedWritesStays) {
  const HeapArray<int> words(kThreads);
  overwrite_across_fences<<<1, kThreads>>>(words.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(words.read(), std::vector<int>(kThreads, 20));
}

// No fence orders a get, so only the tile put's own quiet can make this one see it.
__global__ void read_back_tile(int *words, const int *source, unsigned *stale, int pe) {
  rocshmem_tile_put_wg(rocshmem_tensor(words, 1), rocshmem_tensor(source, 1), rocshmem_coord(0),
                       rocshmem_coord(int{kThreads}), pe, 0);
  if (rocshmem_int_g(words + threadIdx.x, pe) != source[threadIdx.x])
    atomicAdd(stale, 1U);
}

TEST(Ordering, ATilePutIsCompleteOnReturn) {
  const HeapArray<int> words(kThreads);
  const DeviceArray<int> source(std::vector<int>(kThreads, 7));
  const DeviceArray<unsigned> stale(1);
  read_back_tile<<<1, kThreads>>>(words.data(), source.data(), stale.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(stale.read()[0], 0U);
}

// The words go to every other place on the peer, and come back from there.
__global__ void bounce_tile(int *spread, const int *source, int *back, unsigned *stale, int pe) {
  const rocshmem_coord start(0), boundary(int{kThreads});
  rocshmem_tile_put_nbi_wg(rocshmem_tensor(spread, 2), rocshmem_tensor(source, 1), start, boundary,
                           pe, 0);
  quiet_block(ROCSHMEM_CTX_DEFAULT);
  rocshmem_tile_get_nbi_wg(rocshmem_tensor(back, 1), rocshmem_tensor(spread, 2), start, boundary,
                           pe, 0);
  quiet_block(ROCSHMEM_CTX_DEFAULT);
  if (back[threadIdx.x] != source[threadIdx.x])
    atomicAdd(stale, 1U);
}

TEST(Ordering, AQuietCompletesTilesThatDoNotBlock) {
  const HeapArray<int> spread(2 * kThreads), back(kThreads);
  const HeapArray<int> source(std::vector<int>(kThreads, 7));
  const DeviceArray<unsigned> stale(1);
  bounce_tile<<<1, kThreads>>>(spread.data(), source.data(), back.data(), stale.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(stale.read()[0], 0U);
}

// Too long for a queue to take in, so that a proxy or NIC reads the source itself.
constexpr unsigned kLongWords = 1 << 14;
constexpr unsigned kLongPuts = 4;

__global__ void overwrite_after_put(int *dests, int *source, uint64_t *flag, int pe) {
  for (unsigned round = 0; round < kLongPuts; ++round) {
    int *dest = dests + round * kLongWords;
    if (round % 2 == 0)
      rocshmem_int_put_wg(dest, source, kLongWords, pe);
    else
      rocshmem_tile_put_signal_wg(rocshmem_tensor(dest, 1), rocshmem_tensor(source, 1),
                                  rocshmem_coord(0), rocshmem_coord(int{kLongWords}), flag, 1,
                                  ROCSHMEM_SIGNAL_ADD, pe, 0);
    for (unsigned i = threadIdx.x; i < kLongWords; i += kThreads)
      ++source[kLongWords - 1 - i];
    __syncthreads();
  }
  rocshmem_quiet();
}

TEST(Ordering, ABlockingPutHasDoneWithItsSource) {
  const HeapArray<int> dests(kLongPuts * kLongWords);
  const HeapArray<int> source(kLongWords);
  const HeapArray<uint64_t> flag(1);
  overwrite_after_put<<<1, kThreads>>>(dests.data(), source.data(), flag.data(), next_pe());
  finish_everywhere();
  const std::vector<int> got = dests.read();
  unsigned overwritten = 0;
  for (unsigned i = 0; i < got.size(); ++i)
    overwritten += got[i] != static_cast<int>(i / kLongWords);
  EXPECT_EQ(overwritten, 0U);
}

} // namespace test::ordering
