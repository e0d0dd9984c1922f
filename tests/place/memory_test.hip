// Allocating from a place.
#include <chrono>
#include <thread>

#include "job.hpp"

namespace test {
namespace {

class Memory : public Job {
protected:
  void SetUp() override {
    if (mapped_team() == ROCSHMEM_TEAM_INVALID)
      GTEST_SKIP() << "no PE maps another";
  }

  static int *allocate(const rocshmem_place_t &place) {
    void *memory = nullptr;
    EXPECT_EQ(rocshmem_place_allocate_nd(&place, place.partition.true_dims, sizeof(int), &memory),
              ROCSHMEM_PLACE_OK);
    return static_cast<int *>(memory);
  }

  static void check_shared_range(rocshmem_team_t team, const Layout &layout);
};

// Marks this PE's elements, through both of the calls that kernels have.
__global__ void mark_own_elements(Partition partition, int pe, int *tensor) {
  for (size_t slot = blockIdx.x * blockDim.x + threadIdx.x; slot < rocshmem_place_slots(&partition);
       slot += gridDim.x * blockDim.x)
    if (size_t at[4]; rocshmem_place_slot(&partition, pe, slot, at) == 1)
      tensor[rocshmem_place_index(partition.true_dims, at)] =
          1 + rocshmem_place_owner(&partition, at);
}

// Each run of the dry run's plan must be one physical allocation.
void check_runs(const Partition &partition, char *base) {
  const Plan wanted = plan(partition, sizeof(int), 0);
  const size_t page = wanted.stats.page_bytes;
  EXPECT_EQ(reinterpret_cast<uintptr_t>(base) % page, 0U);
  for (auto run = wanted.owners.begin(), end = run; run != wanted.owners.end(); run = end) {
    end = std::find_if(run, wanted.owners.end(), [&](int owner) { return owner != *run; });
    hipDeviceptr_t start{};
    size_t bytes = 0;
    EXPECT_EQ(hipMemGetAddressRange(&start, &bytes, base + (run - wanted.owners.begin()) * page),
              hipSuccess);
    EXPECT_EQ(bytes, (end - run) * page);
  }
}

void Memory::check_shared_range(rocshmem_team_t team, const Layout &layout) {
  const rocshmem_place_t place = place_of(team, layout);
  int *tensor = allocate(place);
  ASSERT_NE(tensor, nullptr);
  check_runs(place.partition, reinterpret_cast<char *>(tensor));
  mark_own_elements<<<4, 64>>>(place.partition, rocshmem_team_my_pe(team), tensor);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  rocshmem_team_sync(team);

  std::vector<int> got(volume(layout.dims));
  EXPECT_EQ(hipMemcpy(got.data(), tensor, got.size() * sizeof(int), hipMemcpyDefault), hipSuccess);
  size_t wrong = 0;
  for (size_t element = 0; element < got.size(); ++element)
    wrong += got[element] != 1 + layout.owner(element);
  EXPECT_EQ(wrong, 0U);
  EXPECT_EQ(rocshmem_place_deallocate(tensor), ROCSHMEM_PLACE_OK);
}

TEST_F(Memory, EveryPeSeesWhatTheOwnersWrote) {
  const size_t pes = size_of(mapped_team());
  const size_t page = page_bytes() / sizeof(int);
  const size_t rows = pes % 2 == 0 ? 2 : 1;
  const Layout layouts[] = {
      line(mapped_team(), 1), // Only one PE gets a page.
      line(mapped_team(), 2 * pes * page + 5),
      {shape(6 * page), {block_cyclic(0, page * 3 / 4)}, shape(pes)},
      {shape(page / 2 + 1, 3, 3), {blocked(1), kWhole, cyclic(0)}, shape(pes / rows, rows)},
      {shape(std::max<size_t>(3 * page, 70000)), {cyclic(2)}, shape(1, 1, pes)}}; // Sampled.
  for (const Layout &layout : layouts) {
    SCOPED_TRACE(&layout - layouts);
    check_shared_range(mapped_team(), layout);
  }
}

TEST_F(Memory, OnlyTheTeamTakesPart) {
  const size_t members = (size_of(mapped_team()) + 1) / 2;
  rocshmem_team_t team =
      split(mapped_team(), 1 - static_cast<int>(size_of(mapped_team()) % 2), 2, members);
  if (team == ROCSHMEM_TEAM_INVALID)
    return;
  check_shared_range(team, line(team, page_bytes()));
  rocshmem_team_destroy(team);
}

TEST_F(Memory, ThreadsAllocateOnTheirOwnTeamsAtOnce) {
  int device = 0;
  EXPECT_EQ(hipGetDevice(&device), hipSuccess);
  const auto work = [&](rocshmem_team_t team) {
    EXPECT_EQ(hipSetDevice(device), hipSuccess);
    for (int round = 0; round < 3; ++round)
      check_shared_range(team, line(team, page_bytes() / 2));
  };
  rocshmem_team_t twin = split(mapped_team(), 0, 1, size_of(mapped_team()));
  std::thread other(work, twin);
  work(mapped_team());
  other.join();
  rocshmem_team_destroy(twin);
}

TEST_F(Memory, RangesAreIndependentAndFreedOnlyByAgreement) {
  const rocshmem_place_t place = place_of(mapped_team(), line(mapped_team(), 100));
  int *const ranges[] = {allocate(place), allocate(place)};
  const int rank = rocshmem_team_my_pe(mapped_team());
  for (int i = 0; i < 2 && rank == 0; ++i)
    EXPECT_EQ(hipMemcpy(ranges[i], &i, sizeof i, hipMemcpyDefault), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  rocshmem_team_sync(mapped_team());

  if (size_of(mapped_team()) > 1) {
    EXPECT_EQ(rocshmem_place_deallocate(ranges[rank % 2]), ROCSHMEM_PLACE_INVALID);
  }
  if (rank == 0) { // These two are local.
    EXPECT_EQ(rocshmem_place_deallocate(nullptr), ROCSHMEM_PLACE_OK);
    EXPECT_EQ(rocshmem_place_deallocate(ranges[0] + 1), ROCSHMEM_PLACE_INVALID);
  }
  for (int i = 0; i < 2; ++i) {
    int value = -1;
    EXPECT_EQ(hipMemcpy(&value, ranges[i], sizeof value, hipMemcpyDefault), hipSuccess);
    EXPECT_EQ(value, i);
    EXPECT_EQ(rocshmem_place_deallocate(ranges[i]), ROCSHMEM_PLACE_OK);
    EXPECT_EQ(rocshmem_place_deallocate(ranges[i]), ROCSHMEM_PLACE_INVALID);
  }
}

TEST_F(Memory, FreeingWaitsForWorkThatIsStillQueued) {
  int *const range = allocate(place_of(mapped_team(), line(mapped_team(), 100)));
  hipStream_t stream = nullptr;
  EXPECT_EQ(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
  const auto linger = [](hipStream_t, hipError_t, void *) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  };
  EXPECT_EQ(hipStreamAddCallback(stream, linger, nullptr, 0), hipSuccess);
  EXPECT_EQ(hipMemsetAsync(range, 1, sizeof *range, stream), hipSuccess);
  EXPECT_EQ(rocshmem_place_deallocate(range), ROCSHMEM_PLACE_OK);
  EXPECT_EQ(hipStreamQuery(stream), hipSuccess);
  EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
}

TEST_F(Memory, OneMembersMistakeFailsAllAndLeavesTheTeamUsable) {
  const Layout good = line(mapped_team(), 100);
  const auto status_of = [&](const Layout &layout, const Dims &dims, size_t element_bytes) {
    const rocshmem_place_t place = place_of(mapped_team(), layout);
    void *memory = &memory;
    const int status = rocshmem_place_allocate_nd(&place, dims.data(), element_bytes, &memory);
    EXPECT_EQ(memory, nullptr);
    return status;
  };
  const bool errs =
      rocshmem_team_my_pe(mapped_team()) == static_cast<int>(size_of(mapped_team())) - 1;
  EXPECT_EQ(status_of(good, shape(errs ? 99 : 100), 4), ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(status_of(good, good.dims, errs ? 0 : 4), ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(status_of(good, good.dims, page_bytes() + 1), ROCSHMEM_PLACE_INVALID);
  if (size_of(mapped_team()) > 1) {
    const Layout other{good.dims, {cyclic(0)}, good.grid};
    EXPECT_EQ(status_of(good, good.dims, errs ? 8 : 4), ROCSHMEM_PLACE_INVALID);
    EXPECT_EQ(status_of(errs ? other : good, good.dims, 4), ROCSHMEM_PLACE_INVALID);
  }
  const Layout huge = line(mapped_team(), size_t{1} << 60);
  EXPECT_EQ(status_of(huge, huge.dims, 8), ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(status_of(huge, huge.dims, 1), ROCSHMEM_PLACE_NO_MEMORY);

  const rocshmem_place_t place = place_of(mapped_team(), good);
  void *memory = nullptr;
  EXPECT_EQ(rocshmem_place_allocate_nd(&place, good.dims.data(), 4, errs ? nullptr : &memory),
            ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(rocshmem_place_allocate_nd(&place, nullptr, 4, &memory), ROCSHMEM_PLACE_INVALID);
  EXPECT_EQ(rocshmem_place_allocate_nd(nullptr, good.dims.data(), 4, &memory),
            ROCSHMEM_PLACE_INVALID);
  check_shared_range(mapped_team(), good);
}

} // namespace
} // namespace test
