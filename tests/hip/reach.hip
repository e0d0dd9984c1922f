// Which memory rsm_device_reaches accepts, and which it refuses.
#include <sys/mman.h>

#include <cstdint>
#include <thread>

#include "harness.hpp"

extern "C" {
#include "platform/platform.h"
}

__device__ int device_variable[100];

namespace {

constexpr size_t kBytes = 1 << 16;

// A device that reaches pageable memory may find some of that behind any allocation.
bool reaches_pageable() { return harness::attribute(hipDeviceAttributePageableMemoryAccess) != 0; }

void expect_reached(const void *memory, size_t bytes) {
  const char *first = static_cast<const char *>(memory);
  EXPECT_TRUE(rsm_device_reaches(first, bytes));
  EXPECT_TRUE(rsm_device_reaches(first + 1, bytes - 2));
  EXPECT_TRUE(rsm_device_reaches(first + bytes - 1, 1));
  EXPECT_FALSE(rsm_device_reaches(first, size_t{1} << 46));
  EXPECT_FALSE(rsm_device_reaches(first, SIZE_MAX));
}

TEST(Reach, AllocationsAreReachedUntilTheyAreFreed) {
  char *device = nullptr, *managed = nullptr, *pinned = nullptr;
  // The odd size leaves a gap before the next allocation.
  ASSERT_HIP(hipMalloc(&device, kBytes + 1));
  ASSERT_HIP(hipMallocManaged(&managed, kBytes));
  ASSERT_HIP(hipHostMalloc(&pinned, kBytes));
  expect_reached(device, kBytes + 1);
  expect_reached(managed, kBytes);
  expect_reached(pinned, kBytes);
  EXPECT_TRUE(reaches_pageable() || !rsm_device_reaches(device, size_t{64} << 20));
  std::thread([&] { EXPECT_TRUE(rsm_device_reaches(device, kBytes)); }).join();
  ASSERT_HIP(hipHostFree(pinned));
  ASSERT_HIP(hipFree(managed));
  ASSERT_HIP(hipFree(device));
  EXPECT_FALSE(rsm_device_reaches(device, 1));
}

TEST(Reach, DeviceVariablesAreReached) {
  void *variable = nullptr;
  ASSERT_HIP(hipGetSymbolAddress(&variable, HIP_SYMBOL(device_variable)));
  expect_reached(variable, sizeof device_variable);
}

TEST(Reach, PageableMemoryIsReachedOnlyByADeviceThatCan) {
  const std::vector<char> on_heap(kBytes);
  const char on_stack[64] = {};
  EXPECT_EQ(rsm_device_reaches(on_heap.data(), kBytes), reaches_pageable());
  EXPECT_EQ(rsm_device_reaches(on_stack, sizeof on_stack), reaches_pageable());
  EXPECT_FALSE(rsm_device_reaches(nullptr, 1));
  EXPECT_TRUE(rsm_device_reaches(nullptr, 0));
  ASSERT_HIP(hipGetLastError());
}

TEST(Reach, HostMemoryIsReachedWhileItIsRegistered) {
  void *host =
      mmap(nullptr, 2 * kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(host, MAP_FAILED);
  void *on_device = nullptr;
  ASSERT_HIP(hipHostRegister(host, kBytes, hipHostRegisterMapped));
  ASSERT_HIP(hipHostGetDevicePointer(&on_device, host, 0));
  expect_reached(on_device, kBytes);
  EXPECT_EQ(rsm_device_reaches(host, kBytes + 1), reaches_pageable());
  ASSERT_HIP(hipHostUnregister(host));
  EXPECT_EQ(rsm_device_reaches(host, kBytes), reaches_pageable());
  munmap(host, 2 * kBytes);
}

TEST(Reach, ARangeMaySpanAdjacentMappings) {
  constexpr size_t kMappings = 3;
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  size_t each = 0;
  void *range = nullptr;
  ASSERT_HIP(
      hipMemGetAllocationGranularity(&each, &properties, hipMemAllocationGranularityMinimum));
  ASSERT_HIP(hipMemAddressReserve(&range, kMappings * each, 0, nullptr, 0));
  for (size_t i = 0; i < kMappings; ++i) {
    hipMemGenericAllocationHandle_t allocation{};
    ASSERT_HIP(hipMemCreate(&allocation, each, &properties, 0));
    ASSERT_HIP(hipMemMap(static_cast<char *>(range) + i * each, each, 0, allocation, 0));
    ASSERT_HIP(hipMemRelease(allocation));
  }
  ASSERT_HIP(hipMemSetAccess(range, kMappings * each, &access, 1));
  expect_reached(range, kMappings * each);
  for (size_t i = 0; i < kMappings; ++i)
    ASSERT_HIP(hipMemUnmap(static_cast<char *>(range) + i * each, each));
  ASSERT_HIP(hipMemAddressFree(range, kMappings * each));
  EXPECT_FALSE(rsm_device_reaches(range, 1));
}

TEST(Reach, AskingLeavesACaptureValid) {
  char *device = nullptr;
  const char on_stack = 0;
  const bool reaches_stack = reaches_pageable();
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  ASSERT_HIP(hipMalloc(&device, kBytes));
  ASSERT_HIP(hipStreamCreate(&stream));
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_TRUE(rsm_device_reaches(device, kBytes));
  EXPECT_EQ(rsm_device_reaches(&on_stack, 1), reaches_stack);
  ASSERT_HIP(hipStreamEndCapture(stream, &graph));
  ASSERT_HIP(hipGraphDestroy(graph));
  ASSERT_HIP(hipStreamDestroy(stream));
  ASSERT_HIP(hipFree(device));
}

} // namespace
