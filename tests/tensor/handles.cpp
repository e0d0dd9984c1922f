#include <sys/resource.h>

#include <list>

#include "tensor/probes.h"
#include "tensor/ranks.hpp"

namespace ranks::handles {

// Deals the entries out one by one.
Counts model_offsets(size_t entries, size_t granularity, const Counts &partition) {
  size_t each = 0;
  while (each * size < entries)
    ++each;
  Counts offsets{0};
  for (int owner = 0; owner < size; ++owner) {
    size_t taken = 0;
    for (; entries > 0 && taken < (partition.empty() ? each : partition[owner]); --entries)
      ++taken;
    offsets.push_back(offsets.back() + taken * granularity);
  }
  return offsets;
}

void expect_shares(wholememory_handle_t handle, const Counts &offsets) {
  Counts got(size + 1);
  EXPECT_OK(wholememory_get_rank_partition_offsets(got.data(), handle));
  EXPECT_EQ(got, offsets);
  EXPECT_OK(wholememory_get_rank_partition_sizes(got.data(), handle));
  for (int owner = 0; owner < size; ++owner)
    EXPECT_EQ(got[owner], offsets[owner + 1] - offsets[owner]);
  EXPECT_EQ(got[size], offsets[size]) << "a size too many was written";
  size_t bytes = 0;
  size_t offset = 0;
  EXPECT_OK(wholememory_get_local_size(&bytes, handle));
  EXPECT_OK(wholememory_get_local_offset(&offset, handle));
  EXPECT_EQ(bytes, got[rank]);
  EXPECT_EQ(offset, offsets[rank]);
}

void expect_access(wholememory_handle_t handle, Memory memory, const Counts &offsets,
                   const Bytes &whole) {
  void *flat = nullptr;
  wholememory_gref_t reference{};
  const auto unless_distributed =
      memory.is_distributed() ? WHOLEMEMORY_INVALID_INPUT : WHOLEMEMORY_SUCCESS;
  EXPECT_EQ(wholememory_get_global_pointer(&flat, handle),
            memory.is_flat() ? WHOLEMEMORY_SUCCESS : WHOLEMEMORY_INVALID_INPUT);
  EXPECT_EQ(wholememory_get_global_reference(&reference, handle), unless_distributed);
  if (memory.is_flat()) {
    EXPECT_TRUE(same_bytes(read(flat, whole.size()), whole));
    EXPECT_TRUE(reference.pointer == flat && reference.stride == 0 &&
                reference.world_size == size && !reference.rank_memory_offsets &&
                !reference.same_chunk);
  }
  for (int owner = 0; owner < size; ++owner) {
    void *share = nullptr;
    size_t bytes = 0;
    size_t offset = 0;
    EXPECT_EQ(wholememory_get_rank_memory(&share, &bytes, &offset, owner, handle),
              unless_distributed);
    if (!memory.is_distributed()) {
      EXPECT_EQ(offset, offsets[owner]);
      EXPECT_TRUE(same_bytes(read(share, bytes),
                             Bytes(whole.data() + offset, whole.data() + offsets[owner + 1])));
    }
  }
}

TEST(Handles, RandomPartitionsMatchTheModel) {
  for (const Memory memory : usable_memories()) {
    for (int seed = 0; seed < 10; ++seed) {
      SCOPED_TRACE(testing::Message() << memory << ", seed " << seed);
      Random random(seed * 100 + memory.type * 10 + memory.location);
      const size_t entries = seed < 3 ? seed : random.between(1, seed < 9 ? 5 * size : 3000);
      const size_t granularity = random.between(1, seed % 2 == 0 ? 9 : 5000);
      const Counts partition = random.partition(entries);
      const Handle handle(memory, entries, granularity, partition);
      EXPECT_EQ(wholememory_get_memory_type(handle), memory.type);
      EXPECT_EQ(wholememory_get_memory_location(handle), memory.location);
      EXPECT_EQ(wholememory_get_total_size(handle), entries * granularity);
      EXPECT_EQ(wholememory_get_data_granularity(handle), granularity);
      const Counts offsets = model_offsets(entries, granularity, partition);
      const Bytes whole = random.bytes(entries * granularity);
      expect_shares(handle, offsets);
      fill(handle, whole);
      expect_contents(handle, whole);
      expect_access(handle, memory, offsets, whole);
    }
  }
}

TEST(Handles, TheEqualPlanRoundsUp) {
  for (const Counts &each : {Counts{10, 4, 3}, Counts{5, 4, 2}, Counts{8, 4, 2}, Counts{0, 3, 0},
                             Counts{SIZE_MAX, 2, SIZE_MAX / 2 + 1}}) {
    size_t planned = 1;
    EXPECT_OK(wholememory_equal_entry_partition_plan(&planned, each[0], static_cast<int>(each[1])));
    EXPECT_EQ(planned, each[2]);
  }
}

TEST(Handles, HostMemoryIsTheCpusTooAndStartsZeroedIfMapped) {
  for (const Memory memory : usable_memories()) {
    if (memory.location != WHOLEMEMORY_ML_HOST)
      continue;
    const Handle handle(memory, size, 5000);
    void *share = nullptr;
    EXPECT_OK(wholememory_get_local_memory(&share, nullptr, nullptr, handle));
    EXPECT_TRUE(memory.is_distributed() || read(share, 5000) == Bytes(5000, 0));
    memset(share, 7, 5000);
    expect_contents(handle, Bytes(size * 5000, 7));
  }
}

TEST(Handles, AnEmptyDistributedShareIsNull) {
  const Handle handle(kDistributed, 1, 8);
  void *share = &share;
  EXPECT_OK(wholememory_get_local_memory(&share, nullptr, nullptr, handle));
  EXPECT_EQ(share == nullptr, rank > 0);
}

TEST(Handles, ABadRankHasNoMemory) {
  const Handle handle(usable_memories()[0], size, 8);
  for (const int owner : {-1, size})
    EXPECT_CODE(wholememory_get_rank_memory(nullptr, nullptr, nullptr, owner, handle),
                INVALID_INPUT);
}

wholememory_error_code_t try_malloc(Memory memory, size_t bytes, size_t granularity,
                                    Counts partition = {}) {
  auto *handle = reinterpret_cast<wholememory_handle_t>(&memory);
  const auto code = wholememory_malloc(&handle, bytes, comm, memory.type, memory.location,
                                       granularity, partition.empty() ? nullptr : partition.data());
  EXPECT_EQ(handle != nullptr, code == WHOLEMEMORY_SUCCESS);
  return handle != nullptr ? wholememory_free(handle) : code;
}

TEST(Handles, SupportPredictsMalloc) {
  for (int type = 0; type <= WHOLEMEMORY_MT_HIERARCHY + 1; ++type) {
    for (int location = 0; location <= WHOLEMEMORY_ML_HOST + 1; ++location) {
      const Memory memory{static_cast<wholememory_memory_type_t>(type),
                          static_cast<wholememory_memory_location_t>(location)};
      auto wanted = WHOLEMEMORY_NOT_SUPPORTED;
      for (const Memory usable : usable_memories())
        wanted = usable.type == type && usable.location == location ? WHOLEMEMORY_SUCCESS : wanted;
      EXPECT_EQ(wholememory_communicator_support_type_location(comm, memory.type, memory.location),
                wanted)
          << memory;
      EXPECT_EQ(try_malloc(memory, 64, 8), wanted) << memory;
    }
  }
}

TEST(Handles, BadSizesAndPartitionsAreRefused) {
  const size_t entries = 2 * size;
  EXPECT_CODE(try_malloc(kDistributed, 8, 0), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, 9, 4), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, entries, 1, Counts(size, 1)), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, entries, 1, Counts(size, 3)), INVALID_VALUE);
  for (const size_t first : {size_t{0}, SIZE_MAX}) {
    Counts partition(size, 2);
    partition.back() += 2 - first; // The sum is right, if it may wrap.
    partition.front() = first;
    EXPECT_CODE(try_malloc(kDistributed, entries, 1, partition), INVALID_VALUE);
  }
  EXPECT_OK(try_malloc(kDistributed, entries, 1, Counts(size, 2)));
}

