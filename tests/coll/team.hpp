#pragma once

#include <deque>
#include <numeric>

#include "support/job.hpp"

namespace coll {

using namespace rocshmem;

// A team, beside the list of PEs that it should have. Its members destroy it at the end.
struct Team {
  rocshmem_team_t handle = ROCSHMEM_TEAM_WORLD;
  std::vector<int> pes;

  Team() : pes(test::n_pes()) { std::iota(pes.begin(), pes.end(), 0); }
  Team(rocshmem_team_t handle, std::vector<int> pes) : handle(handle), pes(std::move(pes)) {}

  Team(const Team &parent, int start, int stride, int size) {
    for (int i = 0; i < size; ++i)
      pes.push_back(parent.pes[start + i * stride]);
    EXPECT_EQ(rocshmem_team_split_strided(parent.handle, start, stride, size, nullptr, 0, &handle),
              0);
  }

  Team(const Team &) = delete;
  Team &operator=(const Team &) = delete;
  ~Team() { rocshmem_team_destroy(handle); }

  [[nodiscard]] int size() const { return static_cast<int>(pes.size()); }
  [[nodiscard]] int rank() const { return rank_of(test::my_pe()); }

  [[nodiscard]] int rank_of(int pe) const {
    const auto place = std::find(pes.begin(), pes.end(), pe);
    return place == pes.end() ? -1 : static_cast<int>(place - pes.begin());
  }

  // The ranks that can map each other, group by group in order of the lowest.
  [[nodiscard]] std::vector<std::vector<int>> nodes() const {
    std::vector<std::vector<int>> groups;
    for (int rank = 0; rank < size(); ++rank) {
      const auto group = std::find_if(groups.begin(), groups.end(), [&](const auto &ranks) {
        return test_maps_peers() && test::host_of(pes[ranks[0]]) == test::host_of(pes[rank]);
      });
      (group == groups.end() ? groups.emplace_back() : *group).push_back(rank);
    }
    return groups;
  }
};

inline Team copy_of(const Team &parent) { return {parent, 0, 1, parent.size()}; }

// A team in which no rank is its PE's number, unless the parent has a single member.
inline Team all_but_first_of(const Team &parent) {
  const int skipped = parent.size() > 1 ? 1 : 0;
  return {parent, skipped, 1, parent.size() - skipped};
}

// The members whose rank is as even or odd as the caller's.
inline Team my_half_of(const Team &parent) {
  const int start = parent.rank() % 2;
  return {parent, start, 2, (parent.size() - start + 1) / 2};
}

// Copies of the world that use up the default limit, of which a test's Stage holds one.
inline std::deque<Team> all_free_slots() {
  constexpr size_t kDefaultLimit = 256;
  std::deque<Team> teams;
  while (teams.size() < kDefaultLimit - 1)
    teams.emplace_back(Team(), 0, 1, test::n_pes());
  return teams;
}

} // namespace coll
