// What is special to collectives on streams: graphs, overlap, and sizes beyond an int.
#include <chrono>
#include <deque>
#include <thread>

#include "graph.hpp"
#include "stage.hpp"

namespace coll {

// Enough for several workgroups.
size_t long_count(const Form &form) {
  return (size_t{1} << 20) / test::n_pes() / form.operation.element.bytes + 1;
}

void expect_replays(const Form &form, size_t count, int replays) {
  const Team world;
  const std::vector<Form> others = stream_forms();
  Stage captured;
  Stage between;
  captured.load(form, world, count);
  const Graph graph(captured.call.stream, [&] { captured.start(); });

  for (int replay = 0; replay < replays; ++replay) {
    captured.load_new_data();
    graph.launch(captured.call.stream);
    captured.expect_result();
    // None, one or two calls, so that replays meet both of the team's buffers.
    for (int call = 0; call < replay % 3; ++call) {
      const Form &other = others[(replay / 3 + call) % others.size()];
      between.run(other, world, small_and_large(other, world)[replay % 4 == 1]);
    }
  }
}

TEST(Streams, AGraphReplaysAHundredTimes) {
  expect_replays(form_named("host rocshmem_float_sum_reduce_on_stream"), 67, 100);
}

TEST(Streams, EveryCollectiveReplays) {
  for (const Form &form : stream_forms())
    for (const size_t count : {size_t{67}, long_count(form)})
      expect_replays(form, count, 3);
}

// Each PE begins with a different team, so no collective can end until later ones have started.
void expect_overlap(size_t team_count) {
  const std::vector<Form> all = stream_forms();
  std::deque<Stage> stages(team_count);
  std::deque<Team> teams;
  while (teams.size() < team_count)
    teams.emplace_back(Team(), 0, 1, test::n_pes());

  for (size_t round = 0; round < all.size(); ++round) {
    for (size_t i = 0; i < team_count; ++i) {
      const Form &form = all[(round + i) % all.size()];
      stages[i].load(form, teams[i], round % 3 == 0 ? 67 : long_count(form));
    }
    for (size_t i = 0; i < team_count; ++i)
      stages[(i + test::my_pe()) % team_count].start();
    for (Stage &stage : stages)
      stage.expect_result();
  }
}

TEST(Streams, TwoTeamsEnqueuedInOppositeOrders) { expect_overlap(2); }

TEST(Streams, FourTeamsAtOnce) { expect_overlap(4); }

TEST(Streams, HostCollectivesRunWhileAStreamWaitsOnTheSameTeam) {
  const Team world;
  Stage waiting;
  Stage host;
  waiting.load(form_named("host rocshmem_alltoallmem_on_stream"), world, 67);
  if (test::my_pe() == 0)
    waiting.start();
  for (const char *name : {"host rocshmem_float_sum_reduce", "host rocshmem_broadcastmem"})
    host.run(form_named(name), world, 67);
  if (test::my_pe() != 0)
    waiting.start();
  waiting.expect_result();
}

// Word i of a PE's buffer starts as (i + 1) * factor, so that no two words are alike.
__global__ void fill_words(uint64_t *words, size_t count, uint64_t factor) {
  for (size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x; i < count;
       i += size_t{gridDim.x} * blockDim.x)
    words[i] = (i + 1) * factor;
}

__global__ void check_words(const uint64_t *words, size_t count, size_t first, uint64_t factor,
                            int *wrong) {
  for (size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x; i < count;
       i += size_t{gridDim.x} * blockDim.x)
    if (words[i] != (first + i + 1) * factor)
      *wrong = 1;
}

// Its grid has workgroups that leave rather than wait, so the others must do all the work.
TEST(Late, ALargeReductionOnAStream) {
  const size_t pes = test::n_pes(), words = size_t{6} << 20;
  auto *buffer = static_cast<uint64_t *>(rocshmem_malloc(words * sizeof(uint64_t)));
  ASSERT_NE(buffer, nullptr);
  const test::DeviceArray<int> wrong(1);
  fill_words<<<256, 16>>>(buffer, words, test::my_pe() + 1);
  ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
  rocshmem_barrier_all();
  std::this_thread::sleep_for(std::chrono::milliseconds(test::my_pe() == 0 ? 200 : 0));
  rocshmem_uint64_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, buffer, buffer, words, nullptr);
  check_words<<<256, 16>>>(buffer, words, 0, pes * (pes + 1) / 2, wrong.data());
  EXPECT_EQ(wrong.read()[0], 0);
  rocshmem_free(buffer);
}

// Counts beyond an int. These need two PEs and a heap of 3 GiB.
class Huge : public testing::Test {
protected:
  static constexpr size_t kWords = (size_t{1} << 28) + 1002;
  static constexpr size_t kBytes = kWords * sizeof(uint64_t);
  static constexpr uint64_t kFactors[] = {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9};

  void SetUp() override {
    ASSERT_EQ(test::n_pes(), 2);
    words = static_cast<uint64_t *>(rocshmem_malloc(kBytes));
    ASSERT_NE(words, nullptr);
  }

  void TearDown() override { rocshmem_free(words); }

  void fill(uint64_t factor) { fill_words<<<1024, 16>>>(words, kWords, factor); }

  bool holds(size_t at, size_t count, size_t first, uint64_t factor) {
    const test::DeviceArray<int> wrong(1);
    check_words<<<1024, 16>>>(words + at, count, first, factor, wrong.data());
    return wrong.read()[0] == 0;
  }

  uint64_t *words = nullptr;
};

TEST_F(Huge, Broadcast) {
  fill(kFactors[test::my_pe()]);
  rocshmem_broadcastmem_on_stream(ROCSHMEM_TEAM_WORLD, words, words, kBytes, 1, nullptr);
  EXPECT_TRUE(holds(0, kWords, 0, kFactors[1]));
}

TEST_F(Huge, Alltoall) {
  fill(kFactors[test::my_pe()]);
  rocshmem_alltoallmem_on_stream(ROCSHMEM_TEAM_WORLD, words, words, kBytes / 2, nullptr);
  for (int pe = 0; pe < 2; ++pe)
    EXPECT_TRUE(holds(pe * kWords / 2, kWords / 2, test::my_pe() * kWords / 2, kFactors[pe]));
}

TEST_F(Huge, Reduction) {
  fill(test::my_pe() == 0 ? 0 : kFactors[0]);
  auto *bytes = reinterpret_cast<uint8_t *>(words);
  EXPECT_EQ(rocshmem_uint8_xor_reduce_on_stream(ROCSHMEM_TEAM_WORLD, bytes, bytes, kBytes, nullptr),
            0);
  EXPECT_TRUE(holds(0, kWords, 0, kFactors[0]));
}

} // namespace coll
