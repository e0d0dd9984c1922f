// Making, asking and destroying teams.
#include <deque>

#include "stage.hpp"

namespace coll {

// The caller's rank and the size, then each PE's rank, then each rank's PE. Both lists begin one
// before the first valid number and end one after the last.
__host__ __device__ void ask_about(rocshmem_team_t team, int *answers) {
  *answers++ = rocshmem_team_my_pe(team);
  *answers++ = rocshmem_team_n_pes(team);
  for (int pe = -1; pe <= rocshmem_n_pes(); ++pe)
    *answers++ = rocshmem_team_translate_pe(ROCSHMEM_TEAM_WORLD, pe, team);
  for (int rank = -1; rank <= rocshmem_n_pes(); ++rank)
    *answers++ = rocshmem_team_translate_pe(team, rank, ROCSHMEM_TEAM_WORLD);
}

__global__ void ask_in_kernel(rocshmem_team_t team, int *answers) { ask_about(team, answers); }

__global__ void translate_in_kernel(rocshmem_team_t from, rocshmem_team_t to, int *ranks) {
  ranks[threadIdx.x] = rocshmem_team_translate_pe(from, threadIdx.x, to);
}

__global__ void read_predefined_teams(rocshmem_team_t *teams) {
  teams[0] = ROCSHMEM_TEAM_WORLD;
  teams[1] = ROCSHMEM_TEAM_SHARED;
  teams[2] = ROCSHMEM_TEAM_INVALID;
}

__global__ void put_to_next_member(rocshmem_team_t team, int *answers, int *inbox) {
  __shared__ rocshmem_ctx_t ctx;
  answers[0] = rocshmem_wg_team_create_ctx(team, 0, &ctx);
  answers[1] = rocshmem_ctx_my_pe(ctx);
  answers[2] = rocshmem_ctx_n_pes(ctx);
  rocshmem_ctx_int_p(ctx, inbox, 100 + rocshmem_my_pe(), (answers[1] + 1) % answers[2]);
  rocshmem_ctx_quiet(ctx);
  rocshmem_wg_ctx_destroy(&ctx);
}

class Teams : public testing::Test {
protected:
  // The team has the members that it should, on the host and in a kernel, and they can meet.
  void expect_sound(const Team &team) {
    const bool is_member = team.rank() >= 0;
    EXPECT_EQ(team.handle != ROCSHMEM_TEAM_INVALID, is_member);
    std::vector<int> wanted{team.rank(), team.size()};
    for (int pe = -1; pe <= test::n_pes(); ++pe)
      wanted.push_back(team.rank_of(pe));
    for (int rank = -1; rank <= test::n_pes(); ++rank)
      wanted.push_back(rank >= 0 && rank < team.size() ? team.pes[rank] : -1);
    if (!is_member)
      std::fill(wanted.begin(), wanted.end(), -1);

    std::vector<int> on_host(wanted.size());
    ask_about(team.handle, on_host.data());
    EXPECT_EQ(on_host, wanted);
    const test::DeviceArray<int> in_kernel(wanted.size());
    ask_in_kernel<<<1, 1>>>(team.handle, in_kernel.data());
    EXPECT_EQ(in_kernel.read(), wanted);
    stage.run(form_named("rocshmem_fcollectmem_wg"), team, 5);
  }

  void expect_grid(const Team &parent, int xrange) {
    const int width = std::min(xrange, parent.size());
    Team row(ROCSHMEM_TEAM_INVALID, {});
    Team column(ROCSHMEM_TEAM_INVALID, {});
    for (int rank = 0; rank < parent.size(); ++rank) {
      if (rank / width == parent.rank() / width)
        row.pes.push_back(parent.pes[rank]);
      if (rank % width == parent.rank() % width)
        column.pes.push_back(parent.pes[rank]);
    }
    EXPECT_EQ(rocshmem_team_split_2d(parent.handle, xrange, nullptr, 0, &row.handle, nullptr, 0,
                                     &column.handle),
              0);
    expect_sound(row);
    expect_sound(column);
  }

