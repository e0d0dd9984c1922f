// The software GPU does what the hardware may do to a program that skips a rule, and no more to one
// that keeps it. The kernels use single instructions, so that the compiler adds no wait or fence.
#include <gtest/gtest.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <set>

#include "hip/harness.hpp"

namespace unkindness {

using harness::Ints;
using harness::results_of;

#define INSTRUCTION(TEXT) asm volatile(TEXT ::: "memory")

__device__ int load_cached(const int *from) {
  int value;
  asm volatile("global_load_dword %0, %1, off\ns_waitcnt vmcnt(0)"
               : "=&v"(value)
               : "v"(from)
               : "memory");
  return value;
}

__device__ void store_cached(int *to, int value) {
  asm volatile("global_store_dword %0, %1, off" ::"v"(to), "v"(value) : "memory");
}

// Workgroups take turns by this word, which orders nothing else.
__device__ void pass(int *turn) {
  __hip_atomic_fetch_add(turn, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

__device__ void await(const int *turn, int wanted) {
  while (__hip_atomic_load(turn, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM) < wanted) {
  }
}

// Each word has a line of its own.
enum Word { kData = 0, kTurn = 32, kSeen = 64, kWords = 96 };
enum Steps { kWaits = 1, kWritesBack = 2, kWaitsAgain = 4, kInvalidates = 8, kAll = 15 };

// The first workgroup's second wave stores, its first wave publishes, and the next workgroup reads.
template <int kSteps> __global__ void hand_over(int *words) {
  if (blockIdx.x == 1 && threadIdx.x == 0) {
    load_cached(words + kData);
    pass(words + kTurn);
    await(words + kTurn, 2);
    if (kSteps & kInvalidates)
      INSTRUCTION("buffer_inv sc0 sc1");
    words[kSeen] = load_cached(words + kData);
    pass(words + kTurn);
  } else if (blockIdx.x == 0) {
    await(words + kTurn, 1);
    if (threadIdx.x == 64)
      store_cached(words + kData, 7);
    if (kSteps & kWaits)
      INSTRUCTION("s_waitcnt vmcnt(0)");
    INSTRUCTION("s_barrier");
    if (threadIdx.x == 0) {
      if (kSteps & kWritesBack)
        INSTRUCTION("buffer_wbl2 sc0 sc1");
      if (kSteps & kWaitsAgain)
        INSTRUCTION("s_waitcnt vmcnt(0)");
      asm volatile("global_atomic_add %0, %1, off sc1" ::"v"(words + kTurn), "v"(1) : "memory");
      // Its next wait would complete the write-back.
      for (int i = 0; i < 2000; ++i)
        INSTRUCTION("s_nop 0");
      await(words + kTurn, 3);
    }
  }
}

template <int kSteps> std::set<int> values_handed_over() {
  std::set<int> seen;
  for (int round = 0; round < 50; ++round)
    seen.insert(
        results_of<int>(kWords, [](int *words) { hand_over<kSteps><<<2, 128>>>(words); })[kSeen]);
  return seen;
}

TEST(Caches, AReleaseAndAnAcquireHandDataOver) {
  EXPECT_EQ(values_handed_over<kAll>(), std::set{7});
}

TEST(Caches, ALineStaysStaleUntilItIsInvalidated) {
  EXPECT_EQ(values_handed_over<kAll - kInvalidates>(), std::set{0});
}

TEST(Caches, AnL2KeepsItsWritesUntilAWriteBack) {
  EXPECT_EQ(values_handed_over<kAll - kWritesBack>(), std::set{0});
}

TEST(Caches, AWriteBackCoversAnotherWavesStoreInFlightByTheSetting) {
  const bool is_for_one_wave = getenv("SOFTGPU_WRITE_BACK") != nullptr;
  EXPECT_EQ(values_handed_over<kAll - kWaits>().count(0), is_for_one_wave ? 1U : 0U);
}

TEST(Caches, AFlagOvertakesAWriteBackThatIsNotWaitedFor) {
  EXPECT_EQ(values_handed_over<kAll - kWaitsAgain>().count(0), 1U);
}

__global__ void read_too_soon(int *words) {
  int early;
  int late;
  asm volatile("global_load_dword %1, %2, off\nv_mov_b32 %0, %1\ns_waitcnt vmcnt(0)"
               : "=&v"(early), "=&v"(late)
               : "v"(words));
  words[1] = early;
  words[2] = late;
}

TEST(Registers, AreOfNoUseUntilTheirLoadIsWaitedFor) {
  EXPECT_EQ(results_of<int>(3, [](int *words) { read_too_soon<<<1, 1>>>(words); }),
            (Ints{0, 0x7ffbadba, 0}));
}

__global__ void note_first_wave(int *first) { atomicCAS(first, 0, 1 + threadIdx.x / warpSize); }

TEST(Waves, RunInAnyOrder) {
  std::set<int> firsts;
  for (int round = 0; round < 100; ++round)
    firsts.insert(results_of<int>(1, [](int *first) { note_first_wave<<<1, 256>>>(first); })[0]);
  EXPECT_EQ(firsts, (std::set{1, 2, 3, 4}));
}

// Kernels that wait for the host, which watches them through pinned memory.
class Gate : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_HIP(hipHostMalloc(&words_, 2 * sizeof(int)));
    words_[0] = words_[1] = 0;
  }

  void TearDown() override {
    __atomic_store_n(words_ + 1, 1, __ATOMIC_RELEASE);
    ASSERT_HIP(hipHostFree(words_));
    for (hipStream_t stream : streams_)
      ASSERT_HIP(hipStreamDestroy(stream));
  }

  hipStream_t new_stream(int priority = 0) {
    EXPECT_EQ(hipStreamCreateWithPriority(&streams_.emplace_back(), hipStreamNonBlocking, priority),
              hipSuccess);
    return streams_.back();
  }

  // Waits for `least` workgroups, and then gives any others a moment.
  int arrivals(int least) {
    while (__atomic_load_n(words_, __ATOMIC_ACQUIRE) < least)
      usleep(1000);
    usleep(100000);
    return __atomic_load_n(words_, __ATOMIC_ACQUIRE);
  }

  int *words_ = nullptr;
  std::vector<hipStream_t> streams_;
};

__global__ void arrive_and_wait(int *words) {
  if (threadIdx.x == 0) {
    pass(words);
    await(words + 1, 1);
  }
}

TEST_F(Gate, OnlySoManyWorkgroupsAreResident) {
  constexpr size_t kLds = 20 << 10;
  int each = 0;
  ASSERT_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, arrive_and_wait, 64, kLds));
  EXPECT_EQ(each, 3);
  const int resident = each * harness::attribute(hipDeviceAttributeMultiprocessorCount);
  arrive_and_wait<<<resident + 5, 64, kLds>>>(words_);
  EXPECT_EQ(arrivals(resident), resident);
}

