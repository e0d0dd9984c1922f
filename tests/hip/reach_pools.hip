// rsm_device_reaches accepts stream-ordered allocations.
#include "harness.hpp"

extern "C" {
#include "platform/platform.h"
}

namespace {

TEST(Reach, StreamOrderedAllocationsAreReachedAlsoInACapture) {
  constexpr size_t kPoolBytes = 5 << 20;
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  void *memory = nullptr;
  ASSERT_HIP(hipStreamCreate(&stream));
  ASSERT_HIP(hipMallocAsync(&memory, kPoolBytes, stream));
  EXPECT_TRUE(rsm_device_reaches(memory, kPoolBytes));
  ASSERT_HIP(hipFreeAsync(memory, stream));
  ASSERT_HIP(hipStreamSynchronize(stream));

  // The graph never runs, so this allocation gets no memory and needs no free.
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  ASSERT_HIP(hipMallocAsync(&memory, kPoolBytes, stream));
  EXPECT_TRUE(rsm_device_reaches(memory, kPoolBytes) ||
              rsm_may_be_graph_allocation(memory, stream));
  EXPECT_FALSE(rsm_may_be_graph_allocation(&graph, stream));
  ASSERT_HIP(hipStreamEndCapture(stream, &graph));
  EXPECT_FALSE(rsm_may_be_graph_allocation(memory, stream));
  ASSERT_HIP(hipGraphDestroy(graph));
  ASSERT_HIP(hipStreamDestroy(stream));
}

} // namespace
