// What seeded programs are made of. Each operation has one defined result, on any platform.
#pragma once

#include <hip/hip_runtime.h>

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

#define OPERATION __device__ inline __attribute__((always_inline))

namespace seeded {

using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

// The last wave is short.
constexpr unsigned kThreads = 160, kBlocks = 4, kInputs = 8;

template <class T>
using Bits = std::conditional_t<
    sizeof(T) == 8, u64,
    std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;
// Arithmetic in this type wraps.
template <class T> using Wrapping = std::conditional_t<sizeof(T) == 8, u64, u32>;

template <class T> OPERATION T from_bits(u64 bits) {
  const T value = __builtin_bit_cast(T, static_cast<Bits<T>>(bits));
  return value == value ? value : static_cast<T>(NAN); // NOLINT(misc-redundant-expression)
}

// Platforms differ in which NaN they give.
template <class T> OPERATION u64 to_bits(T value) {
  return value == value ? __builtin_bit_cast(Bits<T>, value)
                        : 1; // NOLINT(misc-redundant-expression)
}

template <class T> OPERATION Wrapping<T> wrap(T value) { return static_cast<Wrapping<T>>(value); }
template <class T> OPERATION unsigned shift(T by) { return wrap(by) % (8 * sizeof(T)); }
template <class T> OPERATION T divisor(T value) { return value == 0 || value == T(-1) ? 7 : value; }

// Adding one hides which of two zeros was chosen: clang may turn these into a minimum or maximum.
template <class T> constexpr int kHidesZero = std::is_integral_v<T> ? 0 : 1;
template <class T> OPERATION T least(T a, T b) { return (b < a ? b : a) + kHidesZero<T>; }
template <class T> OPERATION T greatest(T a, T b) { return (a < b ? b : a) + kHidesZero<T>; }

// Clang 22 loses a sign extension that leads straight into a floating operation.
OPERATION u64 mixed(u64 bits) { return bits ^ 0x0400000004000400; }

template <class T> OPERATION T add_saturated(T a, T b) {
  T sum;
  return !__builtin_add_overflow(a, b, &sum) ? sum
         : b > 0                             ? std::numeric_limits<T>::max()
                                             : std::numeric_limits<T>::min();
}

template <class T> OPERATION T subtract_saturated(T a, T b) {
  T difference;
  return !__builtin_sub_overflow(a, b, &difference) ? difference
         : b > 0                                    ? std::numeric_limits<T>::min()
                                                    : std::numeric_limits<T>::max();
}

template <class T, class From> OPERATION T to_integer(From value) {
  const auto wide = static_cast<f64>(value);
  return wide > static_cast<f64>(std::numeric_limits<T>::min()) &&
                 wide < static_cast<f64>(std::numeric_limits<T>::max())
             ? static_cast<T>(value)
             : 3;
}

// Does `change` on two elements at once, and gives their bits.
template <class T, class Change> OPERATION u64 on_pairs(u64 a, u64 b, Change change) {
  typedef T Pair __attribute__((vector_size(2 * sizeof(T))));
  constexpr unsigned kBits = 8 * sizeof(T);
  const Pair result = change(Pair{from_bits<T>(mixed(a)), from_bits<T>(mixed(a) >> kBits)},
                             Pair{from_bits<T>(mixed(b)), from_bits<T>(mixed(b) >> kBits)});
  return to_bits<T>(result[0]) | to_bits<T>(result[1]) << kBits;
}

// The wave's lanes that do not exist would give anything.
OPERATION int lane_within(u32 choice) { return static_cast<int>(choice % 32); }

template <class T> __device__ T through_shared_memory(T value, u32 from) {
  __shared__ T values[kThreads];
  values[threadIdx.x] = value;
  __syncthreads();
  value = values[from % kThreads];
  __syncthreads();
  return value;
}

template <class T, class Change> __device__ T gathered(T first, Change change) {
  __shared__ T word;
  if (threadIdx.x == 0)
    word = first;
  __syncthreads();
  change(&word);
  __syncthreads();
  const T result = word;
  __syncthreads();
  return result;
}

// An array that is indexed at run time lies in scratch.
template <class T> __device__ __attribute__((noinline)) T through_stack(T value, u32 index) {
  volatile T values[24];
  for (unsigned i = 0; i < 24; ++i)
    values[i] = i == index % 24 ? value : T(i);
  return values[index / 4 % 24];
}

inline u64 unusual_or_random(std::mt19937_64 &random) {
  static const u64 unusual[] = {0,
                                1,
                                2,
                                0x7f,
                                0x80,
                                0xff,
                                0x3c00,
                                0x7bff,
                                0x7c00,
                                0x8000,
                                0xffff,
                                0x800000,
                                0x3f800000,
                                0x7f7fffff,
                                0x7f800000,
                                0x7fffffff,
                                0x80000000,
                                0xffffffff,
                                0x3ff0000000000000,
                                0x7ff0000000000000,
                                0x8000000000000000,
                                ~u64{0}};
  const u64 bits = random();
  switch (random() % 4) {
  case 0: return unusual[bits % std::size(unusual)];
  case 1: return bits >> random() % 64;
  case 2: return (bits & 0x80ffffff83ffffff) | 0x400000003c000000; // of moderate size, in each type
  default: return bits;
  }
}

using Program = void (*)(const u64 *inputs, u64 *results);

// Prints a hash of each statement's values, over all threads.
inline bool run(Program program, unsigned number, unsigned statements) {
  constexpr size_t kAll = kThreads * kBlocks;
  std::mt19937_64 random(number);
  std::vector<u64> values(kAll * (kInputs + statements));
  for (size_t i = 0; i < kAll * kInputs; ++i)
    values[i] = unusual_or_random(random);
  const size_t bytes = values.size() * sizeof(u64);
  u64 *memory = nullptr;
  if (hipMalloc(&memory, bytes) != hipSuccess ||
      hipMemcpy(memory, values.data(), bytes, hipMemcpyHostToDevice) != hipSuccess)
    return false;
  program<<<kBlocks, kThreads>>>(memory, memory + kAll * kInputs);
  if (hipMemcpy(values.data(), memory, bytes, hipMemcpyDeviceToHost) != hipSuccess)
    return false;
  for (unsigned statement = 0; statement < statements; ++statement) {
    u64 hash = 0;
    for (size_t i = 0; i < kAll; ++i)
      hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + values[kAll * (kInputs + statement) + i];
    printf("%u %u %016" PRIx64 "\n", number, statement, hash);
  }
  return hipFree(memory) == hipSuccess;
}

} // namespace seeded
