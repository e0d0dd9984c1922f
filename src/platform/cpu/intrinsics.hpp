// The integer, bit, memory and clock functions that kernels use beyond the C library's.
#pragma once

#include <assert.h>
#include <rocshmem/detail/platform/executor_abi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <type_traits>

namespace rocshmem_detail::cpu {

// A GPU's floating min and max pass over a NaN.
template <class T> constexpr T pick(T a, T b, bool prefers_b) {
  return prefers_b || a != a ? b : a; // NOLINT(misc-redundant-expression)
}

} // namespace rocshmem_detail::cpu

// min and max have two type parameters, so that overload resolution prefers std::min and std::max
// in a program that also uses those.
template <class A, class B,
          class = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>>>
constexpr std::common_type_t<A, B> min(const A &a, const B &b) {
  using Common = std::common_type_t<A, B>;
  return rocshmem_detail::cpu::pick<Common>(a, b, Common(b) < Common(a));
}

template <class A, class B,
          class = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>>>
constexpr std::common_type_t<A, B> max(const A &a, const B &b) {
  using Common = std::common_type_t<A, B>;
  return rocshmem_detail::cpu::pick<Common>(a, b, Common(a) < Common(b));
}

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
inline int __ffs(unsigned bits) { return __builtin_ffs(static_cast<int>(bits)); }
inline int __ffsll(unsigned long long bits) {
  return __builtin_ffsll(static_cast<long long>(bits));
}
inline int __clz(unsigned bits) { return bits != 0 ? __builtin_clz(bits) : 32; }
inline int __clzll(unsigned long long bits) { return bits != 0 ? __builtin_clzll(bits) : 64; }

inline unsigned long long __brevll(unsigned long long bits) {
  bits = __builtin_bswap64(bits);
  bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}
inline unsigned __brev(unsigned bits) { return static_cast<unsigned>(__brevll(bits) >> 32); }

// These shift the 64 bits `high:low`. The plain forms take the shift modulo 32, and the others
// limit it to 32.
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((uint64_t{high} << 32 | low) >> min(shift, 32U));
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, 32 - min(shift, 32U));
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result |=
        static_cast<unsigned>((uint64_t{high} << 32 | low) >> 8 * (selector >> 4 * i & 7) & 0xff)
        << 8 * i;
  return result;
}

inline int __mulhi(int a, int b) { return static_cast<int>(int64_t{a} * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned>(uint64_t{a} * b >> 32);
}
inline long long __mul64hi(long long a, long long b) {
  return static_cast<long long>(static_cast<__int128_t>(a) * b >> 64);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned long long>(static_cast<__uint128_t>(a) * b >> 64);
}
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mul24(int a, int b) {
  const auto low_bits = [](int value) {
    return int64_t{((value & 0xffffff) ^ 0x800000) - 0x800000};
  };
  return static_cast<int>(low_bits(a) * low_bits(b));
}

// Averages that cannot overflow, and sums of absolute differences.
inline int __hadd(int a, int b) { return static_cast<int>((int64_t{a} + b) >> 1); }
inline int __rhadd(int a, int b) { return static_cast<int>((int64_t{a} + b + 1) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) {
  return static_cast<unsigned>((uint64_t{a} + b) >> 1);
}
inline unsigned __urhadd(unsigned a, unsigned b) {
  return static_cast<unsigned>((uint64_t{a} + b + 1) >> 1);
}
inline unsigned __sad(int a, int b, unsigned sum) {
  return sum + static_cast<unsigned>(llabs(int64_t{a} - b));
}
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }

template <class T> T __ldg(const T *from) { return *from; }

// clang has these, but only for its own types.
#define __builtin_nontemporal_load(...) ::rocshmem_detail::cpu::load(__VA_ARGS__)
#define __builtin_nontemporal_store(...) ::rocshmem_detail::cpu::store(__VA_ARGS__)

namespace rocshmem_detail::cpu {
template <class T> std::remove_cv_t<T> load(T *from) { return *from; }
template <class T> void store(std::common_type_t<T> value, T *to) { *to = value; }
} // namespace rocshmem_detail::cpu

#ifndef __clang__
inline void __builtin_assume(bool holds) {
  if (!holds)
    rocshmem_cpu_fail("the CPU executor", "the condition of a __builtin_assume is false.");
}
#endif

// Both clocks count nanoseconds.
inline long long wall_clock64() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

inline long long clock64() {
  rocshmem_cpu_yield();
  return wall_clock64();
}

inline void __nanosleep(unsigned /*nanoseconds*/) { rocshmem_cpu_pause(0); }

// Workgroups are dealt out to the multiprocessors in turn.
inline unsigned __smid() {
  return (blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)) % RSM_CPU_MULTIPROCESSORS;
}
