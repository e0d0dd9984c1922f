// Calls that are refused. Every rank makes the same mistakes, so the communicator lives on.
#include "handles.hpp"

namespace test {
namespace {

TEST(BadInput, OfADataCallIsNamedAndChangesNothing) {
  const Comm comm;
  const Bytes before = random_elements(ncclInt, size_t{64} * test_ranks(), 1);
  const Buffer buffer(before);
  char *const at = buffer.at();
  const int ranks = test_ranks();
  const ncclResult_t kBad = ncclInvalidArgument;
  EXPECT_REFUSED(ncclAllReduce(at, at, 4, ncclNumTypes, ncclSum, comm, nullptr), kBad,
                 "the type is 12");
  EXPECT_REFUSED(ncclAllReduce(at, at, 4, ncclInt, ncclMaxRedOp, comm, nullptr), kBad,
                 "was not created");
  for (const ncclRedOp_t op : {ncclSum, ncclAvg}) {
    EXPECT_REFUSED(ncclAllReduce(nullptr, at, 4, ncclFloat, op, comm, nullptr), kBad, "null");
    EXPECT_REFUSED(ncclAllReduce(at, at, SIZE_MAX, ncclFloat, op, comm, nullptr), kBad,
                   "cannot reach");
    EXPECT_REFUSED(ncclAllReduce(at, at + 4, 4, ncclFloat, op, comm, nullptr), kBad, "overlap");
    EXPECT_REFUSED(ncclReduce(at, at, 4, ncclFloat, op, ranks, comm, nullptr), kBad,
                   "out of range");
  }
  EXPECT_REFUSED(ncclAllReduce(at + 1, at + 1, 4, ncclFloat, ncclAvg, comm, nullptr), kBad,
                 "not aligned");
  EXPECT_REFUSED(ncclAllReduceWithBias(at, at, 4, ncclFloat, ncclSum, comm, nullptr, at + 4), kBad,
                 "overlap");
  EXPECT_REFUSED(ncclGather(at, at, 4, ncclInt, -1, comm, nullptr), kBad, "root -1");
  EXPECT_REFUSED(ncclScatter(at, nullptr, 4, ncclInt, 0, comm, nullptr), kBad, "null");
  EXPECT_REFUSED(ncclGather(at + 4, at, 4, ncclInt, test_rank(), comm, nullptr), kBad, "overlap");
  EXPECT_REFUSED(ncclSend(at, 4, ncclInt, ranks, comm, nullptr), kBad, "the peer is");
  EXPECT_REFUSED(ncclRecv(nullptr, 4, ncclInt, 0, comm, nullptr), kBad, "null");
  EXPECT_REFUSED(ncclSend(at, 4, ncclInt, test_rank(), comm, nullptr), ncclInvalidUsage,
                 "1 sends to itself");
  const std::vector<size_t> zeros(ranks);
  std::vector<size_t> counts(ranks, 1);
  counts.back() = size_t{1} << 40;
  EXPECT_REFUSED(ncclAlltoAllv(at, counts.data(), zeros.data(), at, counts.data(), zeros.data(),
                               ncclInt, comm, nullptr),
                 kBad, "cannot reach");

  EXPECT_NCCL(ncclGroupStart());
  EXPECT_EQ(ncclBcast(at, 4, ncclNumTypes, 0, comm, nullptr), kBad);
  EXPECT_REFUSED(ncclGroupEnd(), kBad, "the type is 12");
  EXPECT_NCCL(ncclGroupStart());
  EXPECT_NCCL(ncclAllReduce(at, at, 4, ncclInt, ncclProd, comm, nullptr));
  ncclSimInfo_t estimate = NCCL_SIM_INFO_INITIALIZER;
  EXPECT_REFUSED(ncclGroupSimulateEnd(&estimate), ncclInvalidUsage, "no model");

  // The second send must not take the place of the first.
  EXPECT_NCCL(ncclGroupStart());
  EXPECT_EQ(ncclSend(nullptr, 4, ncclInt, (test_rank() + 1) % ranks, comm, nullptr), kBad);
  EXPECT_NCCL(ncclSend(at, 4, ncclInt, (test_rank() + 1) % ranks, comm, nullptr));
  EXPECT_NCCL(ncclRecv(at + 16, 4, ncclInt, (test_rank() + ranks - 1) % ranks, comm, nullptr));
  EXPECT_EQ(ncclGroupEnd(), kBad);

  run_and_check({kGather, 10}, comm);
  EXPECT_EQ(buffer.read(), before);
}

TEST(BadInput, AnOperatorServesOneTypeAndCommunicatorUntilDestroyed) {
  const Comm comm;
  const Comm other;
  float scalar = 2;
  ncclRedOp_t ops[2] = {};
  EXPECT_NCCL(ncclRedOpCreatePreMulSum(&ops[0], &scalar, ncclFloat, ncclScalarHostImmediate, comm));
  EXPECT_NCCL(
      ncclRedOpCreatePreMulSum(&ops[1], &scalar, ncclFloat, ncclScalarHostImmediate, other));
  const auto reduce = [&](ncclDataType_t type, ncclRedOp_t op) {
    return ncclAllReduce(nullptr, nullptr, 0, type, op, comm, nullptr);
  };
  EXPECT_NCCL(reduce(ncclFloat, ops[0]));
  EXPECT_REFUSED(reduce(ncclInt, ops[0]), ncclInvalidArgument, "created for type 7");
  EXPECT_REFUSED(reduce(ncclFloat, ops[1]), ncclInvalidArgument, "not created on this");
  EXPECT_NCCL(ncclRedOpDestroy(ops[0], comm));
  EXPECT_REFUSED(ncclRedOpDestroy(ops[0], comm), ncclInvalidArgument, "has been destroyed");
  EXPECT_REFUSED(ncclRedOpDestroy(ncclSum, comm), ncclInvalidArgument, "not created");
}

TEST(Local, BadStartsAndHandlesAreRefused) {
  const ncclResult_t kBad = ncclInvalidArgument;
  ncclUniqueId id{};
  ncclComm_t comm = nullptr;
  ncclComm_t part = nullptr;
  EXPECT_REFUSED(ncclCommInitRank(&comm, 1, id, 0), kBad, "did not make the unique id");
  EXPECT_NCCL(ncclGetUniqueId(&id));
  EXPECT_REFUSED(ncclCommInitRank(&comm, 2, id, 2), kBad, "rank 2 of 2");
  EXPECT_REFUSED(ncclCommInitRank(nullptr, 1, id, 0), kBad, "comm is null");
  EXPECT_REFUSED(ncclCommInitAll(&comm, 1, std::initializer_list<int>{99}.begin()), kBad,
                 "device 99");
  ncclConfig_t config{};
  EXPECT_REFUSED(ncclCommInitRankConfig(&comm, 1, id, 0, &config), kBad, "NCCL_CONFIG_INITIALIZER");
  config = NCCL_CONFIG_INITIALIZER;
  config.blocking = 2;
  EXPECT_REFUSED(ncclCommInitRankConfig(&comm, 1, id, 0, &config), kBad, "blocking is 2");
  config.size = offsetof(ncclConfig_t, blocking); // An older config ends sooner.
  EXPECT_NCCL(ncclCommInitRankConfig(&comm, 1, id, 0, &config));

  int ranks[] = {0, 1};
  void *handle = nullptr;
  EXPECT_REFUSED(ncclCommShrink(comm, ranks, 1, &part, nullptr, 0), kBad, "is the caller");
  EXPECT_REFUSED(ncclCommShrink(comm, ranks + 1, 1, &part, nullptr, 0), kBad,
                 "rank 1 cannot be left out");
  EXPECT_REFUSED(ncclCommShrink(comm, ranks, 0, &part, nullptr, 2), kBad, "flags is 2");
  EXPECT_REFUSED(ncclCommSplit(comm, -2, 0, &part, nullptr), kBad, "the color is -2");
  EXPECT_REFUSED(ncclCommRegister(comm, nullptr, 8, &handle), kBad, "null");
  EXPECT_REFUSED(ncclGroupEnd(), ncclInvalidUsage, "in no group");
  EXPECT_REFUSED(ncclMemAlloc(&handle, size_t{1} << 60), ncclUnhandledCudaError, "cannot allocate");
  EXPECT_NCCL(ncclCommDestroy(comm));
  EXPECT_REFUSED(ncclCommDestroy(comm), kBad, "not a live communicator");
  EXPECT_REFUSED(ncclBcast(nullptr, 0, ncclInt, 0, nullptr, nullptr), kBad,
                 "not a live communicator");
  EXPECT_TRUE(matches(ncclGetErrorString(kBad), "invalid argument"));
}

} // namespace
} // namespace test
