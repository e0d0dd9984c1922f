// The host calls that the cpu and nvidia platforms offer in AMD's place.
#include "harness.hpp"

#include <hip/hip_ext.h>

#include <functional>
#include <numeric>

using namespace harness;

namespace host_calls {

// Takes the error that a refused call has also left behind.
hipError_t refusal(hipError_t error) {
  (void)hipGetLastError();
  return error;
}

template <class T, int kCount>
__global__ void __launch_bounds__(2 * kCount) reverse(T *values, T add = 0) {
  __shared__ T staged[kCount];
  staged[threadIdx.x % kCount] = static_cast<T>(threadIdx.x) + add;
  __syncthreads();
  values[threadIdx.x] = staged[kCount - 1 - threadIdx.x % kCount];
}

TEST(Kernels, AreLaunchedByTheirAddress) {
  const Ints values = results_of<int>(4, [](int *out) {
    int add = 10;
    void *args[] = {&out, &add};
    ASSERT_HIP(
        hipLaunchKernel(reinterpret_cast<const void *>(reverse<int, 4>), 1, 4, args, 0, nullptr));
  });
  EXPECT_EQ(values, (Ints{13, 12, 11, 10}));
}

TEST(Kernels, KeepTheirLaunchBounds) {
  const auto *kernel = reinterpret_cast<const void *>(reverse<int, 64>);
  hipFuncAttributes about{};
  ASSERT_HIP(hipFuncGetAttributes(&about, kernel));
  EXPECT_EQ(about.maxThreadsPerBlock, 128);
  EXPECT_EQ(about.sharedSizeBytes, 64 * sizeof(int));

  int grid = 0;
  int block = 0;
  ASSERT_HIP(hipOccupancyMaxPotentialBlockSize(&grid, &block, reverse<int, 64>));
  EXPECT_EQ(block, 128);
  EXPECT_GE(grid, attribute(hipDeviceAttributeMultiprocessorCount));

  const Ints untouched = results_of<int>(129, [](int *out) {
    reverse<int, 64><<<1, 129>>>(out, 1);
    EXPECT_NE(hipGetLastError(), hipSuccess);
    // Its own array leaves less than the whole for the dynamic part.
    reverse<int, 64><<<1, 64, attribute(hipDeviceAttributeMaxSharedMemoryPerBlock)>>>(out, 1);
    EXPECT_NE(hipGetLastError(), hipSuccess);
  });
  EXPECT_EQ(untouched, Ints(129));
}

TEST(Device, PropertiesAgreeWithAttributes) {
  hipDeviceProp_t properties{};
  ASSERT_HIP(hipGetDeviceProperties(&properties, 0));
  EXPECT_EQ(properties.warpSize, wave_width());
  EXPECT_EQ(properties.l2CacheSize, attribute(hipDeviceAttributeL2CacheSize));
  EXPECT_EQ(properties.maxThreadsDim[0], 1024);
  EXPECT_EQ(properties.cooperativeLaunch, 1);
  EXPECT_GT(properties.clockRate, 0);
  EXPECT_EQ(attribute(hipDeviceAttributeWallClockRate), 1000000);

  char name[256] = "";
  size_t bytes = 0;
  int version = 0;
  int can_access = 1;
  ASSERT_HIP(hipDeviceGetName(name, sizeof name, 0));
  ASSERT_HIP(hipDeviceTotalMem(&bytes, 0));
  ASSERT_HIP(hipRuntimeGetVersion(&version));
  ASSERT_HIP(hipDeviceCanAccessPeer(&can_access, 0, 0));
  EXPECT_STREQ(name, properties.name);
  EXPECT_EQ(bytes, properties.totalGlobalMem);
  EXPECT_EQ(version, HIP_VERSION);
  EXPECT_EQ(can_access, 0);
  EXPECT_EQ(refusal(hipDeviceEnablePeerAccess(-1, 0)), hipErrorInvalidDevice);
}

TEST(Memory, IsFilledByWordsAndRows) {
  const Ints values = results_of<int>(8, [](int *out) {
    ASSERT_HIP(hipMemsetD32(out, 0x01020304, 3));
    ASSERT_HIP(hipMemsetD16(out + 3, 0x0506, 1));
    ASSERT_HIP(hipMemset2D(out + 4, 8, 7, 1, 2));
  });
  EXPECT_EQ(values, (Ints{0x01020304, 0x01020304, 0x01020304, 0x0506, 7, 0, 7, 0}));
}

TEST(Memory, IsCopiedInThreeDimensions) {
  Ints cube(27);
  std::iota(cube.begin(), cube.end(), 0);
  const Ints corner = results_of<int>(8, [&](int *out) {
    hipMemcpy3DParms copy{};
    copy.srcPtr = make_hipPitchedPtr(cube.data(), 12, 12, 3);
    copy.srcPos = make_hipPos(4, 1, 1);
    copy.dstPtr = make_hipPitchedPtr(out, 8, 8, 2);
    copy.extent = make_hipExtent(8, 2, 2);
    copy.kind = hipMemcpyHostToDevice;
    ASSERT_HIP(hipMemcpy3D(&copy));
  });
  EXPECT_EQ(corner, (Ints{13, 14, 16, 17, 22, 23, 25, 26}));
}

TEST(Memory, SaysWhatAPointerIs) {
  char *device = nullptr;
  int *managed = nullptr;
  ASSERT_HIP(hipMalloc(&device, 100));
  ASSERT_HIP(hipMallocManaged(&managed, 4));
  ASSERT_HIP(hipMemAdvise(managed, 4, hipMemAdviseSetReadMostly, 0));
  ASSERT_HIP(hipMemPrefetchAsync(managed, 4, 0, nullptr));
  hipPointerAttribute_t about{};
  ASSERT_HIP(hipPointerGetAttributes(&about, managed));
  EXPECT_EQ(about.isManaged, 1);
  void *start = nullptr;
  size_t bytes = 0;
  ASSERT_HIP(hipPointerGetAttribute(&start, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, device + 50));
  EXPECT_EQ(start, device);
  ASSERT_HIP(hipMemGetAddressRange(&start, &bytes, device + 50));
  EXPECT_EQ(bytes, 100U);
  ASSERT_HIP(hipFree(device));
  ASSERT_HIP(hipFree(managed));
}

class OnAStream : public testing::Test {
protected:
  void SetUp() override { ASSERT_HIP(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking)); }
  void TearDown() override { ASSERT_HIP(hipStreamDestroy(stream_)); }

