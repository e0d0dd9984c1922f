// Partitions, with no job.
#include <cstring>
#include <string>

#include "model.hpp"

namespace test {
namespace {

// Place leaves as (extent,stride)@axis, and then the local leaves.
std::string leaves_of(const Partition &partition) {
  const auto pair = [](rocshmem_place_leaf_t leaf) {
    return "(" + std::to_string(leaf.extent) + "," + std::to_string(leaf.stride) + ")";
  };
  std::string text;
  for (int i = 0; i < partition.num_place_leaves; ++i)
    text += pair(partition.place_leaves[i]) + "@" + std::to_string(partition.place_axes[i]);
  text += ";";
  for (int i = 0; i < partition.num_local_leaves; ++i)
    text += pair(partition.local_leaves[i]);
  return text;
}

std::string owners_of(const Partition &partition, const Dims &dims) {
  std::string text;
  for (size_t element = 0; element < volume(dims); ++element)
    text += std::to_string(rocshmem_place_owner(&partition, coordinates(dims, element).data()));
  return text;
}

TEST(Partition, WorkedExamples) {
  const struct {
    Layout layout;
    Dims padded;
    const char *leaves, *owners;
  } examples[] = {
      {{shape(11), {blocked(0)}, shape(3)}, shape(12), "(3,4)@0;(4,1)", "00001111222"},
      {{shape(5), {blocked(0)}, shape(4)}, shape(8), "(4,2)@0;(2,1)", "00112"},
      {{shape(14), {block_cyclic(0, 3)}, shape(2)},
       shape(18),
       "(2,3)@0;(3,1)(3,6)",
       "00011100011100"},
      {{shape(5, 3), {cyclic(0), kWhole}, shape(2)},
       shape(6, 3),
       "(2,1)@0;(3,2)(3,6)",
       "010100101001010"},
      {{shape(3, 5), {blocked(1), blocked(0)}, shape(3, 2)},
       shape(4, 6),
       "(2,2)@1(3,8)@0;(2,1)(2,4)",
       "003003114114225"},
      // An extent of 1 gets a leaf only if it has a spec.
      {{shape(1, 2, 1, 2), {kWhole}, shape(1)}, shape(1, 2, 1, 2), ";(1,1)(2,1)(2,2)", "0000"}};
  for (const auto &[layout, padded, leaves, owners] : examples) {
    const Partition partition = layout.partition();
    EXPECT_TRUE(std::equal(padded.begin(), padded.end(), partition.padded_dims)) << leaves;
    EXPECT_EQ(leaves_of(partition), leaves);
    EXPECT_EQ(owners_of(partition, layout.dims), owners);
  }
}

TEST(Partition, SlotsSkipPaddingAndRefuseWhatIsOutOfRange) {
  const Partition partition =
      Layout{shape(3, 5), {blocked(1), blocked(0)}, shape(3, 2)}.partition();
  Dims at{};
  for (size_t slot = 0; slot < 4; ++slot) {
    EXPECT_EQ(rocshmem_place_slot(&partition, 3, slot, at.data()), slot % 2 == 0);
    EXPECT_TRUE(slot % 2 == 1 || at == (Dims{2, slot / 2, 0, 0})) << slot;
  }
  EXPECT_EQ(rocshmem_place_slot(&partition, 3, 4, at.data()), -1);
  EXPECT_EQ(rocshmem_place_slot(&partition, 6, 0, at.data()), -1);
  EXPECT_EQ(rocshmem_place_slot(&partition, -1, 0, at.data()), -1);
  for (const Dims &outside : {Dims{3}, Dims{0, 5}, Dims{0, 0, 1}, Dims{0, 0, 0, 1}, Dims{SIZE_MAX}})
    EXPECT_EQ(rocshmem_place_owner(&partition, outside.data()), -1);
}

TEST(Partition, OwnersAndSlotsMatchThePolicies) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Layout layout = random_layout(random);
    const Partition partition = layout.partition();
    std::vector<int> wanted, by_owner, by_slot(volume(layout.dims), -1);
    for (size_t element = 0; element < by_slot.size(); ++element) {
      wanted.push_back(layout.owner(element));
      by_owner.push_back(
          rocshmem_place_owner(&partition, coordinates(layout.dims, element).data()));
    }
    size_t real_slots = 0;
    for (int pe = 0; pe < static_cast<int>(volume(layout.grid)); ++pe)
      for (size_t slot = 0; slot < rocshmem_place_slots(&partition); ++slot)
        if (Dims at; rocshmem_place_slot(&partition, pe, slot, at.data()) == 1) {
          by_slot.at(rocshmem_place_index(partition.true_dims, at.data())) = pe;
          ++real_slots;
        }
    EXPECT_EQ(by_owner, wanted);
    EXPECT_EQ(by_slot, wanted);
    EXPECT_EQ(real_slots, wanted.size());
  }
}

