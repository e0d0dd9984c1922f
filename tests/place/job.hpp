// The fixture of the tests that need a job. Every PE runs every test.
#pragma once

#include "model.hpp"
#include "support/ranks.h"

namespace test {

class Job : public testing::Test {
protected:
  static void SetUpTestSuite() { ASSERT_EQ(test_start_job(), ROCSHMEM_SUCCESS); }
  static void TearDownTestSuite() { test_end_job(); }

  // The PEs that can share a range: all of them, unless some are reached over a network.
  static rocshmem_team_t mapped_team() { return ROCSHMEM_TEAM_SHARED; }
  static size_t size_of(rocshmem_team_t team) { return rocshmem_team_n_pes(team); }

  // Invalid on a PE that is no member.
  static rocshmem_team_t split(rocshmem_team_t parent, int start, int stride, size_t size) {
    rocshmem_team_t team = ROCSHMEM_TEAM_INVALID;
    EXPECT_EQ(rocshmem_team_split_strided(parent, start, stride, static_cast<int>(size), nullptr, 0,
                                          &team),
              0);
    return team;
  }

  static rocshmem_place_t place_of(rocshmem_team_t team, const Layout &layout) {
    const Partition partition = layout.partition();
    rocshmem_place_t place{};
    EXPECT_EQ(rocshmem_place_init(&place, team, &partition), ROCSHMEM_PLACE_OK);
    return place;
  }

  static Layout line(rocshmem_team_t team, size_t elements) {
    return {shape(elements), {blocked(0)}, shape(size_of(team))};
  }

  static size_t page_bytes() {
    return plan(Layout{shape(1), {}, shape(1)}.partition(), 1, 0).stats.page_bytes;
  }
};

} // namespace test
