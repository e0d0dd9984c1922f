// The allreduce that is fused with a residual, RMSNorm and FP8.
#include "rmsnorm.hpp"

#include <cmath>

#include "graph.hpp"

namespace coll {

class GridNorm : public testing::Test {
protected:
  GridNorm() { Stage().open_scratch(world); }

  // Any twelve in a row have each value of each option. Only some members are aligned.
  NormOptions next_options() {
    using Options = NormOptions;
    const Options buffers[] = {{Options::kApart, true, Options::kApart},
                               {Options::kOnSource, true, Options::kOnResidual},
                               {Options::kApart, true, Options::kOnSource},
                               {Options::kApart, false, Options::kApart},
                               {Options::kOnSource, false, Options::kAbsent},
                               {Options::kOnSource, true, Options::kApart},
                               {Options::kApart, true, Options::kAbsent}};
    Options options = buffers[++turn % std::size(buffers)];
    options.scale = static_cast<Options::Scale>(turn % 4);
    options.format = turn / 4 % 2 == 0 ? ROCSHMEM_FP8_E4M3 : ROCSHMEM_FP8_E4M3_FNUZ;
    options.skew = (turn + test::my_pe()) % 3;
    options.epsilon = turn % 5 == 0 ? 3.0F : 1e-6F;
    return options;
  }

