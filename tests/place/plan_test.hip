// Page plans, with no job.
#include "model.hpp"

namespace test {
namespace {

constexpr size_t kLargePage = 2 << 20;

size_t count_runs(std::vector<int> owners) {
  return std::unique(owners.begin(), owners.end()) - owners.begin();
}

Plan vote_byte_by_byte(const Layout &layout, size_t element_bytes, size_t page_bytes) {
  Plan result{};
  const size_t total = volume(layout.dims) * element_bytes;
  for (size_t first = 0; first < total; first += page_bytes) {
    std::vector<int> voters;
    std::map<int, size_t> votes;
    for (size_t byte = first; byte < std::min(total, first + page_bytes); ++byte)
      ++votes[voters.emplace_back(layout.owner(byte / element_bytes))];
    const int winner = *std::max_element(voters.begin(), voters.end(),
                                         [&](int a, int b) { return votes[a] < votes[b]; });
    result.owners.push_back(winner);
    result.stats.misplaced_bytes += voters.size() - votes[winner];
  }
  return result;
}

TEST(Plan, WorkedExamples) {
  const struct {
    Layout layout;
    size_t element_bytes, page_bytes;
    const char *owners;
    size_t misplaced, runs;
  } examples[] = {{{shape(11), {blocked(0)}, shape(3)}, 4, 16, "012", 0, 3},
                  {{shape(11), {blocked(0)}, shape(3)}, 4, 12, "0112", 8, 3},
                  {{shape(5), {blocked(0)}, shape(4)}, 4, 8, "012", 0, 3},
                  {{shape(14), {block_cyclic(0, 3)}, shape(2)}, 8, 32, "0110", 32, 3},
                  {{shape(5, 3), {cyclic(0), kWhole}, shape(2)}, 4, 16, "0010", 24, 3},
                  {{shape(3, 5), {blocked(1), blocked(0)}, shape(3, 2)}, 2, 8, "0142", 12, 4}};
  for (const auto &example : examples) {
    SCOPED_TRACE(&example - examples);
    const Plan got = plan(example.layout.partition(), example.element_bytes, example.page_bytes);
    std::string owners;
    for (const int owner : got.owners)
      owners += std::to_string(owner);
    EXPECT_EQ(owners, example.owners);
    EXPECT_EQ(got.stats.misplaced_bytes, example.misplaced);
    EXPECT_EQ(got.stats.runs, example.runs);
  }
}

TEST(Plan, MatchesAVoteOfEveryByte) {
  std::mt19937 random(2);
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Layout layout = random_layout(random);
    const size_t element_bytes = 1 + random() % 8;
    const size_t page_bytes = element_bytes + random() % (round % 2 == 0 ? 10 : 200);
    const Plan got = plan(layout.partition(), element_bytes, page_bytes);
    const Plan wanted = vote_byte_by_byte(layout, element_bytes, page_bytes);
    EXPECT_EQ(got.owners, wanted.owners);
    EXPECT_EQ(got.stats.misplaced_bytes, wanted.stats.misplaced_bytes);
    EXPECT_EQ(got.stats.runs, count_runs(wanted.owners));
    EXPECT_EQ(got.stats.total_bytes, volume(layout.dims) * element_bytes);
    EXPECT_TRUE(got.stats.exact);
  }
}

TEST(Plan, IsExactUpToItsBound) {
  const auto is_exact = [](size_t elements, size_t page_bytes) {
    return plan(Layout{shape(elements), {cyclic(0)}, shape(2)}.partition(), 1, page_bytes)
        .stats.exact;
  };
  EXPECT_TRUE(is_exact(65534, 4096));
  EXPECT_FALSE(is_exact(65535, 4096));
  EXPECT_TRUE(is_exact(99998, 10));
  EXPECT_FALSE(is_exact(99999, 10));
}

TEST(Plan, SamplingGivesAPageWithOneOwnerToIt) {
  // The last page has two bytes, both PE 2's.
  const Layout layout{shape(2, 6 * 32768 + 1), {kWhole, block_cyclic(0, 32768)}, shape(4)};
  const Plan got = plan(layout.partition(), 1, 65536);
  EXPECT_FALSE(got.stats.exact);
  EXPECT_EQ(got.owners, (std::vector<int>{0, 1, 2, 3, 0, 1, 2}));
  EXPECT_EQ(got.stats.misplaced_bytes, 0U);
}

TEST(Plan, SamplingFindsTheMajorityAndEstimatesTheRest) {
  // In each page PE 0 has two blocks, and PE 1 one.
  const Layout layout{shape(48, 1 << 16), {block_cyclic(0, 16)}, shape(2)};
  const Plan got = plan(layout.partition(), 1, 48 * 8);
  EXPECT_FALSE(got.stats.exact);
  EXPECT_GT(std::count(got.owners.begin(), got.owners.end(), 0), got.owners.size() * 0.99);
  EXPECT_NEAR(got.stats.misplaced_bytes, got.stats.total_bytes / 3.0, got.stats.total_bytes * 0.02);
}

TEST(Plan, SamplingSpreadsEvenlyMixedPagesAndRepeatsItself) {
  const Layout layouts[] = {{shape(size_t{1} << 30), {cyclic(0)}, shape(4)},
                            {shape(size_t{1} << 30), {cyclic(0)}, shape(3)},
                            // Each page is one row, in 16 equal blocks.
                            {shape(kLargePage / 8, 8192), {blocked(0)}, shape(16)}};
  for (const Layout &layout : layouts) {
    const Plan got = plan(layout.partition(), 8, kLargePage);
    EXPECT_FALSE(got.stats.exact);
    const auto pes = static_cast<int>(layout.grid[0]);
    const double fair = static_cast<double>(got.owners.size()) / pes;
    for (int pe = 0; pe < pes; ++pe)
      EXPECT_NEAR(std::count(got.owners.begin(), got.owners.end(), pe), fair, fair / 5) << pe;
    // These come from two runs of the planner.
    EXPECT_EQ(got.stats.runs, count_runs(got.owners));
  }
}

TEST(Plan, HandlesSixtyFourGibibytesInDefaultPages) {
  const Plan got =
      plan(Layout{shape(1 << 22, 4096), {kWhole, blocked(0)}, shape(8)}.partition(), 4, 0);
  EXPECT_EQ(got.stats.page_bytes, kLargePage);
  ASSERT_EQ(got.owners.size(), 32768U);
  EXPECT_TRUE(got.stats.exact);
  for (size_t page = 0; page < got.owners.size(); ++page)
    ASSERT_EQ(got.owners[page], static_cast<int>(page / 4096));
}

TEST(Plan, FillsNoMoreThanItsCapacityAndNothingOnBadInput) {
  const Partition partition = Layout{shape(11), {blocked(0)}, shape(3)}.partition();
  const Partition huge = Layout{shape(size_t{1} << 60), {}, shape(1)}.partition();
  const Partition invalid{};
  std::vector<int> owners(4, -1);
  rocshmem_place_stats_t stats{};
  for (const int status : {rocshmem_place_plan(nullptr, 4, 16, owners.data(), 4, &stats),
                           rocshmem_place_plan(&invalid, 4, 16, owners.data(), 4, &stats),
                           rocshmem_place_plan(&partition, 0, 16, owners.data(), 4, &stats),
                           rocshmem_place_plan(&partition, 17, 16, owners.data(), 4, &stats),
                           rocshmem_place_plan(&huge, 8, 0, owners.data(), 4, &stats),
                           rocshmem_place_plan(&huge, 16, 0, owners.data(), 4, &stats),
                           rocshmem_place_plan(&partition, 4, 16, nullptr, 1, &stats)})
    EXPECT_EQ(status, ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(stats.pages, 0U);
  EXPECT_EQ(rocshmem_place_plan(&partition, 4, 16, owners.data(), 2, &stats), ROCSHMEM_PLACE_OK);
  EXPECT_EQ(owners, (std::vector<int>{0, 1, -1, -1}));
  EXPECT_EQ(stats.pages, 3U);
}

} // namespace
} // namespace test
