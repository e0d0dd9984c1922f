// What only the CPU executor promises: its limits, and the mistakes that it explains.
#include "harness.hpp"

#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include <set>
#include <thread>

using namespace harness;

namespace {

__global__ void wait_for_arrivals(int *arrived, int wanted) {
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < wanted) {
  }
}

TEST(Executor, Keeps256WorkgroupsResident) {
  for (const int workgroups : {256, 1000}) {
    const auto launch = [&](int *out) { wait_for_arrivals<<<workgroups, 1>>>(out, 256); };
    EXPECT_EQ(results_of<int>(1, launch)[0], workgroups);
  }
}

TEST(Executor, ReusesTheStreamOfAThreadThatHasEnded) {
  using Threads = std::set<std::thread::id>;
  const auto record_thread = [](void *all) {
    static_cast<Threads *>(all)->insert(std::this_thread::get_id());
  };
  Threads stream_threads;
  ASSERT_HIP(hipDeviceSynchronize());
  for (int i = 0; i < 8; ++i)
    std::thread([&] {
      ASSERT_HIP(hipLaunchHostFunc(hipStreamPerThread, record_thread, &stream_threads));
      ASSERT_HIP(hipStreamSynchronize(hipStreamPerThread));
    }).join();
  EXPECT_EQ(stream_threads.size(), 1U);
}

__global__ void shuffle_in_halves(int *out) {
  const int half = static_cast<int>(threadIdx.x) / 4;
  if (half == 1)
    __threadfence();
  out[threadIdx.x] = __shfl_sync(0xfU << 4 * half, static_cast<int>(threadIdx.x), 4 * half + 1);
}

TEST(Executor, MasksPickTheLanes) {
  EXPECT_EQ(results_of<int>(8, [](int *out) { shuffle_in_halves<<<1, 8>>>(out); }),
            (Ints{1, 1, 1, 1, 5, 5, 5, 5}));
}

TEST(Executor, RefusesWhatAGpuWould) {
  int word = 0;
  wait_for_arrivals<<<1, 1, (64 << 10) + 1>>>(&word, 0);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
  wait_for_arrivals<<<0, 1>>>(&word, 0);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
  EXPECT_EQ(hipFree(&word), hipErrorInvalidValue);
  EXPECT_STREQ(hipGetErrorName(hipGetLastError()), "hipErrorInvalidValue");
  EXPECT_EQ(hipMemcpyToSymbol(word, "ab", 2, SIZE_MAX), hipErrorInvalidValue);
  EXPECT_EQ(word, 0);
}

TEST(Executor, ShortFloatsRoundToNearestEven) {
  // Each pair of neighbouring finite halves, subnormals included.
  for (uint16_t bits = 0; bits < 0x7bff; ++bits) {
    const float low = __ushort_as_half(bits);
    const float middle = (low + __half2float(__ushort_as_half(bits + 1))) / 2;
    ASSERT_EQ(__half_as_ushort(low), bits);
    ASSERT_EQ(__half_as_ushort(middle), bits + bits % 2);
    ASSERT_EQ(__half_as_ushort(nextafterf(middle, INFINITY)), bits + 1);
  }
  EXPECT_EQ(__half_as_ushort(1.0F), 0x3c00);
  EXPECT_EQ(__half_as_ushort(-65520.0F), 0xfc00);
  EXPECT_EQ(__bfloat16_as_ushort(257.0F), 0x4380);
  EXPECT_EQ(__bfloat16_as_ushort(259.0F), 0x4382);
}

TEST(Executor, HasTheFunctionsThatTheCLibraryLacks) {
  EXPECT_EQ(sinpi(1e15), 0);
  EXPECT_EQ(cospif(3), -1);
  EXPECT_DOUBLE_EQ(sinpi(-0.25), -M_SQRT1_2);
  EXPECT_DOUBLE_EQ(erfinv(erf(-0.3)), -0.3);
  EXPECT_DOUBLE_EQ(erfcinv(erfc(9.0)), 9);
  EXPECT_NEAR(normcdfinv(0.975), 1.959963984540054, 1e-14);
  EXPECT_FLOAT_EQ(rnorm3df(2, 3, 6), 1.0F / 7);
}

