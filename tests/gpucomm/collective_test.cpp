// The five collectives against the serial model, with guard bytes round every range.
#include "inspect.h"
#include "model.hpp"
#include "support/network.h"

namespace test {
namespace {

enum Placement { kApart, kSameStart, kOwnBlock };

// One call, set up in buffers of its own.
class Trial {
public:
  Trial(gpucomm *comm, Call call, Placement placement, size_t offset)
      : Trial(comm, call, placement, offset, 3 * offset) {}

  // `other_offset` is the destination's, if that lies apart.
  Trial(gpucomm *comm, Call call, Placement placement, size_t offset, size_t other_offset)
      : comm_(comm), call_(call) {
    const bool apart = placement == kApart && call.kind != kBroadcast;
    const size_t own = placement == kOwnBlock ? test_rank() * call.block_bytes() : 0;
    call_.source_offset = offset + (call.kind == kAllGather ? own : 0);
    call_.dest_offset = apart ? other_offset : offset + (call.kind == kReduceScatter ? own : 0);
    const Bytes guards(
        offset + other_offset + std::max(call.source_bytes(), call.dest_bytes()) + 16, 0xee);
    source_ = upload(gpucomm_context(comm), guards);
    dest_ = apart ? upload(gpucomm_context(comm), guards) : Buffer();
    call_.source = source_;
    call_.dest = apart ? dest_ : source_;
  }

  // With fresh data each time.
  void check() const {
    static unsigned seed = 0;
    ++seed;
    const Bytes source = source_of(call_, test_rank(), seed);
    EXPECT_OK(gpudata_write(call_.source, call_.source_offset, source.data(), source.size()));
    const Bytes source_before = download(call_.source);
    Bytes wanted = download(call_.dest);
    const Bytes result = result_of(call_, test_rank(), seed);
    std::copy(result.begin(), result.end(), &wanted[call_.dest_offset]);

    EXPECT_OK(call_(comm_)) << gpucomm_error(gpucomm_context(comm_));
    const Bytes got = download(call_.dest);
    EXPECT_TRUE(got == wanted && (!dest_ || download(call_.source) == source_before))
        << "rank " << test_rank() << ", kind " << call_.kind << ", count " << call_.count
        << ", type " << call_.type << ", op " << call_.op << ", offsets " << call_.source_offset
        << " and " << call_.dest_offset << ": the destination is right up to byte "
        << std::mismatch(got.begin(), got.end(), wanted.begin()).first - got.begin();
  }

private:
  gpucomm *comm_;
  Call call_;
  Buffer source_, dest_;
};

class Collectives : public Joined {
protected:
  // Of elements whose buffers the ranks try to map.
  static size_t large_count(int type) { return test_staging_bytes(comm) / bytes_of(type) + 1001; }
  [[nodiscard]] size_t own_offset() const { return 1 + 5 * rank; }

  [[nodiscard]] bool can_pipeline() const { return ranks > 1 && !test_on_network(); }

