// The parts of the kernel language that order memory, and that make threads wait for each other.
#include "harness.hpp"

#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

using namespace harness;

namespace language {

constexpr int kAgent = __HIP_MEMORY_SCOPE_AGENT;

__global__ void update_words(volatile int *words, float *sum) {
  const auto me = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  __hip_atomic_fetch_add(words, 3, __ATOMIC_RELAXED, kAgent);
  __hip_atomic_fetch_max(words + 1, me, __ATOMIC_ACQUIRE, kAgent);
  __hip_atomic_fetch_min(words + 2, -me, __ATOMIC_RELEASE, kAgent);
  __hip_atomic_fetch_or(words + 3, 1 << me % 20, __ATOMIC_ACQ_REL, kAgent);
  __hip_atomic_fetch_xor(words + 4, me + 1, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_SYSTEM);
  int unclaimed = 0;
  if (__hip_atomic_compare_exchange_strong(words + 5, &unclaimed, 1, __ATOMIC_ACQUIRE,
                                           __ATOMIC_RELAXED, kAgent))
    __hip_atomic_store(words + 6, __hip_atomic_load(words + 6, __ATOMIC_ACQUIRE, kAgent) + 1,
                       __ATOMIC_RELEASE, kAgent);
  unsafeAtomicAdd(sum, 0.5F);
}

TEST(Language, AtomicBuiltinsTakeVolatileWords) {
  const Ints words = results_of<int>(
      8, [](int *out) { update_words<<<4, 64>>>(out, reinterpret_cast<float *>(out + 7)); });
  EXPECT_EQ(words, (Ints{768, 255, -255, 0xfffff, 256, 1, 1, 0x43000000}));
}

// Each wave's first lane spins until the other wave has arrived.
__global__ void meet_through_volatile_words(int *out) {
  __shared__ volatile int arrived[2];
  if (threadIdx.x < 2)
    arrived[threadIdx.x] = 0;
  __syncthreads();
  const unsigned wave = threadIdx.x / warpSize;
  if (threadIdx.x % warpSize == 0) {
    arrived[wave] = static_cast<int>(wave) + 1;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    while (arrived[1 - wave] == 0) {
    }
    out[2 * blockIdx.x + wave] = arrived[1 - wave];
  }
}

TEST(Language, AWaveMayPollAVolatileWord) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "to ThreadSanitizer this is a race";
#endif
  const Ints seen = results_of<int>(
      6, [](int *out) { meet_through_volatile_words<<<3, 2 * wave_width()>>>(out); });
  EXPECT_EQ(seen, (Ints{2, 1, 2, 1, 2, 1}));
}

__global__ void overflow_a_half(float *out, __half large) {
  *out = __half2float(large * large / large);
}

TEST(Language, EachHalfOperatorRounds) {
  EXPECT_EQ(results_of<float>(
                1, [](float *out) { overflow_a_half<<<1, 1>>>(out, __float2half(300)); })[0],
            INFINITY);
}

#if defined(__HIP_PLATFORM_CPU__) || defined(__HIP_PLATFORM_NVIDIA__)
// The software GPU has no grid barrier.
__global__ void rotate_among_blocks(int *values, int rounds) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const auto me = static_cast<int>(grid.thread_rank());
  values[me] = me;
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const int next = values[(me + blockDim.x) % grid.size()];
    grid.sync();
    values[me] = next;
  }
}

TEST(Language, ACooperativeGridSynchronizes) {
  const Ints values = results_of<int>(512, [](int *out) {
    int rounds = 11;
    void *args[] = {&out, &rounds};
    ASSERT_HIP(hipLaunchCooperativeKernel(reinterpret_cast<const void *>(rotate_among_blocks), 8,
                                          64, args, 0, nullptr));
  });
  EXPECT_EQ(values, tabulate<int>(512, [](int i) { return (i + 11 * 64) % 512; }));
}
#endif

#ifndef __HIP_PLATFORM_NVIDIA__
typedef float Four __attribute__((ext_vector_type(4))); // NOLINT(modernize-use-using)
template <class T, int kSize> using Many = T __attribute__((ext_vector_type(kSize)));

__global__ void use_vector_extensions(int *out) {
  Four a = {1, 2, 3, 4};
  a = a * a + 1.0F;
  a[2] = a.x + a.w;
  const Many<int, 4> whole = {static_cast<int>(a.x), static_cast<int>(a.y), static_cast<int>(a.z),
                              sizeof(Many<short, 3>)};
  __builtin_nontemporal_store(whole << 1, reinterpret_cast<Many<int, 4> *>(out));
}

TEST(Language, VectorExtensionsWorkByElement) {
  EXPECT_EQ(results_of<int>(4, [](int *out) { use_vector_extensions<<<1, 1>>>(out); }),
            (Ints{4, 10, 38, 16}));
}
#endif

} // namespace language