TEST(Executor, MappingsOfOneAllocationShareItsBytes) {
  hipMemAllocationProp properties{};
  hipMemGenericAllocationHandle_t made = nullptr;
  hipMemGenericAllocationHandle_t retained = nullptr;
  size_t bytes = 0;
  void *range = nullptr;
  const hipMemAccessDesc access{{hipMemLocationTypeDevice, 0}, hipMemAccessFlagsProtReadWrite};
  ASSERT_HIP(
      hipMemGetAllocationGranularity(&bytes, &properties, hipMemAllocationGranularityMinimum));
  ASSERT_HIP(hipMemCreate(&made, bytes, &properties, 0));
  ASSERT_HIP(hipMemAddressReserve(&range, 2 * bytes, 1 << 21, nullptr, 0));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(range) % (1 << 21), 0U);
  auto *base = static_cast<volatile char *>(range);
  ASSERT_HIP(hipMemMap(range, bytes, 0, made, 0));
  ASSERT_HIP(hipMemRetainAllocationHandle(&retained, range));
  ASSERT_HIP(hipMemMap(static_cast<char *>(range) + bytes, bytes, 0, retained, 0));
  ASSERT_HIP(hipMemRelease(made));
  ASSERT_HIP(hipMemRelease(retained));
  ASSERT_HIP(hipMemSetAccess(range, 2 * bytes, &access, 1));
  base[5] = 42;
  EXPECT_EQ(+base[bytes + 5], 42);
  ASSERT_HIP(hipMemUnmap(range, 2 * bytes));
  ASSERT_HIP(hipMemAddressFree(range, 2 * bytes));
}

TEST(Executor, PointerAttributesNameTheKindOfMemory) {
  const auto type_of = [](const void *pointer) {
    hipPointerAttribute_t about{};
    EXPECT_EQ(hipPointerGetAttributes(&about, pointer), hipSuccess);
    EXPECT_EQ(about.devicePointer, about.type == hipMemoryTypeUnregistered ? nullptr : pointer);
    return about.type;
  };
  char *device = nullptr, *managed = nullptr, *pinned = nullptr;
  ASSERT_HIP(hipMalloc(&device, 8));
  ASSERT_HIP(hipMallocManaged(&managed, 8));
  ASSERT_HIP(hipHostMalloc(&pinned, 8));
  EXPECT_EQ(type_of(device + 7), hipMemoryTypeDevice);
  EXPECT_EQ(type_of(device + 8), hipMemoryTypeUnregistered);
  EXPECT_EQ(type_of(managed), hipMemoryTypeManaged);
  EXPECT_EQ(type_of(pinned), hipMemoryTypeHost);
  EXPECT_EQ(hipHostRegister(pinned + 1, 1, 0), hipErrorHostMemoryAlreadyRegistered);
  EXPECT_EQ(hipHostUnregister(pinned), hipErrorHostMemoryNotRegistered);
  EXPECT_EQ(hipFree(device + 1), hipErrorInvalidValue);
  (void)hipGetLastError();
  for (char *memory : {device, managed, pinned})
    ASSERT_HIP(hipFree(memory));
}

__global__ void split_between_barrier_and_wave() {
  if (threadIdx.x == 0)
    __syncthreads();
  else
    __syncwarp(~0ULL);
}

__global__ void overrun_stack() {
  volatile char large[300 << 10];
  for (volatile char &byte : large)
    byte = 1;
  __syncthreads();
}

__global__ void sync_a_plain_grid() { cooperative_groups::this_grid().sync(); }

int chosen_order = __ATOMIC_RELEASE;
__global__ void load_in_the_chosen_order() {
  __hip_atomic_load(&chosen_order, chosen_order, __HIP_MEMORY_SCOPE_AGENT);
}

void run(void (*kernel)(), int threads) {
  kernel<<<1, threads>>>();
  (void)hipDeviceSynchronize();
}

TEST(ExecutorDeathTest, ExplainsMistakes) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const testing::ExitedWithCode failed(1);
  EXPECT_EXIT(run(split_between_barrier_and_wave, 4), failed, "1 threads wait in a barrier.* 3 in");
  EXPECT_EXIT(run(overrun_stack, 1), failed, "overran its 256 KiB stack");
  EXPECT_EXIT(run(sync_a_plain_grid, 1), failed, "needs a cooperative launch");
  EXPECT_EXIT(run(load_in_the_chosen_order, 1), failed, "a memory order or scope");
  EXPECT_EXIT(__syncthreads(), failed, "Call it from a kernel");
}

TEST(ExecutorDeathTest, RefusesAnotherWaveWidth) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT((setenv("ROCSHMEM_CPU_WAVE_SIZE", "48", 1), hipInit(0)), testing::ExitedWithCode(1),
              "ROCSHMEM_CPU_WAVE_SIZE is \"48\"; set it to 32 or 64");
}

} // namespace
