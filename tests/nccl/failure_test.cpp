// Failures in which every process lives: the communicator stops, and all else goes on.
#include <thread>

#include "handles.hpp"

namespace test {
namespace {

class Failures : public testing::Test {
protected:
  void SetUp() override {
    if (test_ranks() < 2)
      GTEST_SKIP() << "it needs two ranks";
  }

  // Waits for the failure. The ranks then start afresh from the failed communicator.
  void expect_failure(ncclComm_t comm, ncclResult_t result, const std::string &pattern) {
    stream.finish();
    while (state_of(comm) == ncclSuccess)
      usleep(1000);
    EXPECT_EQ(state_of(comm), result);
    EXPECT_TRUE(matches(ncclGetLastError(comm), pattern));
    EXPECT_EQ(ncclBcast(nullptr, 0, ncclInt, 0, comm, stream), result);
    test_barrier();
  }

  const Stream stream;
  const bool is_last = test_rank() == test_ranks() - 1;
  const std::string last = std::to_string(test_ranks() - 1);
};

// The calls that follow the bad one must not take its place.
TEST_F(Failures, RanksThatDisagreeAllLearnOfIt) {
  const Comm bystander;
  ncclComm_t comm = Comm().release();
  const std::pair<Call, Call> pairs[] = {
      {{kAllReduce, 100}, {kAllReduce, 101}},
      {{kAllGather, 100}, {kAllGather, 400000}},
      {{kAllReduce, 50, ncclFloat, ncclAvg}, {kAllReduce, 50, ncclFloat, ncclSum}},
      {{kReduce, 50, ncclFloat, ncclAvg, 1}, {kReduce, 50, ncclFloat, kHostScalar, 1}},
      {{kAllReduce, 50, ncclInt, ncclAvg}, {kWithBias, 50, ncclInt, ncclAvg}},
      {{kReduce, 64, ncclFloat8e4m3}, {kReduce, 64, ncclFloat8e5m2}},
      {{kGather, 8}, {kGather, 8, ncclInt, ncclSum, 1}}};
  for (const auto &[usual, odd] : pairs) {
    const Collective first(is_last ? odd : usual, comm);
    const Collective second(usual, comm);
    for (const Collective *call : {&first, &second})
      (void)call->enqueue(stream); // The failure may come even before this returns.
    stream.finish();
    EXPECT_EQ(state_of(comm), ncclInvalidUsage);
    expect_failure(comm, ncclInvalidUsage,
                   "the ranks disagree: this rank called .* but rank [0-9] called");
    ncclComm_t next = nullptr;
    EXPECT_NCCL(ncclCommShrink(comm, nullptr, 0, &next, nullptr, NCCL_SHRINK_ABORT));
    EXPECT_NCCL(ncclCommAbort(std::exchange(comm, next)));
  }
  run_and_check({kAllReduce, 200000}, comm, stream);
  run_and_check({kAllReduce, 100}, bystander, stream);
  EXPECT_NCCL(ncclCommDestroy(comm));
}

TEST_F(Failures, ACallThatOneRankRefusesFailsTheOthers) {
  const Comm comm;
  const Buffer buffer(16);
  EXPECT_EQ(ncclAllReduce(buffer.at(), buffer.at(), 4, is_last ? ncclNumTypes : ncclInt, ncclSum,
                          comm, stream),
            is_last ? ncclInvalidArgument : ncclSuccess);
  expect_failure(comm, ncclInvalidUsage, "refused its arguments");
}

TEST_F(Failures, AMessageOfAnotherSizeIsNamed) {
  for (const size_t sent : {0, 200000}) {
    const Comm comm;
    const Buffer buffer(test_rank() == 0 ? 40 : sent);
    if (is_last) {
      EXPECT_NCCL(ncclSend(buffer.at(), sent, ncclChar, 0, comm, stream));
    } else if (test_rank() == 0) {
      EXPECT_NCCL(ncclRecv(buffer.at(), 10, ncclInt, test_ranks() - 1, comm, stream));
    }
    expect_failure(comm, ncclInvalidUsage,
                   "rank " + last + " sends " + std::to_string(sent) +
                       " bytes, but this rank receives 40");
    (void)buffer.read();
  }
}

using Stalls = Failures; // The watchdog finds these by asking the kernels what they wait for.

// With three ranks or more, rank 1 leaves in good order, and must not be blamed.
TEST_F(Stalls, AnUnmatchedSendTimesOut) {
  setenv("ROCSHMEM_TIMEOUT", "1", 1);
  Comm comm;
  unsetenv("ROCSHMEM_TIMEOUT");
  const Buffer buffer(4);
  if (test_rank() == 1 && !is_last) {
    EXPECT_NCCL(ncclCommDestroy(comm.release()));
    test_barrier();
    return;
  }
  if (test_rank() == 0) {
    EXPECT_NCCL(ncclSend(buffer.at(), 1, ncclInt, test_ranks() - 1, comm, stream));
  }
  expect_failure(comm, ncclRemoteError,
                 "timed out.* for rank " + last + " to make the matching receive");
}

// The last rank never makes the call. Rank 0 has many queued, which all end.
TEST_F(Failures, AnotherThreadAbortsACallThatHangs) {
  ncclComm_t comm = Comm().release();
  const Collective sum({kAllReduce, 300000}, comm);
  for (int i = 0; i < 20 && !is_last; ++i)
    EXPECT_NCCL(sum.enqueue(stream));
  test_barrier();
  if (test_rank() == 0) {
    std::thread aborter([&] { EXPECT_NCCL(ncclCommAbort(comm)); });
    stream.finish();
    aborter.join();
    test_barrier();
  } else {
    expect_failure(comm, ncclRemoteError, "rank 0 has stopped the communicator's calls");
    EXPECT_NCCL(ncclCommDestroy(comm));
  }
}

// Only one lane waits for the message. The copy that follows needs no other rank, and so would run.
TEST_F(Failures, NothingRunsBehindAStoppedCall) {
  const Comm comm;
  const Bytes before = random_elements(ncclUint8, 200, 1);
  const Buffer buffer(before);
  const int rank = test_rank();
  EXPECT_NCCL(ncclRecv(buffer.at(), 50, ncclChar, (rank + 1) % test_ranks(), comm, stream));
  EXPECT_NCCL(ncclGroupStart());
  EXPECT_NCCL(ncclSend(buffer.at(100), 50, ncclChar, rank, comm, stream));
  EXPECT_NCCL(ncclRecv(buffer.at(150), 50, ncclChar, rank, comm, stream));
  EXPECT_NCCL(ncclGroupEnd());
  test_barrier();
  if (is_last) {
    EXPECT_NCCL(ncclCommRevoke(comm, NCCL_REVOKE_DEFAULT));
  }
  expect_failure(comm, ncclRemoteError, "rank " + last + " has stopped");
  EXPECT_EQ(buffer.read(), before);
}

// Only rank 0 calls, and its second split is queued behind the first.
TEST_F(Failures, AnAbortedSplitFailsItsParent) {
  const Comm comm;
  if (test_rank() == 0) {
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.blocking = 0;
    ncclComm_t parts[2] = {};
    for (ncclComm_t &part : parts)
      EXPECT_EQ(ncclCommSplit(comm, 0, 0, &part, &config), ncclInProgress);
    EXPECT_NCCL(ncclCommAbort(parts[1]));
    EXPECT_NCCL(ncclCommAbort(parts[0]));
  }
  expect_failure(comm, ncclRemoteError, "ncclCommSplit: rank 0 has stopped");
}

// Nobody asks for the state, so the destroy must tell.
TEST_F(Stalls, ARankThatLeavesEarlyIsNamed) {
  ncclComm_t comm = Comm().release();
  if (is_last) {
    EXPECT_NCCL(ncclCommAbort(comm));
    return;
  }
  const Buffer buffer(4);
  EXPECT_NCCL(ncclRecv(buffer.at(), 1, ncclInt, test_ranks() - 1, comm, stream));
  EXPECT_REFUSED(ncclCommDestroy(comm), ncclRemoteError, "rank " + last + " left early");
}

} // namespace
} // namespace test