TEST(Partition, BadSpecsChangeNothing) {
  constexpr size_t kHalf = size_t{1} << 32;
  const Layout bad[] = {{shape(8), {kWhole, kWhole, kWhole, kWhole, kWhole}, shape(1)},
                        {shape(8), {blocked(-1)}, shape(2)},
                        {shape(8), {cyclic(4)}, shape(2)},
                        {shape(8), {blocked(0)}, shape(0)},
                        {shape(8), {blocked(0)}, shape(2, 0)},
                        {shape(8), {block_cyclic(0, 0)}, shape(2)},
                        {shape(8, 8), {blocked(0), cyclic(0)}, shape(2)},
                        {shape(8), {blocked(0)}, shape(2, 2)},
                        {shape(8, 0), {blocked(0)}, shape(2)},
                        {shape(8), {blocked(0)}, shape(kHalf)},
                        // Sizes that overflow: as given, once padded, and as a padded product.
                        {shape(kHalf, kHalf), {}, shape(1)},
                        {shape(SIZE_MAX), {blocked(0)}, shape(2)},
                        {shape(8), {block_cyclic(0, SIZE_MAX / 2 + 2)}, shape(2)},
                        {shape(kHalf, kHalf - 1), {kWhole, cyclic(0)}, shape(2)}};
  const Partition before = Layout{shape(3), {}, shape(1)}.partition();
  Partition out = before;
  for (const Layout &layout : bad)
    EXPECT_EQ(layout.build(&out), ROCSHMEM_PLACE_INVALID) << &layout - bad;

  const Dims one = shape(1);
  const size_t *dims = one.data();
  Spec unknown = kWhole;
  std::memset(&unknown.policy, 1, sizeof unknown.policy);
  for (const int status : {rocshmem_place_partition(nullptr, dims, nullptr, 0, dims),
                           rocshmem_place_partition(&out, nullptr, nullptr, 0, dims),
                           rocshmem_place_partition(&out, dims, nullptr, 1, dims),
                           rocshmem_place_partition(&out, dims, &kWhole, -1, dims),
                           rocshmem_place_partition(&out, dims, &unknown, 1, dims),
                           rocshmem_place_partition(&out, dims, nullptr, 0, nullptr)})
    EXPECT_EQ(status, ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(std::memcmp(&out, &before, sizeof out), 0);
}

TEST(Partition, HandFilledLeavesAreChecked) {
  // The leaves come in any order, and one of extent 1 may have any stride.
  const Partition good = {{7, 3, 1, 1},
                          {8, 3, 1, 1},
                          {1, 2, 1, 1},
                          2,
                          3,
                          {0, 1},
                          {{1, 0}, {2, 2}},
                          {{6, 4}, {1, 99}, {2, 1}}};
  EXPECT_EQ(rocshmem_place_check(&good), ROCSHMEM_PLACE_OK);
  EXPECT_EQ(owners_of(good, shape(7)), "0011001");

  void (*const faults[])(Partition &) = {
      [](Partition &p) { p.num_local_leaves = 17; }, [](Partition &p) { p.num_place_leaves = -1; },
      [](Partition &p) { p.local_leaves[1].extent = 0; },
      [](Partition &p) { p.local_leaves[1].stride = -1; },
      [](Partition &p) { p.place_axes[0] = 4; }, [](Partition &p) { p.place_axes[0] = -1; },
      [](Partition &p) { p.place_leaves[p.num_place_leaves++] = {1, 0}; },
      [](Partition &p) { p.grid_dims[1] = 3; }, [](Partition &p) { p.grid_dims[2] = 2; },
      [](Partition &p) { p.true_dims[0] = 9; }, [](Partition &p) { p.true_dims[3] = 0; },
      [](Partition &p) { p.padded_dims[1] = 4; },
      [](Partition &p) { p.local_leaves[0].stride = 8; },
      [](Partition &p) { p.local_leaves[2].stride = 2; },
      // Both of these are right modulo 2^64.
      [](Partition &p) { p.padded_dims[1] += size_t{1} << 61; },
      [](Partition &p) { p.local_leaves[0].extent += size_t{1} << 62; }};
  for (const auto &fault : faults) {
    Partition bad = good;
    fault(bad);
    EXPECT_EQ(rocshmem_place_check(&bad), ROCSHMEM_PLACE_INVALID) << &fault - faults;
  }
  EXPECT_EQ(rocshmem_place_check(nullptr), ROCSHMEM_PLACE_INVALID);
}

TEST(Partition, APlaceNeedsAJob) {
  rocshmem_place_t place{ROCSHMEM_TEAM_WORLD, Layout{shape(3), {}, shape(1)}.partition()};
  void *memory = &place;
  EXPECT_EQ(rocshmem_place_init(&place, place.team, &place.partition), ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(rocshmem_place_allocate_nd(&place, shape(3).data(), 4, &memory),
            ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(memory, nullptr);
}

} // namespace
} // namespace test
