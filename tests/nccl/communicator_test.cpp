// Starting, splitting, shrinking and ending communicators.
#include <deque>
#include <thread>

#include "handles.hpp"
#include "leftovers.hpp"

namespace test {
namespace {

ncclResult_t poll(ncclComm_t comm) {
  while (state_of(comm) == ncclInProgress)
    usleep(1000);
  return state_of(comm);
}

ncclConfig_t without_blocking() {
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  config.blocking = 0;
  return config;
}

TEST(Communicators, AnswerQueriesAndTakeRegistrations) {
  const Comm comm;
  int version = 0;
  int device = -1;
  int current = -2;
  EXPECT_NCCL(ncclGetVersion(&version));
  EXPECT_EQ(version, NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH));
  EXPECT_EQ(rank_in(comm), test_rank());
  EXPECT_EQ(size_of(comm), test_ranks());
  EXPECT_NCCL(ncclCommCuDevice(comm, &device));
  EXPECT_HIP(hipGetDevice(&current));
  EXPECT_EQ(device, current);
  const Buffer buffer(4096);
  void *handle = nullptr;
  ncclWindow_t window = nullptr;
  EXPECT_NCCL(ncclCommRegister(comm, buffer.at(), 4096, &handle));
  EXPECT_NCCL(ncclCommWindowRegister(comm, buffer.at(), 4096, &window, NCCL_WIN_COLL_SYMMETRIC));
  EXPECT_TRUE(handle != nullptr && window != nullptr);
  EXPECT_NCCL(ncclCommWindowDeregister(comm, window));
  EXPECT_NCCL(ncclCommDeregister(comm, handle));
}

// Rank 1 has no color. The rest make the even ranks and the odd ones, each from the highest down.
TEST(Communicators, SplitByColorInTheOrderOfTheKeys) {
  const Comm comm;
  const int rank = test_rank();
  ncclComm_t part = comm;
  EXPECT_NCCL(
      ncclCommSplit(comm, rank == 1 ? NCCL_SPLIT_NOCOLOR : rank % 2, -rank, &part, nullptr));
  if (rank == 1) {
    EXPECT_EQ(part, nullptr);
  } else {
    EXPECT_EQ(rank_in(part), (test_ranks() - 1 - rank) / 2);
    EXPECT_EQ(size_of(part), rank % 2 == 0 ? (test_ranks() + 1) / 2 : test_ranks() / 2 - 1);
    run_and_check({kAllGather, 100}, part);
  }
  run_and_check({kAllReduce, 100}, comm);
  EXPECT_NCCL(ncclCommDestroy(part));
}

TEST(Communicators, ShrinkAgainAndAgainWithoutRankZero) {
  ncclComm_t comm = Comm().release();
  for (int removed = 0; removed < std::min({test_rank(), test_ranks() - 1, 2}); ++removed) {
    int zero[] = {0, 0};
    ncclComm_t part = nullptr;
    EXPECT_NCCL(ncclCommShrink(comm, zero, 2, &part, nullptr, NCCL_SHRINK_DEFAULT));
    EXPECT_NCCL(ncclCommDestroy(std::exchange(comm, part)));
    EXPECT_EQ(rank_in(comm), test_rank() - removed - 1);
    run_and_check({kAlltoAll, 33}, comm);
  }
  EXPECT_NCCL(ncclCommDestroy(comm));
}

TEST(Communicators, StartSplitAndFinalizeWithoutBlocking) {
  ncclConfig_t config = without_blocking();
  ncclUniqueId ids[] = {shared_id(), {}};
  if (test_ranks() > 1)
    ids[1] = shared_id();
  ncclComm_t comm = nullptr;
  EXPECT_EQ(ncclCommInitRankScalable(&comm, test_ranks(), test_rank(), std::min(test_ranks(), 2),
                                     ids, &config),
            ncclInProgress);
  EXPECT_NCCL(poll(comm));
  ncclComm_t parts[2] = {};
  EXPECT_NCCL(ncclGroupStart());
  EXPECT_NCCL(
      ncclCommSplit(comm, test_rank() == 0 ? NCCL_SPLIT_NOCOLOR : 0, 0, &parts[0], nullptr));
  EXPECT_NCCL(ncclCommSplit(comm, 7, -test_rank(), &parts[1], nullptr));
  EXPECT_EQ(ncclGroupEnd(), ncclInProgress);
  EXPECT_NCCL(poll(comm));
  EXPECT_EQ(parts[0] == nullptr, test_rank() == 0);
  EXPECT_EQ(rank_in(parts[1]), test_ranks() - 1 - test_rank());
  const Collective sum({kAllReduce, 5000}, parts[1]);
  EXPECT_NCCL(sum.enqueue(nullptr));
  const ncclResult_t finalized = ncclCommFinalize(parts[1]);
  EXPECT_TRUE(finalized == ncclSuccess || finalized == ncclInProgress);
  EXPECT_NCCL(poll(parts[1]));
  sum.check();
  EXPECT_REFUSED(sum.enqueue(nullptr), ncclInvalidUsage, "has been finalized");
  for (ncclComm_t each : {comm, parts[0], parts[1]})
    EXPECT_NCCL(ncclCommDestroy(each));
  EXPECT_EQ(Holdings::at_rest().threads, 0);
}

TEST(Communicators, ShrinksThatDoNotBlockOutliveTheirParent) {
  ncclComm_t comm = Comm().release();
  ncclConfig_t config = without_blocking();
  ncclComm_t parts[2] = {};
  for (ncclComm_t &part : parts)
    EXPECT_EQ(ncclCommShrink(comm, nullptr, 0, &part, &config, NCCL_SHRINK_DEFAULT),
              ncclInProgress);
  EXPECT_NCCL(ncclCommAbort(comm));
  for (ncclComm_t part : parts) {
    EXPECT_NCCL(poll(part));
    const Collective sum({kAllReduce, 10}, part);
    EXPECT_NCCL(ncclGroupStart());
    EXPECT_NCCL(sum.enqueue(nullptr));
    EXPECT_NCCL(ncclCommDestroy(part));
    EXPECT_NCCL(ncclGroupEnd());
    sum.check();
  }
}

TEST(Local, OneThreadDrivesSeveralRanks) {
  constexpr int kRanks = 3;
  const int devices[kRanks] = {};
  ncclComm_t comms[kRanks] = {};
  EXPECT_NCCL(ncclCommInitAll(comms, kRanks, devices));
  const Stream streams[kRanks];
  for (const Call &call : {Call{kAllReduce, 1000, ncclBfloat16, ncclAvg}, Call{kScatter, 30000}}) {
    std::deque<Collective> sides;
    for (ncclComm_t comm : comms)
      sides.emplace_back(call, comm);
    EXPECT_NCCL(ncclGroupStart());
    for (int rank = 0; rank < kRanks; ++rank)
      EXPECT_NCCL(sides[rank].enqueue(streams[rank]));
    EXPECT_NCCL(ncclGroupEnd());
    for (int rank = 0; rank < kRanks; ++rank) {
      streams[rank].finish();
      sides[rank].check();
    }
  }
  for (ncclComm_t comm : comms)
    EXPECT_NCCL(ncclCommDestroy(comm));
}

// The other rank never comes.
TEST(Local, AStartCanBeAborted) {
  ncclUniqueId id;
  EXPECT_NCCL(ncclGetUniqueId(&id));
  for (const int rank : {0, 1}) {
    ncclConfig_t config = without_blocking();
    ncclComm_t comm = nullptr;
    EXPECT_EQ(ncclCommInitRankConfig(&comm, 2, id, rank, &config), ncclInProgress);
    EXPECT_EQ(state_of(comm), ncclInProgress);
    EXPECT_REFUSED(ncclBcast(nullptr, 0, ncclInt, 0, comm, nullptr), ncclInvalidUsage,
                   "still starting");
    EXPECT_NCCL(ncclCommAbort(comm));
    EXPECT_NCCL(ncclGetUniqueId(&id));
  }
  ncclComm_t comm = nullptr;
  std::thread aborter([&] {
    while (__atomic_load_n(&comm, __ATOMIC_ACQUIRE) == nullptr)
      usleep(1000);
    EXPECT_NCCL(ncclCommAbort(comm));
  });
  EXPECT_REFUSED(ncclCommInitRank(&comm, 2, id, 0), ncclRemoteError, "aborted while it started");
  aborter.join();
}

TEST(Local, TwoRanksWithOneNumberBothFail) {
  ncclUniqueId id;
  ncclComm_t comms[2] = {};
  EXPECT_NCCL(ncclGetUniqueId(&id));
  EXPECT_NCCL(ncclGroupStart());
  for (ncclComm_t &comm : comms)
    EXPECT_NCCL(ncclCommInitRank(&comm, 2, id, 1));
  EXPECT_REFUSED(ncclGroupEnd(), ncclSystemError, "both gave rank 1");
  EXPECT_TRUE(comms[0] == nullptr && comms[1] == nullptr);
}

} // namespace
} // namespace test
