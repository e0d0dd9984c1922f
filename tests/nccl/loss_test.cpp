// A rank is killed, and the others go on.
#include "handles.hpp"
#include "kills.hpp"
#include "leftovers.hpp"

namespace test {
namespace {

using Cycle = Kills::Cycle;

ncclUniqueId id_of(const Cycle &cycle) {
  return cycle.share_id<ncclUniqueId>([](ncclUniqueId *id) { EXPECT_NCCL(ncclGetUniqueId(id)); });
}

// Makes calls of all kinds until one fails. Whatever is reported as a success must be right.
ncclResult_t work_until_failure(const Cycle &cycle, ncclComm_t comm, const Stream &stream) {
  const Call calls[] = {{kAllReduce, 100},
                        {kReduceScatter, 20000, ncclFloat, kHostScalar},
                        {kGather, 30000, ncclInt8, ncclSum, 1},
                        {kAllReduce, 200000, ncclInt32, ncclMax, 0, true},
                        {kBroadcast, 3000},
                        {kAlltoAll, 10000}};
  Collective collective(calls[cycle.number % std::size(calls)], comm);
  const bool splits = cycle.number % 7 == 5;
  cycle.allow_kill();
  for (unsigned seed = 1;; ++seed) {
    ncclComm_t part = nullptr;
    if (splits) {
      (void)ncclCommSplit(comm, 0, -cycle.rank, &part, nullptr);
      EXPECT_NCCL(ncclCommAbort(part));
    }
    collective.fill(seed);
    (void)collective.enqueue(stream);
    while (hipStreamQuery(stream) == hipErrorNotReady && state_of(comm) == ncclSuccess)
      usleep(200);
    if (const ncclResult_t state = state_of(comm); state != ncclSuccess) {
      cycle.expect_prompt_notice();
      return state;
    }
    collective.check();
  }
}

// The first cycle fills the runtime's pools.
void check_leftovers(const Cycle &cycle, int cycles) {
  static Holdings before;
  if (cycle.number == std::min(cycles / 2, 7))
    before = Holdings::at_rest();
  else if (cycle.number == cycles - 1)
    expect_nothing_left_since(before);
}

TEST(Loss, SurvivorsShrinkAndGoOn) {
  Kills kills(8, 60000);
  kills.run([&](const Cycle &cycle) {
    const Stream stream;
    ncclComm_t comm = nullptr;
    EXPECT_NCCL(ncclCommInitRank(&comm, Kills::kRanks, id_of(cycle), cycle.rank));
    EXPECT_EQ(work_until_failure(cycle, comm, stream), ncclRemoteError);
    EXPECT_TRUE(matches(ncclGetLastError(comm),
                        "rank " + std::to_string(cycle.victim) + " on .* has died"));
    int lost = cycle.victim;
    ncclComm_t rest = nullptr;
    EXPECT_NCCL(ncclCommShrink(comm, &lost, 1, &rest, nullptr, cycle.number % 2));
    EXPECT_NCCL((cycle.number % 3 == 0 ? ncclCommDestroy : ncclCommAbort)(comm));
    EXPECT_EQ(rank_in(rest), cycle.rank - (cycle.rank > lost ? 1 : 0));
    run_and_check({kAllReduce, 70000}, rest, stream);
    EXPECT_NCCL(ncclCommDestroy(rest));
    check_leftovers(cycle, kills.cycles());
  });
}

// A rank that dies before it has reached the id's maker cannot be told from a late one.
TEST(Loss, DuringInitIsAnErrorToo) {
  setenv("ROCSHMEM_BOOTSTRAP_TIMEOUT", "2", 1);
  Kills(4, 40000).run([](const Cycle &cycle) {
    const ncclUniqueId id = id_of(cycle);
    const Stream stream;
    cycle.allow_kill();
    ncclComm_t comm = nullptr;
    if (ncclCommInitRank(&comm, Kills::kRanks, id, cycle.rank) == ncclSuccess) {
      while (state_of(comm) == ncclSuccess)
        usleep(1000);
    } else {
      EXPECT_EQ(comm, nullptr);
    }
    cycle.expect_prompt_notice();
    EXPECT_TRUE(matches(ncclGetLastError(comm), "rank"));
    EXPECT_NCCL(ncclCommAbort(comm));
  });
  unsetenv("ROCSHMEM_BOOTSTRAP_TIMEOUT");
}

} // namespace
} // namespace test