  // Whether large calls can run on the buffers themselves.
  static bool shares_buffers() {
    return !test_on_network() && getenv("ROCSHMEM_HEAP_ALLOCATOR_TYPE") == nullptr;
  }
};

TEST_F(Collectives, EveryTypeAndOperation) {
  int round = 0;
  for (const Kind kind : kKinds)
    for (const int type : kTypes)
      for (int op = GA_SUM; op <= (Call{kind, 0}.reduces() ? GA_MIN : GA_SUM); ++op)
        for (const size_t bytes : {216, 17000}) { // The world has an algorithm for each.
          const Call call{kind, bytes / bytes_of(type), type, op, ++round % ranks};
          Trial(comm, call, kApart, own_offset() + round % 16).check();
        }
}

TEST_F(Collectives, EmptyTinyAndManyPiecesInEveryPlacement) {
  for (const Kind kind : kKinds)
    for (const Placement placement : {kApart, kSameStart, kOwnBlock})
      for (const size_t count : {size_t{0}, size_t{1}, large_count(GA_LONG)})
        Trial(comm, {kind, count, GA_LONG, GA_SUM, ranks - 1}, placement, own_offset()).check();
}

TEST_F(Collectives, OnlyTheRootsDestinationMatters) {
  const Buffer source = upload<int>(context, {rank + 1});
  const Buffer dest = upload<int>(context, {-1});
  const Buffer foreign = upload<int>(new_context(), {-1});
  for (gpudata *ignored : {static_cast<gpudata *>(nullptr), foreign.get()})
    EXPECT_OK(gpucomm_reduce(source, 0, rank == 0 ? dest : ignored, rank == 0 ? 0 : SIZE_MAX, 1,
                             GA_INT, GA_MAX, 0, comm));
  EXPECT_EQ(download<int>(dest), std::vector{rank == 0 ? ranks : -1});
}

TEST_F(Collectives, RoundedSumsHaveTheSameBitsOnEveryRank) {
  std::vector<float> values(5000);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = 1.0F / static_cast<float>(1 + i + 7 * rank);
  const size_t bytes = values.size() * sizeof(float);
  const Buffer sums = upload(context, values);
  const Buffer all = upload(context, Bytes(bytes * ranks));
  // No wait lies between these calls.
  EXPECT_OK(gpucomm_all_reduce(sums, 0, sums, 0, values.size(), GA_FLOAT, GA_SUM, comm));
  EXPECT_OK(gpucomm_all_gather(sums, 0, all, 0, values.size(), GA_FLOAT, comm));
  const Bytes own = download(sums);
  const Bytes everyones = download(all);
  for (int from = 0; from < ranks; ++from)
    EXPECT_TRUE(std::equal(own.begin(), own.end(), &everyones[from * bytes])) << from;
}

TEST_F(Collectives, DataTakesTheNetworkOnlyIfTheJobHasOne) {
  const uint64_t before = test_network_bytes(comm);
  const Call call{kAllReduce, 10000};
  Trial(comm, call, kApart, 0).check();
  uint64_t everyones = 0;
  for (int from = 0; from < ranks; ++from) {
    uint64_t bytes = test_network_bytes(comm) - before;
    test_broadcast(&bytes, sizeof bytes, from);
    everyones += bytes;
  }
  EXPECT_EQ(everyones >= call.block_bytes(), test_on_network()) << everyones;
}

TEST_F(Collectives, LargeCallsAtEqualOffsetsAreNotPipelined) {
  comm = join(context);
  // The first call of a medium size opens the scratch, and takes the pipeline for that.
  Trial(comm, {kAllReduce, 20000}, kApart, 16).check();
  EXPECT_EQ(test_has_pipelined(comm), can_pipeline());
  test_barrier();
  for (const Kind kind : {kAllReduce, kReduceScatter, kBroadcast, kAllGather})
    for (const Placement placement : {kApart, kSameStart}) {
      // A direct reduce-scatter needs every block aligned to 16 bytes.
      const size_t count = large_count(GA_FLOAT) + (kind == kReduceScatter ? 3 : 0);
      const Trial trial(comm, {kind, count, GA_FLOAT, GA_PROD, ranks / 2}, placement, 16);
      trial.check();
      trial.check();
      EXPECT_EQ(test_has_pipelined(comm), can_pipeline() && !shares_buffers()) << kind;
      // Those of the last trial's buffers have been closed.
      EXPECT_EQ(test_open_windows(comm), !shares_buffers()                           ? 0
                                         : placement == kApart && kind != kBroadcast ? 2
                                                                                     : 1);
      test_barrier();
    }
}

TEST_F(Collectives, LargeCallsThatDifferBetweenRanksArePipelined) {
  const Call call{kAllReduce, large_count(GA_INT)};
  Trial(comm, call, rank == 0 ? kSameStart : kApart, 0).check();
  Trial(comm, call, kApart, size_t{16} * rank, 0).check();
  Trial(comm, call, kApart, 0, size_t{16} * rank).check();
  Trial(comm, call, kApart, 2).check();

  // Rank 0 pairs one of its buffers with two of each other rank's.
  const Trial first(comm, call, kSameStart, 0);
  const Trial second(comm, call, kSameStart, 0);
  first.check();
  (rank == 0 ? first : second).check();
  second.check();
  (rank == 0 ? first : second).check();
}

TEST_F(Collectives, BuffersBeyondTheLastWindowArePipelined) {
  comm = join(context);
  std::vector<Trial> trials;
  for (int i = 0; i <= test_most_windows(); ++i)
    trials.emplace_back(comm, Call{kBroadcast, large_count(GA_LONG), GA_LONG}, kSameStart, 0)
        .check();
  EXPECT_EQ(test_open_windows(comm), shares_buffers() ? test_most_windows() : 0);
  EXPECT_EQ(test_has_pipelined(comm), can_pipeline());
  test_barrier();
  trials[3].check();
  EXPECT_EQ(test_has_pipelined(comm), can_pipeline() && !shares_buffers());
  test_barrier();
}

} // namespace
} // namespace test
