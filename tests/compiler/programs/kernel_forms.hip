// The ways to declare a kernel. Each must tell the CPU executor its bounds, or at least compile.
#include <hip/hip_runtime.h>

#include <type_traits>

struct Size {
  int value;
};
template <class A, class B> struct Pair {};

extern "C" __global__ __launch_bounds__(64, 2) void plain(int * /*out*/, int /*count*/ = 1 > 0) {}
static __attribute__((amdgpu_flat_work_group_size(1, 64))) __global__ void attributed() noexcept {}
__global__ void overloaded(float);
__global__ void __launch_bounds__(64) overloaded(Pair<Size, int> /*pair*/, Size *) {}

namespace outer {
__global__ void qualified();
}
__global__ void __launch_bounds__(64) outer::qualified() {}

template <class, int kThreads = 64, std::enable_if_t<(kThreads > 0), int> = 0>
__global__ std::enable_if_t<kThreads <= 64> __launch_bounds__(kThreads) templated() {}
template <> __global__ void __launch_bounds__(64) templated<char>() {}
template <class... Args> __global__ auto __launch_bounds__(64) variadic(Args...) -> void {}

struct Holder {
  static __global__ void __launch_bounds__(64) member() {}
};

// In these bodies a parameter hides a name that the description needs.
__global__ void __launch_bounds__(64) hides_type([[maybe_unused]] Size Size, const size_t) {}
template <const size_t>
__global__ void __launch_bounds__(64) scale(float *__restrict__ x, float scale) {
  *x *= scale;
}

// These are not described.
template <int kCount, std::enable_if_t<std::is_integral<decltype(kCount)>{}, int> = 0>
__global__ void braced() {}
template <int kCount, std::enable_if_t<kCount<4, int> = 0> __global__ void compared() {}

template <class T> __shared__ T of_any_type[64];
typedef float Unaligned __attribute__((ext_vector_type(4))) __attribute__((aligned(4))); // NOLINT
using Four = float __attribute__((ext_vector_type(4)));
static_assert(sizeof(Unaligned) == 16 && alignof(Unaligned) == 4 && alignof(Four) == 16);

template <bool kIsLarge> __global__ void __launch_bounds__(64) with_a_dead_branch(int *out) {
  if (kIsLarge) {
    __shared__ int large[20000];
    *out = large[0];
  }
}

// It takes the wave size as a constant.
__global__ void __launch_bounds__(64) with_shared(int *out) {
  __shared__ int partial[256 / warpSize], total;
  __shared__ union {
    char bytes[100];
    int word;
  } both __attribute__((aligned(4)));
  *out = partial[0] + total + both.word;
}

template <class... Params> void describe(void (*kernel)(Params...)) {
  hipFuncAttributes about{};
  (void)hipFuncGetAttributes(&about, kernel);
  printf("%d:%zu ", about.maxThreadsPerBlock, about.sharedSizeBytes);
}

int main() {
  describe(plain);
  describe(attributed);
  describe<Pair<Size, int>, Size *>(overloaded);
  describe(outer::qualified);
  describe(templated<int>);
  describe(templated<char>);
  describe<int, char>(variadic<int, char>);
  describe(Holder::member);
  describe(hides_type);
  describe(scale<1>);
  describe(with_a_dead_branch<false>);
  describe(with_shared);
  describe(braced<1>);
  describe(compared<1>);
}