  template <class Work> hipGraph_t captured(Work work) {
    hipGraph_t graph = nullptr;
    EXPECT_EQ(hipStreamBeginCapture(stream_, hipStreamCaptureModeGlobal), hipSuccess);
    work();
    EXPECT_EQ(hipStreamEndCapture(stream_, &graph), hipSuccess);
    return graph;
  }

  hipStream_t stream_ = nullptr;
};

TEST_F(OnAStream, MemoryIsAllocatedAndFreedInOrderAlsoInAGraph) {
  const Ints values = results_of<int>(8, [&](int *out) {
    const auto through_a_temporary = [&](int *to, int add) {
      int *temporary = nullptr;
      ASSERT_HIP(hipMallocAsync(&temporary, 16, stream_));
      reverse<int, 4><<<1, 4, 0, stream_>>>(temporary, add);
      ASSERT_HIP(hipMemcpyDtoDAsync(to, temporary, 16, stream_));
      ASSERT_HIP(hipFreeAsync(temporary, stream_));
    };
    through_a_temporary(out, 0);
    hipGraph_t graph = captured([&] { through_a_temporary(out + 4, 4); });
    hipGraphExec_t executable = nullptr;
    ASSERT_HIP(hipGraphInstantiateWithFlags(&executable, graph, 0));
    ASSERT_HIP(hipGraphDestroy(graph));
    for (int replay = 0; replay < 2; ++replay)
      ASSERT_HIP(hipGraphLaunch(executable, stream_));
    ASSERT_HIP(hipStreamSynchronize(stream_));
    ASSERT_HIP(hipGraphExecDestroy(executable));
  });
  EXPECT_EQ(values, (Ints{3, 2, 1, 0, 7, 6, 5, 4}));
}

TEST_F(OnAStream, AGraphAllocatesAgainWhatWasFreedOutsideIt) {
  int *memory = nullptr;
  hipGraph_t graph = captured([&] {
    ASSERT_HIP(hipMallocAsync(&memory, 16, stream_));
    reverse<int, 4><<<1, 4, 0, stream_>>>(memory, 1);
  });
  hipGraphExec_t executable = nullptr;
  ASSERT_HIP(hipGraphInstantiateWithFlags(&executable, graph, 0));
  ASSERT_HIP(hipGraphLaunch(executable, stream_));
  ASSERT_HIP(hipFreeAsync(memory, stream_));
  ASSERT_HIP(hipGraphLaunch(executable, stream_));
  ASSERT_HIP(hipStreamSynchronize(stream_));
  ASSERT_HIP(hipGraphExecDestroy(executable));
  ASSERT_HIP(hipGraphDestroy(graph));
  Ints values(4);
  ASSERT_HIP(hipMemcpy(values.data(), memory, 16, hipMemcpyDeviceToHost));
  EXPECT_EQ(values, (Ints{4, 3, 2, 1}));
  ASSERT_HIP(hipFree(memory));
}