  const Operation sum = REDUCING(kReduce, kSum, rocshmem_half_t);
  const Team world;
  size_t turn = 0;
};

TEST_F(GridNorm, OnBothSidesOfEachCrossOverWithEveryOption) {
  for (const Element &element : {kHalf, kBfloat16}) {
    // Rows of 264 do not divide into even slices, and so take more room in two shots.
    for (const size_t hidden : {264, 1536}) {
      std::vector<size_t> batches{0, 1};
      for (const size_t last : grid_cross_overs(sum, world))
        batches.insert(batches.end(), {last / hidden, last / hidden + 1});
      for (const size_t rows : batches)
        NormCase(world, element, rows, hidden, next_options()).run();
    }
  }
}

TEST_F(GridNorm, TheShortestRows) {
  for (const size_t count : count_for_each_protocol(sum, world))
    NormCase(world, kHalf, std::min<size_t>(count / 8, 600), 8, next_options()).run();
}

// A row of more than 8,192 elements does not stay in registers.
TEST_F(GridNorm, LongRows) {
  for (const size_t hidden : {8192, 8200, 20008})
    for (const size_t rows : {1, 2})
      NormCase(world, rows == 1 ? kHalf : kBfloat16, rows, hidden, next_options()).run();
  NormCase(world, kHalf, 1, 262144, next_options()).run();
}

TEST_F(GridNorm, InSeveralRoundsOfThePipeline) {
  NormCase(world, kBfloat16, count_for_several_rounds(sum, world) / 2056, 2056, next_options())
      .run();
}

TEST_F(GridNorm, ARowOfZerosHasAScaleOfOne) {
  NormOptions options;
  options.has_residual = false;
  options.scale = NormOptions::kRowScales;
  NormCase(world, kHalf, 2, 64, options, [](int, size_t row, size_t, unsigned char *to) {
    set_real_value(kHalf, to, static_cast<float>(row));
  }).run();
}

// A row of ones leaves the weights as they are, and they have every pattern of bits.
TEST_F(GridNorm, EveryValueBecomesTheNearestFp8) {
  const Team alone(world, test::my_pe(), 1, 1);
  constexpr size_t kPatterns = 1 << 16;
  for (int choice = test::my_pe(); choice < 4; choice += test::n_pes()) {
    const Element element = choice % 2 == 0 ? kHalf : kBfloat16;
    const NormOptions options{NormOptions::kApart,
                              false,
                              NormOptions::kAbsent,
                              NormOptions::kUnscaled,
                              choice / 2 == 0 ? ROCSHMEM_FP8_E4M3 : ROCSHMEM_FP8_E4M3_FNUZ,
                              0,
                              0};
    NormCase test(alone, element, 1, kPatterns, options,
                  [&](int, size_t, size_t, unsigned char *to) { set_real_value(element, to, 1); });
    std::vector<uint16_t> patterns(kPatterns);
    std::iota(patterns.begin(), patterns.end(), 0);
    std::memcpy(&test.before[test.weight.start], patterns.data(), test.weight.bytes);
    test.run();
  }
}

TEST_F(GridNorm, AGraphIsCapturedBeforeTheTeamsFirstCall) {
  const Team team = copy_of(world);
  NormCase test(team, kHalf, 5, 1536, next_options());
  test.load();
  const Graph graph(test.stream, [&] { EXPECT_EQ(test.start(), 0); });
  test.norm = {}; // The call has read it.
  for (int replay = 0; replay < 3; ++replay) {
    test.load();
    graph.launch(test.stream);
    test.expect_result();
  }
}

TEST_F(GridNorm, BadInputChangesNothingAndTheTeamGoesOn) {
  const auto after = [](const void *start, int bytes) {
    return Address{const_cast<char *>(static_cast<const char *>(start)) + bytes};
  };
  NormOptions options;
  options.scale = NormOptions::kRowScales;
  NormCase test(world, kHalf, 3, 64, options);
  auto &call = test.call;
  rocshmem_rmsnorm_t &norm = test.norm;
  const std::function<void()> faults[] = {
      [&] { call.team = ROCSHMEM_TEAM_INVALID; },
      [&] { call.hidden = 0; },
      [&] { call.hidden = 60; },
      [&] { call.hidden = 262152; },
      [&] { call.rows = SIZE_MAX; },
      [&] { call.rows = size_t{1} << 58; },
      [&] { call.norm = nullptr; },
      [&] { call.dest = {nullptr}; },
      [&] { call.source = unreachable(); },
      [&] { call.dest = after(call.source.value, 16); },
      [&] { norm.weight = nullptr; },
      [&] { norm.weight = unreachable(); },
      [&] { norm.weight = call.dest; },
      [&] { norm.residual = unreachable(); },
      [&] { norm.residual = call.dest; },
      [&] { norm.residual_out = unreachable(); },
      [&] { norm.residual_out = call.dest; },
      [&] { norm.residual_out = after(norm.residual, 16); },
      [&] { norm.epsilon = -1; },
      [&] { norm.epsilon = NAN; },
      [&] { norm.fp8 = nullptr; },
      [&] { norm.fp8 = unreachable(); },
      [&] { norm.fp8 = call.source; },
      [&] { std::memset(&norm.fp8_format, 1, sizeof norm.fp8_format); },
      [&] { norm.fp8_scale = after(norm.weight, 0); },
      [&] { norm.fp8_row_scales = after(norm.fp8_row_scales, 2); },
  };
  for (const auto &spoil : faults) {
    SCOPED_TRACE(&spoil - faults);
    test.load();
    spoil();
    EXPECT_NE(test.start(), 0);
    EXPECT_TRUE(test::same_bytes(test.read(), test.before));
  }
  test.run();
}

// test_fatal.py runs this, and expects the job to end. PE 1 differs as the variable says.
TEST_F(GridNorm, DISABLED_MembersDisagree) {
  const std::string how = test::my_pe() == 1 ? getenv("ROCSHMEM_TEST_FAULT") : "";
  const size_t rows = std::stoul(getenv("ROCSHMEM_TEST_COUNT"));
  const size_t halved = how == "hidden" ? 1 : 0;
  NormCase test(world, how == "type" ? kBfloat16 : kHalf, (rows << halved) + (how == "count"),
                1024 >> halved, {});
  test.load();
  if (how == "plain")
    rocshmem_half_sum_reduce_on_stream(world.handle, test.call.dest, test.call.source, rows * 1024,
                                       test.stream);
  else
    test.start();
  test.read();
  test::finish_everywhere();
}

} // namespace coll
