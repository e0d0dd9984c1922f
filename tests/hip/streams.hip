// Streams, events, graphs, copies and errors.
#include "harness.hpp"

using namespace harness;

namespace {

// Order matters: digits appear in the order in which their kernels ran.
__global__ void append_digit(int *number, int digit) { *number = *number * 10 + digit; }

__global__ void add(int *sum, const int *left, const int *right) { *sum += *left + *right; }

// Opens the gate, or waits until it is open.
__global__ void use_gate(int *gate, bool open) {
  if (open)
    atomicExch(gate, 1);
  while (atomicAdd(gate, 0) == 0) {
  }
}

__device__ int table[4];

__global__ void double_table() { table[threadIdx.x] *= 2; }

class Streams : public testing::Test {
protected:
  void SetUp() override {
    // On NVIDIA, loading a kernel waits for those that are running.
    hipFuncAttributes attributes;
    ASSERT_HIP(hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(append_digit)));
    for (hipStream_t *stream : {&first, &second, &third})
      ASSERT_HIP(hipStreamCreateWithFlags(stream, hipStreamNonBlocking));
    for (hipEvent_t *event : {&start, &stop})
      ASSERT_HIP(hipEventCreate(event));
  }

  void TearDown() override {
    for (hipStream_t stream : {first, second, third})
      ASSERT_HIP(hipStreamDestroy(stream));
    for (hipEvent_t event : {start, stop})
      ASSERT_HIP(hipEventDestroy(event));
  }

  hipStream_t first{}, second{}, third{};
  hipEvent_t start{}, stop{};
};

TEST_F(Streams, KeepTheirOwnOrderAndOverlap) {
  const Ints got = results_of<int>(2, [&](int *out) {
    use_gate<<<1, 1, 0, first>>>(out, false);
    append_digit<<<1, 1, 0, first>>>(out + 1, 2);
    append_digit<<<1, 1, 0, first>>>(out + 1, 3);
    EXPECT_EQ(hipStreamQuery(first), hipErrorNotReady);
    append_digit<<<1, 1, 0, second>>>(out + 1, 1);
    use_gate<<<1, 1, 0, second>>>(out, true);
    ASSERT_HIP(hipStreamSynchronize(first));
    ASSERT_HIP(hipStreamQuery(first));
    (void)hipGetLastError(); // AMD's runtime counts "not ready" as an error.
  });
  EXPECT_EQ(got[1], 123);
}

TEST_F(Streams, EventsOrderOneAfterAnother) {
  const Ints got = results_of<int>(2, [&](int *out) {
    ASSERT_HIP(hipEventRecord(start, first));
    use_gate<<<1, 1, 0, first>>>(out, false);
    append_digit<<<1, 1, 0, first>>>(out + 1, 2);
    ASSERT_HIP(hipEventRecord(stop, first));
    ASSERT_HIP(hipStreamWaitEvent(second, stop, 0));
    append_digit<<<1, 1, 0, second>>>(out + 1, 3);
    append_digit<<<1, 1, 0, third>>>(out + 1, 1);
    ASSERT_HIP(hipStreamSynchronize(third));
    EXPECT_EQ(hipEventQuery(stop), hipErrorNotReady);
    use_gate<<<1, 1, 0, third>>>(out, true);
    ASSERT_HIP(hipEventSynchronize(stop));
    float milliseconds = -1;
    ASSERT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
    EXPECT_GT(milliseconds, 0);
    (void)hipGetLastError();
  });
  EXPECT_EQ(got[1], 123);
}

TEST_F(Streams, TheNullStreamWaitsForBlockingOnes) {
  hipStream_t blocking = nullptr;
  ASSERT_HIP(hipStreamCreate(&blocking));
  const Ints got = results_of<int>(2, [&](int *out) {
    use_gate<<<1, 1, 0, blocking>>>(out, false);
    append_digit<<<1, 1, 0, blocking>>>(out + 1, 1);
    append_digit<<<1, 1>>>(out + 1, 2);
    append_digit<<<1, 1, 0, blocking>>>(out + 1, 3);
    use_gate<<<1, 1, 0, first>>>(out, true);
  });
  EXPECT_EQ(got[1], 123);
  ASSERT_HIP(hipStreamDestroy(blocking));
}