TEST_F(OnAStream, AGraphTakesNewArguments) {
  const Ints values = results_of<int>(4, [&](int *out) {
    const auto launch = [&](int add) { reverse<int, 4><<<1, 4, 0, stream_>>>(out, add); };
    const hipGraph_t graphs[] = {captured([&] { launch(0); }), captured([&] { launch(20); }),
                                 captured([&] { launch(1), launch(2); })};
    hipGraphExec_t executable = nullptr;
    hipGraphNode_t node = nullptr;
    hipGraphExecUpdateResult result{};
    ASSERT_HIP(hipGraphInstantiateWithFlags(&executable, graphs[0], 0));
    ASSERT_HIP(hipGraphExecUpdate(executable, graphs[1], &node, &result));
    EXPECT_EQ(refusal(hipGraphExecUpdate(executable, graphs[2], &node, &result)),
              hipErrorGraphExecUpdateFailure);
    EXPECT_EQ(result, hipGraphExecUpdateErrorTopologyChanged);
    for (hipGraph_t graph : graphs)
      ASSERT_HIP(hipGraphDestroy(graph));
    ASSERT_HIP(hipGraphLaunch(executable, stream_));
    ASSERT_HIP(hipStreamSynchronize(stream_));
    ASSERT_HIP(hipGraphExecDestroy(executable));
  });
  EXPECT_EQ(values, (Ints{23, 22, 21, 20}));
}

TEST_F(OnAStream, ACaptureRefusesToAllocateOrWait) {
  void *memory = nullptr;
  const std::function<hipError_t()> calls[] = {
      [&] { return hipMalloc(&memory, 8); }, [&] { return hipHostMalloc(&memory, 8); },
      [&] { return hipStreamSynchronize(stream_); }, [] { return hipDeviceSynchronize(); }};
  for (const auto &call : calls) {
    hipGraph_t graph = nullptr;
    ASSERT_HIP(hipStreamBeginCapture(stream_, hipStreamCaptureModeGlobal));
    EXPECT_EQ(call(), hipErrorStreamCaptureUnsupported) << &call - calls;
    EXPECT_EQ(refusal(hipStreamEndCapture(stream_, &graph)), hipErrorStreamCaptureInvalidated)
        << &call - calls;
    EXPECT_EQ(graph, nullptr);
  }
}

TEST_F(OnAStream, ALaunchMayRecordEvents) {
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  float milliseconds = -1;
  ASSERT_HIP(hipEventCreate(&start));
  ASSERT_HIP(hipEventCreate(&stop));
  const Ints values = results_of<int>(2, [&](int *out) {
    hipExtLaunchKernelGGL(HIP_KERNEL_NAME(reverse<int, 2>), 1, 2, 0, stream_, start, stop, 0, out,
                          5);
  });
  EXPECT_EQ(values, (Ints{6, 5}));
  ASSERT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
  EXPECT_GE(milliseconds, 0);
  ASSERT_HIP(hipEventDestroy(start));
  ASSERT_HIP(hipEventDestroy(stop));
}

TEST_F(OnAStream, WorkWaitsForAValue) {
  const Ints values = results_of<int>(3, [&](int *out) {
    hipStream_t other = nullptr;
    ASSERT_HIP(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
    ASSERT_HIP(hipStreamWaitValue32(stream_, out, 5, hipStreamWaitValueGte));
    ASSERT_HIP(hipMemcpyDtoDAsync(out + 2, out + 1, 4, stream_));
    ASSERT_HIP(hipStreamWriteValue32(other, out + 1, 9, 0));
    ASSERT_HIP(hipStreamWriteValue32(other, out, 6, 0));
    ASSERT_HIP(hipStreamSynchronize(stream_));
    ASSERT_HIP(hipStreamDestroy(other));
  });
  EXPECT_EQ(values, (Ints{6, 9, 9}));
}

} // namespace host_calls