TEST_F(Gate, StreamsOfOnePriorityShareFourQueues) {
  for (int i = 0; i < 8; ++i)
    arrive_and_wait<<<1, 1, 0, new_stream()>>>(words_);
  EXPECT_EQ(arrivals(4), 4);
  arrive_and_wait<<<1, 1, 0, new_stream(-1)>>>(words_);
  EXPECT_EQ(arrivals(5), 5);
}

TEST_F(Gate, ALargeCopyHoldsItsEngineWhileItsStreamWaits) {
  constexpr size_t kBytes = 1 << 20;
  static char *on_host, *on_device;
  ASSERT_HIP(hipHostMalloc(&on_host, kBytes));
  ASSERT_HIP(hipMalloc(&on_device, kBytes));
  hipStream_t held = new_stream(), behind = new_stream(1), opposite = new_stream(-1);
  arrive_and_wait<<<1, 1, 0, held>>>(words_);
  ASSERT_HIP(hipMemcpyAsync(on_host, on_device, kBytes, hipMemcpyDefault, held));
  ASSERT_HIP(hipMemcpyAsync(on_host, on_device, kBytes, hipMemcpyDefault, behind));
  ASSERT_HIP(hipMemcpyAsync(on_device, on_host, kBytes, hipMemcpyDefault, opposite));
  ASSERT_HIP(hipStreamSynchronize(opposite));
  EXPECT_EQ(arrivals(1), 1);
  EXPECT_EQ(hipStreamQuery(behind), hipErrorNotReady);
}

__device__ int per_device = 5;
__managed__ int managed = 11;

__global__ void take_variables(int *seen) { *seen = per_device++ + managed; }

TEST(Runtime, EachDeviceHasItsOwnVariables) {
  Ints seen;
  for (const int device : {1, 1, 0}) {
    ASSERT_HIP(hipSetDevice(device));
    seen.push_back(results_of<int>(1, [](int *word) { take_variables<<<1, 1>>>(word); })[0]);
  }
  EXPECT_EQ(seen, (Ints{16, 17, 16}));
}

__global__ void reverse_across_grid(int *words) {
  words[blockIdx.x] = 10 * blockIdx.x;
  cooperative_groups::this_grid().sync();
  words[gridDim.x + blockIdx.x] = words[gridDim.x - 1 - blockIdx.x];
}

TEST(Runtime, ACooperativeGridSynchronises) {
  const auto launch = [](int *words) {
    void *arguments[] = {&words};
    ASSERT_HIP(
        hipLaunchCooperativeKernel(reverse_across_grid, dim3(3), dim3(1), arguments, 0, nullptr));
  };
  EXPECT_EQ(results_of<int>(6, launch), (Ints{0, 10, 20, 20, 10, 0}));
}

__global__ void greet() {
  printf("%s of %d%%: %5.2f %#lx %*d\n", "a text longer than one packet of fifty-six bytes can be",
         100, 2.5, ~0UL, 3, 7);
}

TEST(Runtime, KernelsPrint) {
  testing::internal::CaptureStdout();
  greet<<<1, 1>>>();
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(testing::internal::GetCapturedStdout(),
            "a text longer than one packet of fifty-six bytes can be of 100%:  2.50 "
            "0xffffffffffffffff   7\n");
}

constexpr int kFunctions = 8;

template <class T> __host__ __device__ T function(int which, int i) {
  const T x = static_cast<T>(i + 1) / 7, far = x * x * x * x * x * x * x * x * x * x * 1000;
  const T all[kFunctions] = {std::sin(x), std::cos(far),       std::tan(x),         std::exp(x),
                             std::log(x), std::pow(x, T(2.5)), std::atan2(x, T(3)), std::cbrt(x)};
  return all[which];
}

template <class T> __global__ void evaluate(T *values) {
  values[blockIdx.x * blockDim.x + threadIdx.x] = function<T>(blockIdx.x, threadIdx.x);
}

template <class T> void expect_functions(T tolerance) {
  const auto got =
      results_of<T>(kFunctions * 64, [](T *values) { evaluate<<<kFunctions, 64>>>(values); });
  for (int i = 0; i < kFunctions * 64; ++i) {
    const T wanted = function<T>(i / 64, i % 64);
    EXPECT_NEAR(got[i], wanted, tolerance * std::abs(wanted)) << i;
  }
}

TEST(Arithmetic, TheDeviceLibrarysFunctionsComeOutRight) {
  expect_functions(2e-6F);
  expect_functions(4e-15);
}

} // namespace unkindness
