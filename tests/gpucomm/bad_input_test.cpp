// Refusals. Every rank makes each bad call, after which the communicator must still work.
#include <climits>

#include "model.hpp"

namespace test {
namespace {

class BadInput : public Joined {
protected:
  // One element is good for every kind, and two are too many.
  [[nodiscard]] Call good(Kind kind) const {
    Call call{kind, 1, GA_INT, GA_SUM, rank, source, dest};
    call.source_offset = kBytes - call.source_bytes();
    call.dest_offset = kBytes - call.dest_bytes();
    return call;
  }

  void expect_refusal(const Call &call, int status, const char *words) const {
    EXPECT_EQ(call(comm), status) << "kind " << call.kind << ", " << words;
    EXPECT_NE(std::string(gpucomm_error(context)).find(words), std::string::npos)
        << gpucomm_error(context) << " lacks " << words;
  }

  void TearDown() override {
    EXPECT_EQ(download(source), Bytes(kBytes, 1));
    EXPECT_EQ(download(dest), Bytes(kBytes, 2));
    expect_usable(comm);
  }

  static constexpr size_t kBytes = 100;
  const Buffer source = upload(context, Bytes(kBytes, 1));
  const Buffer dest = upload(context, Bytes(kBytes, 2));
  const Buffer foreign = upload(new_context(), Bytes(kBytes));
};

// Each step adds a fault that outranks those before it.
TEST_F(BadInput, TheFirstCheckThatFailsDecides) {
  for (const Kind kind : kKinds) {
    const bool has_dest = kind != kBroadcast;
    const bool has_blocks = kind == kReduceScatter || kind == kAllGather;
    Call call = good(kind);
    const auto add = [&](bool applies, auto &field, auto value, int status, const char *words) {
      if (!applies)
        return;
      field = value;
      expect_refusal(call, status, words);
    };
    add(kind == kBroadcast, call.root, ranks, GA_COMM_ERROR, "root is");
    add(has_dest, call.dest_offset, call.dest_offset + 1, GA_VALUE_ERROR,
        "fit dest, which has 100.");
    add(has_blocks, call.dest, foreign.get(), GA_VALUE_ERROR, "dest belongs");
    add(true, call.source_offset, call.source_offset + 1, GA_VALUE_ERROR,
        "fit src, which has 100.");
    add(call.reduces(), call.op, 4, GA_INVALID_ERROR, "opcode is 4");
    add(true, call.type, GA_UINT, GA_INVALID_ERROR, "typecode is 6");
    add(has_dest && !has_blocks, call.dest, foreign.get(), GA_VALUE_ERROR, "dest belongs");
    add(true, call.source, foreign.get(), GA_VALUE_ERROR, "src belongs");
    add(true, call.count, size_t{INT_MAX} + 1, GA_XLARGE_ERROR, "INT_MAX");
    add(has_dest, call.dest, nullptr, GA_VALUE_ERROR, "dest is null");
    add(true, call.source, nullptr, GA_VALUE_ERROR, "src is null");
    EXPECT_EQ(good(kind)(nullptr), GA_VALUE_ERROR);
  }
}

TEST_F(BadInput, OnlySevenTypesFourOperationsAndRealRoots) {
  for (const Kind kind : kKinds) {
    Call call = good(kind);
    for (call.type = GA_BUFFER; call.type <= GA_DELIM + 1; ++call.type)
      if (std::count(std::begin(kTypes), std::end(kTypes), call.type) == 0)
        expect_refusal(call, GA_INVALID_ERROR, "typecode");
  }
  expect_refusal({kAllReduce, 0, GA_INT, -1, 0, source, dest}, GA_INVALID_ERROR, "opcode");
  for (const int root : {-1, ranks})
    for (const Kind kind : {kReduce, kBroadcast})
      expect_refusal({kind, 0, GA_INT, GA_SUM, root, source}, GA_COMM_ERROR, "root is");
}

TEST_F(BadInput, RangesThatOverlapInPartAreRefused) {
  expect_refusal({kAllReduce, 2, GA_INT, GA_SUM, 0, source, source, 0, 4}, GA_VALUE_ERROR,
                 "overlap");
}

TEST_F(BadInput, NothingWrapsPastACheck) {
  for (const Kind kind : kKinds) {
    for (const size_t offset : {kBytes + 1, SIZE_MAX - 1})
      for (const size_t count : {0, 1}) {
        expect_refusal({kind, count, GA_INT, GA_SUM, rank, source, dest, offset, 0}, GA_VALUE_ERROR,
                       "fit src");
        if (kind != kBroadcast)
          expect_refusal({kind, count, GA_INT, GA_SUM, rank, source, dest, 0, offset},
                         GA_VALUE_ERROR, "fit dest");
      }
    EXPECT_OK((Call{kind, 0, GA_INT, GA_SUM, 0, source, dest, kBytes, kBytes})(comm));
  }
  Call call = good(kReduceScatter);
  call.count = INT_MAX / ranks;
  expect_refusal(call, GA_VALUE_ERROR, "fit src");
  for (const size_t count : {call.count + 1, SIZE_MAX / std::max(ranks, 2) + 1}) {
    call.count = count;
    expect_refusal(call, GA_XLARGE_ERROR, "INT_MAX");
  }
}

// test_programs.py runs this, and expects the job to end. Rank 1 differs as the variable says.
TEST_F(BadInput, DISABLED_RanksDisagree) {
  const std::string how = getenv("ROCSHMEM_TEST_FAULT");
  const size_t count = std::stoul(getenv("ROCSHMEM_TEST_COUNT"));
  const Buffer data = upload(context, Bytes(count * sizeof(int)));
  const Kind kind = how == "root" ? kReduce : how == "moved type" ? kBroadcast : kAllReduce;
  Call call{kind, count, GA_INT, GA_SUM, 0, data, data};
  if (rank == 1) {
    call.count = how == "count" ? count - 1 : how == "zero" ? 0 : count;
    call.type = how == "type" || how == "moved type" ? GA_FLOAT : GA_INT;
    call.op = how == "op" ? GA_MAX : GA_SUM;
    call.root = how == "root" ? 1 : 0;
    call.source_offset = how == "refusal" ? sizeof(int) : 0;
  }
  call(comm);
  download(data);
}

} // namespace
} // namespace test