TEST(Handles, RanksThatDisagreeAreAllRefused) {
  if (size == 1)
    GTEST_SKIP() << "a rank agrees with itself";
  const bool odd = rank == size - 1;
  const size_t entries = 2 * size;
  Counts uneven(size, 2);
  --uneven.front();
  ++uneven.back();
  EXPECT_CODE(try_malloc(kDistributed, odd ? 32 : 16, 4), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, 16, odd ? 2 : 4), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, 16, odd ? 0 : 4), INVALID_VALUE);
  EXPECT_CODE(try_malloc(odd ? kChunked : kDistributed, 16, 4), INVALID_VALUE);
  EXPECT_CODE(
      try_malloc({kDistributed.type, odd ? WHOLEMEMORY_ML_HOST : WHOLEMEMORY_ML_DEVICE}, 16, 4),
      INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, entries, 1, odd ? uneven : Counts()), INVALID_VALUE);
  EXPECT_CODE(try_malloc(kDistributed, entries, 1, Counts(size, odd ? 1 : 2)), INVALID_VALUE);
  const Handle one(kDistributed, entries, 1, uneven);
  const Handle other(kDistributed, entries, 1);
  EXPECT_CODE(wholememory_free(odd ? one : other), INVALID_VALUE);
}

TEST(Handles, AllRanksHearOfExhaustedMemory) {
  Counts lopsided(size, 1);
  lopsided.back() = (size_t{1} << 45) - (size - 1);
  for (const Memory memory : usable_memories()) {
    EXPECT_CODE(try_malloc(memory, size_t{1} << 45, 1, lopsided), OUT_OF_MEMORY) << memory;
    EXPECT_CODE(try_malloc(memory, SIZE_MAX, 1), OUT_OF_MEMORY) << memory;
    EXPECT_OK(try_malloc(memory, 64, 1)) << memory;
    EXPECT_EQ(hipGetLastError(), hipSuccess);
  }
}

