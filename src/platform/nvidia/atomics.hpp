// What common/hip/atomics.hpp needs of a platform, on nvcc's atomic builtins.
#pragma once

#include <stdint.h>
#include <string.h>

#include <rocshmem/detail/common/hip/atomic_operations.hpp>

#define RSM_HIP_CHECK_ORDER(KIND, order) static_cast<int>(order)
#define RSM_HIP_CHECK_SCOPE(scope) static_cast<void>(scope)

namespace rocshmem_detail::hip {

template <size_t kBytes>
using UnsignedOf =
    std::conditional_t<(kBytes > 2), std::conditional_t<kBytes == 8, unsigned long long, unsigned>,
                       std::conditional_t<kBytes == 2, unsigned short, unsigned char>>;

template <class To, class From> __device__ To from_bits(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "an atomic takes 1, 2, 4 or 8 bytes");
  To to;
  memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

// The builtins take an order only as a literal.
#define RSM_IN_ORDER(NAME, ...) NAME(__VA_ARGS__, __NV_THREAD_SCOPE_SYSTEM)
#define RSM_UPDATE(NAME, ...)                                                         \
  (order == __ATOMIC_RELAXED   ? RSM_IN_ORDER(NAME, __VA_ARGS__, __NV_ATOMIC_RELAXED) \
   : order <= __ATOMIC_ACQUIRE ? RSM_IN_ORDER(NAME, __VA_ARGS__, __NV_ATOMIC_ACQUIRE) \
   : order == __ATOMIC_RELEASE ? RSM_IN_ORDER(NAME, __VA_ARGS__, __NV_ATOMIC_RELEASE) \
   : order == __ATOMIC_ACQ_REL ? RSM_IN_ORDER(NAME, __VA_ARGS__, __NV_ATOMIC_ACQ_REL) \
                               : RSM_IN_ORDER(NAME, __VA_ARGS__, __NV_ATOMIC_SEQ_CST))

template <class T> __device__ __forceinline__ Operand<T> atomic_load(T *word, int order) {
  auto *const bits = reinterpret_cast<UnsignedOf<sizeof(T)> *>(const_cast<Operand<T> *>(word));
  return from_bits<Operand<T>>(
      order == __ATOMIC_RELAXED   ? RSM_IN_ORDER(__nv_atomic_load_n, bits, __NV_ATOMIC_RELAXED)
      : order <= __ATOMIC_ACQUIRE ? RSM_IN_ORDER(__nv_atomic_load_n, bits, __NV_ATOMIC_ACQUIRE)
                                  : RSM_IN_ORDER(__nv_atomic_load_n, bits, __NV_ATOMIC_SEQ_CST));
}

template <class T>
__device__ __forceinline__ void atomic_store(T *word, Operand<T> value, int order) {
  auto *const to = reinterpret_cast<UnsignedOf<sizeof(T)> *>(word);
  const auto bits = from_bits<UnsignedOf<sizeof(T)>>(value);
  if (order == __ATOMIC_RELAXED)
    RSM_IN_ORDER(__nv_atomic_store_n, to, bits, __NV_ATOMIC_RELAXED);
  else if (order == __ATOMIC_RELEASE)
    RSM_IN_ORDER(__nv_atomic_store_n, to, bits, __NV_ATOMIC_RELEASE);
  else
    RSM_IN_ORDER(__nv_atomic_store_n, to, bits, __NV_ATOMIC_SEQ_CST);
}

template <class T>
__device__ __forceinline__ bool compare_exchange(T *word, Operand<T> *expected, Operand<T> value,
                                                 int order) {
  using Bits = UnsignedOf<sizeof(T)>;
  const auto wanted = from_bits<Bits>(*expected);
  const auto next = from_bits<Bits>(value);
  Bits found = wanted;
  if constexpr (sizeof(T) >= 4) {
    if (order == __ATOMIC_SEQ_CST)
      __threadfence_system();
    else if (order >= __ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_SYSTEM);
    found = atomicCAS_system(reinterpret_cast<Bits *>(word), wanted, next);
    if (order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_SYSTEM);
  } else { // It swaps the word that holds the bytes, until their neighbours stay put.
    const auto address = reinterpret_cast<uintptr_t>(word);
    auto *const whole = reinterpret_cast<unsigned *>(address - address % 4);
    const unsigned shift = address % 4 * 8;
    unsigned old = atomic_load(whole, order == __ATOMIC_RELAXED ? order : __ATOMIC_ACQUIRE);
    while ((found = static_cast<Bits>(old >> shift)) == wanted &&
           !compare_exchange(whole, &old, old ^ static_cast<unsigned>(wanted ^ next) << shift,
                             order)) {
    }
  }
  *expected = from_bits<T>(found);
  return found == wanted;
}

template <Atomic kOperation, class T>
__device__ __forceinline__ T fetch(T *word, Operand<T> value, int order) {
  constexpr bool kIsWhole = std::is_integral_v<T> && sizeof(T) >= 4;
  constexpr bool kIsSum = kOperation == Atomic::kAdd || kOperation == Atomic::kSubtract;
  // Only a min or a max depends on the sign.
  using Native =
      std::conditional_t<std::is_signed_v<T> &&
                             (kOperation == Atomic::kMin || kOperation == Atomic::kMax),
                         std::make_signed_t<UnsignedOf<sizeof(T)>>, UnsignedOf<sizeof(T)>>;
  [[maybe_unused]] auto *const to = reinterpret_cast<Native *>(word);
  [[maybe_unused]] const auto bits = from_bits<Native>(value);
  if constexpr (kOperation == Atomic::kExchange && sizeof(T) >= 4) {
    return from_bits<T>(RSM_UPDATE(__nv_atomic_exchange_n, to, bits));
  } else if constexpr (kIsSum && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_add, to, kOperation == Atomic::kAdd ? bits : 0 - bits);
  } else if constexpr (kIsSum && std::is_floating_point_v<T>) {
    return RSM_UPDATE(__nv_atomic_fetch_add, word, kOperation == Atomic::kAdd ? value : -value);
  } else if constexpr (kOperation == Atomic::kAnd && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_and, to, bits);
  } else if constexpr (kOperation == Atomic::kOr && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_or, to, bits);
  } else if constexpr (kOperation == Atomic::kXor && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_xor, to, bits);
  } else if constexpr (kOperation == Atomic::kMin && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_min, to, bits);
  } else if constexpr (kOperation == Atomic::kMax && kIsWhole) {
    return RSM_UPDATE(__nv_atomic_fetch_max, to, bits);
  } else {
    T old = atomic_load(word, __ATOMIC_RELAXED);
    while (!compare_exchange(word, &old, apply<kOperation>(old, value), order)) {
    }
    return old;
  }
}

#undef RSM_UPDATE
#undef RSM_IN_ORDER

} // namespace rocshmem_detail::hip
