// Every collective against the model: alone, in groups and in graphs.
#include <cstring>
#include <deque>

#include "handles.hpp"

namespace test {
namespace {

Call random_call(std::mt19937 &random, int kind, size_t count) {
  Call call{static_cast<Kind>(kind), count, static_cast<ncclDataType_t>(random() % ncclNumTypes)};
  call.op = call.reduces() ? static_cast<int>(random() % kOperators) : ncclSum;
  call.root = static_cast<int>(random() % test_ranks());
  call.in_place = random() % 2 != 0;
  return call;
}

TEST(Collectives, EveryTypeWithEveryOperator) {
  const Comm comm;
  int turn = 0;
  for (int type = 0; type < ncclNumTypes; ++type)
    for (int op = 0; op < kOperators; ++op, ++turn)
      run_and_check({static_cast<Kind>((type + op) % (kReduceScatter + 1)), size_t{37} + turn % 3,
                     static_cast<ncclDataType_t>(type), op, turn % test_ranks(), turn % 5 < 2},
                    comm);
}

TEST(Collectives, EveryKindAtSizesOfEachProtocol) {
  const Comm comm;
  const Stream stream;
  std::mt19937 random(1);
  for (int kind = 0; kind < kKinds; ++kind)
    for (const size_t count : {0, 1, 1000, 40001})
      run_and_check(random_call(random, kind, count), comm, stream);
}

TEST(Collectives, InAGroupOfTwoCommunicatorsAndThreeStreams) {
  const Comm comms[2] = {Comm(), Comm()};
  const Stream streams[3];
  std::mt19937 random(2);
  std::deque<Collective> calls;
  for (int kind = 0; kind < kKinds; ++kind)
    calls.emplace_back(random_call(random, kind, 300 + kind), comms[kind % 2]);
  EXPECT_NCCL(ncclGroupStart());
  for (size_t i = 0; i < calls.size(); ++i) {
    EXPECT_NCCL(ncclGroupStart());
    EXPECT_NCCL(calls[i].enqueue(streams[i % 3]));
    EXPECT_NCCL(ncclGroupEnd());
  }
  EXPECT_HIP(hipStreamQuery(streams[0])); // Nothing starts before the outermost end.
  EXPECT_NCCL(ncclGroupEnd());
  streams[2].finish(); // Each communicator holds all its streams.
  for (const Collective &call : calls)
    call.check();
}

TEST(Collectives, InAGraphBetweenOtherCalls) {
  const Comm comm;
  const Stream stream;
  std::mt19937 random(3);
  std::deque<Collective> calls;
  for (int kind = 0; kind < kKinds; ++kind)
    calls.emplace_back(random_call(random, kind, kind % 2 != 0 ? 5001 : 64), comm);
  const Graph graph(stream, [&] {
    for (const Collective &call : calls)
      EXPECT_NCCL(call.enqueue(stream));
  });
  for (unsigned seed = 2; seed < 4; ++seed) {
    for (Collective &call : calls)
      call.fill(seed);
    graph.run();
    for (const Collective &call : calls)
      call.check();
    run_and_check({kGather, 9}, comm);
  }
}

// Rank 0 has every finite code. The others have zeros, so that only the scaling rounds.
TEST(Collectives, Fp8RoundsToNearestAndSaturates) {
  const Comm comm;
  for (const ncclDataType_t type : {ncclFloat8e4m3, ncclFloat8e5m2})
    for (const double factor : {1.0, 0.375, 1.75}) {
      const ShortFormat &format = ShortFormat::of(type);
      Bytes source;
      Bytes expected;
      for (unsigned code = 0; code < 256; ++code)
        if (format.is_finite(code)) {
          source.push_back(test_rank() == 0 ? code : 0x80);
          expected.push_back(format.encode(format.decode(code) * factor));
        }
      source.insert(source.end(), {0x7f, 0xfc}); // NaN, and in E5M2 minus infinity
      std::fill(source.end() - (test_rank() == 0 ? 0 : 2), source.end(), 0x80);
      expected.push_back(0x7f);
      expected.push_back(type == ncclFloat8e5m2 ? 0xfc
                                                : format.encode(format.decode(0xfc) * factor));
      const Buffer buffer(source);
      uint64_t scalar = format.encode(factor);
      ncclRedOp_t op = ncclSum;
      EXPECT_NCCL(ncclRedOpCreatePreMulSum(&op, &scalar, type, ncclScalarHostImmediate, comm));
      EXPECT_NCCL(ncclAllReduce(buffer.at(), buffer.at(), source.size(), type, op, comm, nullptr));
      EXPECT_HIP(hipStreamSynchronize(nullptr));
      EXPECT_EQ(buffer.read(), expected) << "type " << type << ", factor " << factor;
    }
}

// As above. A compiler may fuse the product with its conversion, and lose the sign of a zero.
TEST(Collectives, AScaledHalfKeepsItsSign) {
  const Comm comm;
  constexpr uint16_t kMinusZero = 0x8000;
  const std::vector<uint16_t> halves{kMinusZero, 0, 0x8001, 0xc000};
  const std::vector<uint16_t> quarters{kMinusZero, 0, kMinusZero, 0xb800};
  const auto as_bytes = [](const std::vector<uint16_t> &codes) {
    Bytes bytes(codes.size() * sizeof(uint16_t));
    std::memcpy(bytes.data(), codes.data(), bytes.size());
    return bytes;
  };
  const Buffer buffer(
      as_bytes(test_rank() == 0 ? halves : std::vector<uint16_t>(halves.size(), kMinusZero)));
  uint16_t quarter = 0x3400;
  ncclRedOp_t op = ncclSum;
  EXPECT_NCCL(ncclRedOpCreatePreMulSum(&op, &quarter, ncclHalf, ncclScalarHostImmediate, comm));
  EXPECT_NCCL(ncclAllReduce(buffer.at(), buffer.at(), halves.size(), ncclHalf, op, comm, nullptr));
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  EXPECT_EQ(buffer.read(), as_bytes(quarters));
}

// The staging memory holds 8 MiB of operands.
TEST(Large, ConversionsGoInParts) {
  const Comm comm;
  const size_t doubles = size_t{1} << 20;
  run_and_check({kReduceScatter, doubles / test_ranks() + 1001, ncclFloat64, ncclAvg, 0, true},
                comm);
  run_and_check({kReduce, doubles + 5, ncclInt64, kDeviceScalar, test_ranks() - 1}, comm);
  run_and_check({kWithBias, 2 * doubles + 3, ncclFloat8e4m3, ncclMax, 0, true}, comm);
}

} // namespace
} // namespace test