TEST(Handles, AllRanksHearThatOneCanOpenNoMoreFiles) {
  if (!all_mapped())
    GTEST_SKIP() << "a network's threads may need files at any time";
  rlimit usual{};
  EXPECT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
  for (const Memory memory : usable_memories()) {
    if (!memory.is_flat() && memory.location == WHOLEMEMORY_ML_DEVICE)
      continue; // A GPU shares this without files.
    const int first_free = dup(STDERR_FILENO);
    close(first_free);
    const rlimit one_more{static_cast<rlim_t>(first_free) + 1, usual.rlim_max};
    EXPECT_EQ(setrlimit(RLIMIT_NOFILE, rank == size - 1 ? &one_more : &usual), 0);
    EXPECT_CODE(try_malloc(memory, size, 1), OUT_OF_MEMORY) << memory;
    EXPECT_EQ(setrlimit(RLIMIT_NOFILE, &usual), 0);
    EXPECT_OK(try_malloc(memory, size, 1)) << memory;
  }
}

TEST(Handles, AMappingThatFailsPartWayIsUndone) {
  if (size == 1 || !all_mapped())
    GTEST_SKIP() << "no rank maps another's pages";
  constexpr size_t kShareBytes = 4 << 20;
  // A driver may keep what it first opens.
  EXPECT_OK(try_malloc(kContinuous, size * kShareBytes, 1));
  const int files = probe_open_files();
  const int mappings = probe_shared_mappings();
  probe_imports_until_failure = rank == 0 ? size - 1 : 0;
  EXPECT_CODE(try_malloc(kContinuous, size * kShareBytes, 1), CUDA_ERROR);
  EXPECT_EQ(probe_open_files(), files);
  EXPECT_EQ(probe_shared_mappings(), mappings);
  EXPECT_OK(try_malloc(kContinuous, size * kShareBytes, 1));
}

TEST(Handles, FreeingARangeGivesItsAddressesBack) {
  for (const Memory memory : usable_memories()) {
    if (!memory.is_flat())
      continue;
    void *range = nullptr;
    EXPECT_OK(wholememory_get_global_pointer(&range, Handle(memory, size, 10000)));
    EXPECT_FALSE(probe_is_reserved(range)) << memory;
  }
}

TEST(Limits, AHandleTooManyIsRefusedUntilOneIsFreed) {
  constexpr Memory kMemory{WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST};
  constexpr size_t kMostHandles = 1024;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < kMostHandles * (size + 1))
    GTEST_SKIP() << "ulimit -n is too low";
  std::list<Handle> live;
  while (live.size() < kMostHandles)
    live.emplace_back(kMemory, size, 1);
  EXPECT_CODE(try_malloc(kMemory, size, 1), OUT_OF_MEMORY);
  live.pop_front();
  EXPECT_OK(try_malloc(kMemory, size, 1));
}

} // namespace ranks::handles
