// The heap's allocator against a model that records the owner of every grain.
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

extern "C" {
#include "heap/allocator.h"
}

namespace {
size_t steps;
} // namespace

// The compiler has each basic block of the allocator call this.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __sanitizer_cov_trace_pc() { ++steps; }

namespace test::allocator {

constexpr size_t kGrain = RSM_HEAP_GRAIN;
using Offset = std::optional<size_t>;

class Model {
public:
  explicit Model(size_t bytes) : bytes_(bytes), owners_((bytes + kGrain - 1) / kGrain) {}

  Offset take(size_t bytes, size_t alignment) {
    for (size_t offset = 0; bytes > 0 && offset + bytes <= bytes_;
         offset += std::max(alignment, kGrain)) {
      const auto first = owners_.begin() + static_cast<long>(offset / kGrain);
      const auto last = first + static_cast<long>((bytes + kGrain - 1) / kGrain);
      if (std::count(first, last, std::nullopt) == last - first) {
        std::fill(first, last, offset);
        return offset;
      }
    }
    return std::nullopt;
  }

  bool give_back(size_t offset) {
    const bool live = owner(offset) == offset;
    std::replace(owners_.begin(), owners_.end(), Offset(offset), Offset());
    return live;
  }

  [[nodiscard]] Offset owner(size_t offset) const {
    return offset < bytes_ ? owners_[offset / kGrain] : std::nullopt;
  }

  // Free bytes in all, and in the largest hole.
  [[nodiscard]] std::pair<size_t, size_t> space() const {
    size_t total = 0, largest = 0, run = 0;
    for (size_t offset = 0; offset < bytes_; offset += kGrain) {
      const size_t here = owner(offset) ? 0 : std::min(kGrain, bytes_ - offset);
      run = here == 0 ? 0 : run + here;
      total += here;
      largest = std::max(largest, run);
    }
    return {total, largest};
  }

private:
  size_t bytes_;
  std::vector<Offset> owners_;
};

class Allocator {
public:
  explicit Allocator(size_t bytes) { EXPECT_TRUE(rsm_allocator_init(&books_, bytes)); }
  Allocator(const Allocator &) = delete;
  Allocator &operator=(const Allocator &) = delete;
  ~Allocator() { rsm_allocator_destroy(&books_); }

  Offset take(size_t bytes, size_t alignment) {
    size_t offset = 0;
    return rsm_allocator_take(&books_, bytes, alignment, &offset) ? Offset(offset) : std::nullopt;
  }

  bool give_back(size_t offset) { return rsm_allocator_give_back(&books_, offset); }

  [[nodiscard]] Offset owner(size_t offset) const {
    const rsm_extent *block = rsm_allocator_find(&books_, offset);
    return block != nullptr ? Offset(block->offset) : std::nullopt;
  }

  [[nodiscard]] std::pair<size_t, size_t> space() const {
    std::pair<size_t, size_t> space;
    rsm_allocator_space(&books_, &space.first, &space.second);
    return space;
  }

private:
  rsm_allocator books_{};
};

TEST(Allocator, AgreesWithTheModelOnRandomHistories) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const size_t bytes = (32 + random() % 200) * kGrain + seed % 2 * (random() % kGrain);
    Allocator allocator(bytes);
    Model model(bytes);
    for (int step = 0; step < 600; ++step) {
      const size_t somewhere = random() % (bytes + kGrain);
      if (random() % 2 == 0) {
        const size_t size =
            step % 9 == 0 ? model.space().second : random() % (kGrain << random() % 5);
        const size_t alignment = size_t{8} << random() % 9;
        ASSERT_EQ(allocator.take(size, alignment), model.take(size, alignment));
      } else {
        // One in four aims at a hole, or inside a block.
        const size_t offset =
            step % 4 == 0 ? somewhere / 64 * 64 : model.owner(somewhere).value_or(0);
        ASSERT_EQ(allocator.give_back(offset), model.give_back(offset));
      }
      ASSERT_EQ(allocator.owner(somewhere), model.owner(somewhere));
      ASSERT_EQ(allocator.space(), model.space());
    }
  }
}

TEST(Allocator, HugeNumbersDoNotWrap) {
  constexpr size_t kBytes = size_t{1} << 45;
  Allocator allocator(kBytes);
  EXPECT_EQ(allocator.take(1, 8), 0U);
  for (const size_t bytes : {SIZE_MAX, SIZE_MAX - kGrain, kBytes})
    EXPECT_EQ(allocator.take(bytes, 8), std::nullopt);
  EXPECT_EQ(allocator.take(1, SIZE_MAX / 2 + 1), std::nullopt);
  EXPECT_EQ(allocator.take(kBytes / 2, kBytes / 2), kBytes / 2);
}

// Leaves holes between `count` blocks, and then asks for blocks that fit none of them: half are too
// large, and half too well aligned.
size_t steps_for_scattered_blocks(size_t count) {
  const size_t before = steps;
  Allocator allocator(4 * count * kGrain);
  std::vector<size_t> blocks(count);
  for (size_t &block : blocks)
    block = allocator.take(kGrain, 8).value_or(SIZE_MAX);
  for (size_t i = 1; i < count; i += 2)
    EXPECT_TRUE(allocator.give_back(blocks[i]));
  for (size_t i = 1; i < count; i += 2)
    blocks[i] = (i % 4 == 1 ? allocator.take(2 * kGrain, 8) : allocator.take(kGrain, 2 * kGrain))
                    .value_or(SIZE_MAX);
  std::shuffle(blocks.begin(), blocks.end(), std::mt19937_64(count));
  for (const size_t block : blocks)
    EXPECT_TRUE(allocator.give_back(block));
  EXPECT_EQ(allocator.space().second, 4 * count * kGrain);
  return steps - before;
}

TEST(Allocator, TenTimesTheBlocksTakeAboutTenTimesTheSteps) {
  const size_t few = steps_for_scattered_blocks(10000);
  const size_t many = steps_for_scattered_blocks(100000);
  ASSERT_GT(few, 0U) << "nothing counts the steps";
  EXPECT_LT(static_cast<double>(many) / static_cast<double>(few), 14);
}

} // namespace test::allocator