  Stage stage;
  const Team world;
};

TEST_F(Teams, PredefinedOnes) {
  std::vector<int> mapped;
  if (test_maps_peers())
    std::copy_if(world.pes.begin(), world.pes.end(), std::back_inserter(mapped), test::is_mapped);
  expect_sound(world);
  expect_sound(Team(ROCSHMEM_TEAM_SHARED, mapped));

  const std::vector<rocshmem_team_t> predefined{ROCSHMEM_TEAM_WORLD, ROCSHMEM_TEAM_SHARED,
                                                ROCSHMEM_TEAM_INVALID};
  const test::DeviceArray<rocshmem_team_t> in_kernel(predefined.size());
  read_predefined_teams<<<1, 1>>>(in_kernel.data());
  EXPECT_EQ(in_kernel.read(), predefined);

  for (rocshmem_team_t team : predefined)
    rocshmem_team_destroy(team);
  expect_sound(world);
}

TEST_F(Teams, AllCallWithTheSameTriplet) {
  for (int start = 0; start < world.size(); ++start)
    for (int stride = 1; stride <= 3; ++stride)
      for (int size = 1; start + (size - 1) * stride < world.size(); ++size)
        expect_sound(Team(world, start, stride, size));
}

TEST_F(Teams, StridesMayBeNegativeOrForOneMemberZero) {
  const int last = world.size() - 1;
  expect_sound(Team(world, last, 0, 1));
  expect_sound(Team(world, last, -2, last / 2 + 1));
  const Team reversed(world, last, -1, world.size());
  expect_sound(reversed);
  expect_sound(Team(reversed, last, -1, world.size()));
  expect_sound(my_half_of(reversed));
}

TEST_F(Teams, EachCallsWithItsOwnTriplet) { expect_sound(my_half_of(world)); }

TEST_F(Teams, OnlyMembersCall) {
  // Members come to hold different numbers of teams, so one team has different slots on each.
  std::deque<Team> teams;
  for (int start = test::my_pe(); start >= 0; --start)
    teams.emplace_back(world, start, 1, world.size() - start);
  for (const Team &team : teams)
    expect_sound(team);
  stage.run(form_named("rocshmem_float_sum_reduce_wg"), teams.back(), 20000);
  stage.run(form_named("host rocshmem_float_sum_reduce"), teams.back(), 5);
}

TEST_F(Teams, NestToAnyDepth) {
  std::deque<Team> teams(1);
  for (int depth = 0; depth < 12 && teams.back().rank() >= 0; ++depth) {
    const Team &parent = teams.back();
    const int stride = depth % 4 == 1 ? 2 : 1;
    const int start = depth % 4 == 0 && parent.size() > 1 ? 1 : 0;
    teams.emplace_back(parent, start, stride, (parent.size() - start + stride - 1) / stride);
    expect_sound(teams.back());
  }
}

TEST_F(Teams, OutliveTheirParent) {
  const Team child = my_half_of(copy_of(world));
  expect_sound(child);
}

TEST_F(Teams, TwoDimensionalSplit) {
  for (int xrange = 1; xrange <= world.size() + 1; ++xrange)
    expect_grid(world, xrange);
  expect_grid(my_half_of(world), 2);
}

TEST_F(Teams, TranslationBetweenTwoOfThem) {
  const Team from = my_half_of(world);
  const Team to = all_but_first_of(world);
  std::vector<int> wanted;
  for (int rank = 0; rank < from.size(); ++rank) {
    wanted.push_back(to.rank() < 0 ? -1 : to.rank_of(from.pes[rank]));
    EXPECT_EQ(rocshmem_team_translate_pe(from.handle, rank, to.handle), wanted.back());
  }
  const test::DeviceArray<int> in_kernel(wanted.size());
  translate_in_kernel<<<1, from.size()>>>(from.handle, to.handle, in_kernel.data());
  EXPECT_EQ(in_kernel.read(), wanted);
}

TEST_F(Teams, BadSplitsAreRefused) {
  const int n = world.size();
  const int triplets[][3] = {{-1, 1, 1}, {n, 1, 1},  {0, 0, 2},     {0, -1, 2}, {n, -1, 2},
                             {0, 1, 0},  {0, 1, -1}, {0, 1, n + 1}, {0, n, 2},  {0, 1 << 30, 5}};
  for (const auto &[start, stride, size] : triplets) {
    rocshmem_team_t team = world.handle;
    EXPECT_EQ(rocshmem_team_split_strided(world.handle, start, stride, size, nullptr, 0, &team), -1)
        << start << ", " << stride << ", " << size;
    EXPECT_EQ(team, ROCSHMEM_TEAM_INVALID);
  }
  rocshmem_team_t row = world.handle;
  rocshmem_team_t column = world.handle;
  EXPECT_EQ(rocshmem_team_split_2d(world.handle, 0, nullptr, 0, &row, nullptr, 0, &column),
            ROCSHMEM_ERROR);
  EXPECT_EQ(rocshmem_team_split_2d(ROCSHMEM_TEAM_INVALID, 1, nullptr, 0, &row, nullptr, 0, &column),
            ROCSHMEM_ERROR);
  expect_sound(copy_of(world));
}

TEST_F(Teams, AnInvalidParentHasAnInvalidChild) {
  const rocshmem_team_config_t config{1};
  rocshmem_team_t team = world.handle;
  EXPECT_EQ(rocshmem_team_split_strided(ROCSHMEM_TEAM_INVALID, 0, 1, 1, &config,
                                        ROCSHMEM_TEAM_NUM_CONTEXTS, &team),
            0);
  EXPECT_EQ(team, ROCSHMEM_TEAM_INVALID);
}

TEST_F(Teams, AContextCountsInTeamRanks) {
  const int first = world.size() / 2;
  const Team team(world, first, 1, world.size() - first);
  const test::HeapArray<int> inbox(2);
  std::vector<int> wanted(2);
  if (team.rank() >= 0) {
    const test::DeviceArray<int> answers(3);
    put_to_next_member<<<1, 1>>>(team.handle, answers.data(), inbox.data());
    EXPECT_EQ(answers.read(), (std::vector<int>{0, team.rank(), team.size()}));

    rocshmem_ctx_t ctx;
    EXPECT_EQ(rocshmem_team_create_ctx(team.handle, 0, &ctx), 0);
    EXPECT_EQ(rocshmem_ctx_my_pe(ctx), team.rank());
    EXPECT_EQ(rocshmem_ctx_n_pes(ctx), team.size());
    rocshmem_ctx_int_p(ctx, inbox.data() + 1, 200 + test::my_pe(), (team.rank() + 1) % team.size());
    rocshmem_ctx_quiet(ctx);
    rocshmem_ctx_destroy(ctx);

    const int sender = team.pes[(team.rank() + team.size() - 1) % team.size()];
    wanted = {100 + sender, 200 + sender};
  }
  test::finish_everywhere();
  EXPECT_EQ(inbox.read(), wanted);
}

TEST_F(Teams, RunningOutIsRefusedEverywhereAndPasses) {
  const auto expect_no_room = [&] {
    rocshmem_team_t team = world.handle;
    EXPECT_EQ(rocshmem_team_split_strided(world.handle, 0, 1, world.size(), nullptr, 0, &team), -1);
    EXPECT_EQ(team, ROCSHMEM_TEAM_INVALID);
  };
  std::deque<Team> teams = all_free_slots();
  expect_no_room();
  expect_sound(teams.front());
  expect_sound(teams.back());
  teams.pop_front();

  // A split into rows and columns needs two slots, and must not keep the one that it finds.
  rocshmem_team_t row = world.handle;
  rocshmem_team_t column = world.handle;
  EXPECT_NE(rocshmem_team_split_2d(world.handle, 2, nullptr, 0, &row, nullptr, 0, &column), 0);
  EXPECT_EQ(row, ROCSHMEM_TEAM_INVALID);
  EXPECT_EQ(column, ROCSHMEM_TEAM_INVALID);

  // One full member is enough to fail a split, and the others must not keep their slots either.
  {
    const Team last_pe_alone(world, world.size() - 1, 1, 1);
    expect_no_room();
  }
  expect_sound(copy_of(world));
}

} // namespace coll
