// Stream calls run in the order in which the host made them, whatever their streams, and finish
// rightly when what they use is given back. A call is held up by a wait in front of it, so that the
// wrong order is certain to show.
#include <deque>
#include <thread>

#include "graph.hpp"
#include "stage.hpp"

namespace coll {

__global__ void wait_for_host(int *is_open) {
  rocshmem_int_wait_until(is_open, ROCSHMEM_CMP_EQ, 1);
}

// Holds up a stream while the host queues the rest. Opening it makes no call, since any might wait
// behind the streams that are held up.
class Hold {
public:
  Hold() {
    EXPECT_HIP(hipHostMalloc(&is_open_, sizeof *is_open_));
    *is_open_ = 1;
    put_on(nullptr); // On NVIDIA a kernel's first launch waits for the device.
    EXPECT_HIP(hipDeviceSynchronize());
    *is_open_ = 0;
  }
  Hold(const Hold &) = delete;
  Hold &operator=(const Hold &) = delete;
  ~Hold() {
    opener_.join();
    EXPECT_HIP(hipHostFree(is_open_));
  }

  void put_on(hipStream_t stream) const { wait_for_host<<<1, 1, 0, stream>>>(is_open_); }

  void open_soon() {
    opener_ = std::thread([this] {
      for (int i = 0; i < 15; ++i)
        dawdle();
      __atomic_store_n(is_open_, 1, __ATOMIC_RELEASE);
    });
  }

private:
  int *is_open_ = nullptr;
  std::thread opener_;
};

// Step i sums row i into row i + 1, so the last row is right only if all ran in order.
class Chain {
public:
  Chain(size_t count, int steps) : count_(count), rows_(first_rows(count, steps)) {}

  void step(int index, hipStream_t stream) const {
    EXPECT_EQ(rocshmem_int_sum_reduce_on_stream(team.handle, rows_.data() + (index + 1) * count_,
                                                rows_.data() + index * count_, count_, stream),
              0);
  }

  void expect_done() const {
    test::finish_everywhere();
    std::vector<int> wanted(rows_.size(), 1);
    for (size_t i = count_; i < wanted.size(); ++i)
      wanted[i] = wanted[i - count_] * team.size();
    EXPECT_TRUE(rows_.read() == wanted) << count_ << " elements";
  }

  const Team team = copy_of(Team());

private:
  static std::vector<int> first_rows(size_t count, int steps) {
    std::vector<int> rows((steps + 1) * count);
    std::fill_n(rows.begin(), count, 1);
    return rows;
  }