TEST_F(Streams, AGraphWithAForkRunsOnlyWhenLaunched) {
  const Ints got = results_of<int>(3, [&](int *out) {
    ASSERT_HIP(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
    ASSERT_HIP(hipMemsetAsync(out + 1, 0, sizeof(int), first));
    ASSERT_HIP(hipEventRecord(start, first));
    ASSERT_HIP(hipStreamWaitEvent(second, start, 0));
    append_digit<<<1, 1, 0, first>>>(out, 1);
    append_digit<<<1, 1, 0, second>>>(out + 1, 7);
    ASSERT_HIP(hipEventRecord(stop, second));
    ASSERT_HIP(hipStreamWaitEvent(first, stop, 0));
    add<<<1, 1, 0, first>>>(out + 2, out, out + 1);
    hipStreamCaptureStatus status{};
    ASSERT_HIP(hipStreamIsCapturing(second, &status));
    EXPECT_EQ(status, hipStreamCaptureStatusActive);

    hipGraph_t graph = nullptr;
    hipGraphExec_t executable = nullptr;
    ASSERT_HIP(hipStreamEndCapture(first, &graph));
    ASSERT_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    ASSERT_HIP(hipGraphDestroy(graph));
    for (int replay = 0; replay < 3; ++replay)
      ASSERT_HIP(hipGraphLaunch(executable, third));
    ASSERT_HIP(hipStreamSynchronize(third));
    ASSERT_HIP(hipGraphExecDestroy(executable));
  });
  EXPECT_EQ(got, (Ints{111, 7, 1 + 11 + 111 + 3 * 7}));
}

TEST_F(Streams, CallbacksRunInOrder) {
  Ints order;
  const auto note = [](hipStream_t, hipError_t, void *data) {
    auto *seen = static_cast<Ints *>(data);
    seen->push_back(static_cast<int>(seen->size()));
  };
  for (int i = 0; i < 3; ++i)
    ASSERT_HIP(hipStreamAddCallback(first, note, &order, 0));
  ASSERT_HIP(hipStreamSynchronize(first));
  EXPECT_EQ(order, (Ints{0, 1, 2}));
}

TEST(Memory, CopiesRowsAtAPitch) {
  const Ints source{1, 2, 3, 4, 5, 6};
  const Ints got = results_of<int>(8, [&](int *out) {
    ASSERT_HIP(hipMemcpy2D(out, 16, source.data(), 12, 8, 2, hipMemcpyHostToDevice));
  });
  EXPECT_EQ(got, (Ints{1, 2, 0, 0, 4, 5, 0, 0}));
}

TEST(Memory, ReachesDeviceVariables) {
  Ints values{1, 2, 3, 4};
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(table), values.data(), sizeof table));
  double_table<<<1, 4>>>();
  ASSERT_HIP(hipMemcpyFromSymbol(values.data(), HIP_SYMBOL(table), 2 * sizeof(int), sizeof(int)));
  EXPECT_EQ(values, (Ints{4, 6, 3, 4}));
}

TEST(Errors, ABadLaunchRunsNothingAndIsReportedOnce) {
  const Ints got = results_of<int>(1, [](int *out) {
    append_digit<<<1, 2048>>>(out, 1);
    EXPECT_NE(hipPeekAtLastError(), hipSuccess);
    EXPECT_NE(hipGetLastError(), hipSuccess);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
  });
  EXPECT_EQ(got[0], 0);
}

TEST(Errors, AnImpossibleAllocationFails) {
  void *memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, size_t{1} << 60), hipErrorOutOfMemory);
  EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
}

} // namespace
