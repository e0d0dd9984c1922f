// Places as values, and the C++ class.
#include <rocshmem/rocshmem_place.hpp>

#include "job.hpp"
#include "support/network.h"

namespace test {
namespace {

void expect_ascending(const std::vector<rocshmem_place_t> &places) {
  for (size_t i = 0; i < places.size(); ++i)
    for (size_t j = 0; j < places.size(); ++j) {
      EXPECT_EQ(rocshmem_place_cmp(&places[i], &places[j]), (i > j) - (i < j)) << i << ", " << j;
      EXPECT_EQ(rocshmem_place_hash(&places[i]) == rocshmem_place_hash(&places[j]), i == j);
    }
}

TEST_F(Job, InitRefusesWhatDoesNotFit) {
  const Partition good = line(ROCSHMEM_TEAM_WORLD, 10).partition();
  const Partition wide = Layout{shape(10), {blocked(0)}, shape(rocshmem_n_pes() + 1)}.partition();
  const Partition invalid{};
  rocshmem_team_t destroyed = split(ROCSHMEM_TEAM_WORLD, 0, 1, rocshmem_n_pes());
  rocshmem_team_destroy(destroyed);
  rocshmem_place_t place{};
  for (const int status : {rocshmem_place_init(&place, ROCSHMEM_TEAM_WORLD, &wide),
                           rocshmem_place_init(&place, ROCSHMEM_TEAM_WORLD, &invalid),
                           rocshmem_place_init(&place, ROCSHMEM_TEAM_WORLD, nullptr),
                           rocshmem_place_init(&place, ROCSHMEM_TEAM_INVALID, &good),
                           rocshmem_place_init(&place, destroyed, &good),
                           rocshmem_place_init(nullptr, ROCSHMEM_TEAM_WORLD, &good)})
    EXPECT_EQ(status, ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(place.team, nullptr);
}

TEST_F(Job, EachFieldOutranksTheLaterOnes) {
  // Each step raises one field, and takes all later ones back down.
  void (*const raise[])(Partition &) = {[](Partition &p) { ++p.local_leaves[0].stride; },
                                        [](Partition &p) { ++p.local_leaves[0].extent; },
                                        [](Partition &p) { ++p.place_axes[0]; },
                                        [](Partition &p) { ++p.place_leaves[0].stride; },
                                        [](Partition &p) { ++p.place_leaves[0].extent; },
                                        [](Partition &p) { ++p.num_local_leaves; },
                                        [](Partition &p) { ++p.num_place_leaves; },
                                        [](Partition &p) { ++p.grid_dims[3]; },
                                        [](Partition &p) { ++p.grid_dims[0]; },
                                        [](Partition &p) { ++p.true_dims[0]; },
                                        [](Partition &p) { ++p.padded_dims[0]; }};
  std::vector places{place_of(ROCSHMEM_TEAM_WORLD, line(ROCSHMEM_TEAM_WORLD, 10))};
  for (const auto step : raise)
    step(places.emplace_back(rocshmem_place_t(places[0])).partition);
  expect_ascending(places);
}

TEST_F(Job, TeamsCountByTheirMembersAndUnusedLeavesNotAtAll) {
  const rocshmem_place_t place = place_of(ROCSHMEM_TEAM_WORLD, line(ROCSHMEM_TEAM_WORLD, 10));
  rocshmem_place_t same = place;
  same.team = split(ROCSHMEM_TEAM_WORLD, 0, 1, rocshmem_n_pes());
  same.partition.place_axes[1] = 3;
  same.partition.place_leaves[1] = same.partition.local_leaves[15] = {7, 7};
  EXPECT_EQ(rocshmem_place_cmp(&place, &same), 0);
  size_t first_hash = rocshmem_place_hash(&place);
  test_broadcast(&first_hash, sizeof first_hash, 0);
  EXPECT_EQ(rocshmem_place_hash(&same), first_hash);
  rocshmem_team_destroy(same.team);

  if (rocshmem_n_pes() < 3)
    return;
  std::vector<rocshmem_place_t> pairs; // Of {0, 1}, {0, 2} and {1, 2}, those that this PE is in.
  for (const auto &[start, stride] : {std::pair{0, 1}, {0, 2}, {1, 1}})
    if (rocshmem_team_t team = split(ROCSHMEM_TEAM_WORLD, start, stride, 2))
      pairs.push_back(place_of(team, line(team, 10)));
  expect_ascending(pairs);
  for (const rocshmem_place_t &pair : pairs)
    rocshmem_team_destroy(pair.team);
}

TEST_F(Job, TheClassDescribesItself) {
  using Place = data_place_cute_composite;
  static_assert(Place::invalid == INT_MIN && Place::composite == -5 && Place::device_auto == -4 &&
                Place::affine == -3 && Place::managed == -2 && Place::host == -1);
  static_assert(dim4(3, 5).size() == 15 && dim4(3, 5, 2, 2).get_index(pos4(2, 3, 0, 1)) == 41);
  const dim4 grid(rocshmem_n_pes());
  const Place place(ROCSHMEM_TEAM_WORLD,
                    make_partition_descriptor(dim4(3, 50), {kWhole, blocked(0)}, grid));
  const Place larger(ROCSHMEM_TEAM_WORLD,
                     make_partition_descriptor(dim4(4, 50), {kWhole, blocked(0)}, grid));
  const rocshmem_place_t in_c =
      place_of(ROCSHMEM_TEAM_WORLD, {shape(3, 50), {kWhole, blocked(0)}, shape(grid.x)});

  EXPECT_TRUE(place.is_resolved() && place.is_composite() && !place.allocation_is_stream_ordered());
  EXPECT_EQ(place.get_device_ordinal(), -5);
  EXPECT_EQ(place.to_string(), "composite_cute");
  EXPECT_EQ(place.hash(), rocshmem_place_hash(&in_c));
  EXPECT_EQ(place.cmp(Place(place)), 0);
  EXPECT_EQ(place.cmp(larger), -1);
  EXPECT_EQ(place.get_partition().true_dims[1], 50U);
  EXPECT_EQ(place.get_grid(), ROCSHMEM_TEAM_WORLD);
  EXPECT_EQ(*std::static_pointer_cast<rocshmem_team_t>(place.get_affine_exec_impl()),
            ROCSHMEM_TEAM_WORLD);
  EXPECT_EQ(place.mem_create(nullptr, 4096), ROCSHMEM_PLACE_UNSUPPORTED);
  EXPECT_THROW(place.allocate(4096), std::runtime_error);
  EXPECT_THROW(place.get_partitioner(), std::logic_error);
  EXPECT_THROW(make_partition_descriptor(dim4(0), {}, dim4()), std::invalid_argument);
  EXPECT_THROW(Place(ROCSHMEM_TEAM_INVALID, in_c.partition), std::invalid_argument);
}

TEST_F(Job, TheClassAllocatesOnlyAmongPesThatMapEachOther) {
  const auto make = [](size_t elements) {
    return data_place_cute_composite(ROCSHMEM_TEAM_WORLD,
                                     line(ROCSHMEM_TEAM_WORLD, elements).partition());
  };
  EXPECT_THROW(make(10).allocate_nd(dim4(11), 4), std::invalid_argument);
  if (test_on_network()) {
    const rocshmem_place_t place = place_of(ROCSHMEM_TEAM_WORLD, line(ROCSHMEM_TEAM_WORLD, 10));
    void *memory = nullptr;
    EXPECT_EQ(rocshmem_place_allocate_nd(&place, shape(10).data(), 4, &memory),
              ROCSHMEM_PLACE_UNSUPPORTED);
    EXPECT_THROW(make(10).allocate_nd(dim4(10), 4), std::runtime_error);
    return;
  }
  EXPECT_THROW(make(size_t{1} << 60).allocate_nd(dim4(size_t{1} << 60), 1), std::bad_alloc);
  void *memory = make(10).allocate_nd(dim4(10), 4); // It outlives its place.
  EXPECT_EQ(hipMemset(memory, 1, 40), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  make(10).deallocate(memory, 40);
  EXPECT_THROW(make(10).deallocate(memory, 40), std::invalid_argument);
}

} // namespace
} // namespace test