  size_t count_;
  const test::HeapArray<int> rows_;
};

constexpr size_t kChainCounts[] = {67, 20000};

class StreamOrder : public testing::Test {
protected:
  const Stream one, other;
};

TEST_F(StreamOrder, AcrossStreams) {
  for (const size_t count : kChainCounts) {
    Hold hold;
    const Chain chain(count, 4);
    hold.put_on(one);
    hold.open_soon();
    for (int step = 0; step < 4; ++step)
      chain.step(step, step % 2 == 0 ? one : other);
    chain.expect_done();
  }
}

TEST_F(StreamOrder, AcrossStreamsThatComeAndGo) {
  const Chain chain(67, 1);
  // More than the library keeps track of at once.
  for (int turn = 0; turn < 70; ++turn)
    chain.step(0, Stream());
  chain.expect_done();
}

TEST_F(StreamOrder, OnTheBranchesOfAGraph) {
  hipEvent_t event = nullptr;
  EXPECT_HIP(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  for (const size_t count : kChainCounts) {
    Hold hold;
    const Chain chain(count, 3);
    const Graph graph(one, [&] {
      EXPECT_HIP(hipEventRecord(event, one));
      EXPECT_HIP(hipStreamWaitEvent(other, event, 0));
      hold.put_on(one);
      for (int step = 0; step < 3; ++step)
        chain.step(step, step % 2 == 0 ? one : other);
      EXPECT_HIP(hipEventRecord(event, other));
      EXPECT_HIP(hipStreamWaitEvent(one, event, 0));
    });
    hold.open_soon();
    graph.launch(one);
    chain.expect_done();
  }
  EXPECT_HIP(hipEventDestroy(event));
}

TEST_F(StreamOrder, BetweenGraphsAndPlainCalls) {
  for (const size_t count : kChainCounts) {
    // Only the first step is held up. Each of the next would overtake it in another way.
    for (const int captured : {0b0110, 0b1001}) {
      Hold hold;
      const Chain chain(count, 4);
      std::deque<Graph> graphs;
      for (int step = 0; step < 4; ++step)
        if ((captured >> step & 1) != 0)
          graphs.emplace_back(one, [&] { chain.step(step, one); });
      hold.put_on(one);
      hold.open_soon();
      for (int step = 0, graph = 0; step < 4; ++step) {
        const hipStream_t stream = step % 2 == 0 ? one : other;
        if ((captured >> step & 1) != 0)
          graphs[graph++].launch(stream);
        else
          chain.step(step, stream);
      }
      chain.expect_done();
    }
  }
}

TEST_F(StreamOrder, AGraphFollowsACallFromBeforeItsCapture) {
  Hold hold;
  const Chain chain(67, 2);
  hold.put_on(one);
  hold.open_soon();
  chain.step(0, one);
  const Graph graph(other, [&] { chain.step(1, other); });
  graph.launch(other);
  chain.expect_done();
}

// The next allocation takes the freed block's place, and clears it.
TEST_F(StreamOrder, AFreedBlockStillServesItsQueuedCalls) {
  for (const size_t count : kChainCounts) {
    for (const bool puts : {false, true}) {
      Hold hold;
      const test::HeapArray<int> dest(count);
      {
        const test::HeapArray<int> source(std::vector<int>(count, 1));
        hold.put_on(one);
        hold.open_soon();
        if (puts)
          rocshmem_putmem_on_stream(dest.data(), source.data(), count * sizeof(int),
                                    test::next_pe(), one);
        else
          EXPECT_EQ(rocshmem_int_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, dest.data(),
                                                      source.data(), count, one),
                    0);
        rocshmem_quiet_on_stream(one);
      }
      const test::HeapArray<int> successor(count);
      test::finish_everywhere();
      EXPECT_TRUE(dest.read() == std::vector<int>(count, puts ? 1 : test::n_pes()));
    }
  }
}

TEST_F(StreamOrder, AFreeWaitsForNoOtherCall) {
  void *other_block = rocshmem_malloc(1);
  Hold hold;
  const Chain chain(67, 1);
  hold.put_on(one);
  chain.step(0, one);
  rocshmem_free(other_block);
  hold.open_soon();
  chain.expect_done();
}

TEST_F(StreamOrder, ADestroyedTeamStillServesItsQueuedCalls) {
  for (const size_t count : kChainCounts) {
    for (const bool captured : {false, true}) {
      Hold hold;
      const test::HeapArray<int> data(std::vector<int>(count, 1));
      std::deque<Graph> graphs;
      {
        const Team team = copy_of(Team());
        const auto sum = [&] {
          EXPECT_EQ(
              rocshmem_int_sum_reduce_on_stream(team.handle, data.data(), data.data(), count, one),
              0);
        };
        if (captured)
          graphs.emplace_back(one, sum);
        hold.put_on(one);
        hold.open_soon();
        captured ? graphs[0].launch(one) : sum();
      }
      const Team successor(Team(), test::my_pe(), 1, 1);
      test::finish_everywhere();
      EXPECT_TRUE(data.read() == std::vector<int>(count, test::n_pes()));
    }
  }
}

// Each PE starts at another end, with grids that together would fill the device several times.
TEST(Crowded, TeamsEnqueuedInOppositeOrders) {
  constexpr int kTeams = 16;
  constexpr size_t kCount = size_t{1} << 19;
  std::deque<Chain> chains;
  for (int i = 0; i < kTeams; ++i)
    chains.emplace_back(kCount, 1);
  const std::deque<Stream> streams(kTeams);
  for (int i = 0; i < kTeams; ++i) {
    const int which = test::my_pe() % 2 == 0 ? i : kTeams - 1 - i;
    chains[which].step(0, streams[which]);
    // Time for the whole grid to become resident before the next, also on a busy CPU executor.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  for (const Chain &chain : chains)
    chain.expect_done();
}

} // namespace coll
