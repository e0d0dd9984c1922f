// What HIP's atomics compute, and which memory orders they take.
#pragma once

#include <type_traits>

namespace rocshmem_detail::hip {

// Keeps an operand out of template deduction, so that it converts to the word's type.
template <class T> using Operand = std::enable_if_t<std::is_object_v<T>, std::remove_cv_t<T>>;

template <class T> __host__ __device__ T *plain(T *word) { return word; }
template <class T> __host__ __device__ T *plain(volatile T *word) { return const_cast<T *>(word); }

enum class Atomic {
  kExchange,
  kAdd,
  kSubtract,
  kAnd,
  kOr,
  kXor,
  kMin,
  kMax,
  kIncrement,
  kDecrement
};

template <Atomic kOperation, class T> __device__ T apply(T old, T value) {
  constexpr bool kIsSum = kOperation == Atomic::kAdd || kOperation == Atomic::kSubtract;
  if constexpr (kIsSum && std::is_integral_v<T> && std::is_signed_v<T>) // They wrap.
    return static_cast<T>(apply<kOperation, std::make_unsigned_t<T>>(old, value));
  else if constexpr (kOperation == Atomic::kExchange)
    return value;
  else if constexpr (kIsSum)
    return static_cast<T>(kOperation == Atomic::kAdd ? old + value : old - value);
  else if constexpr (kOperation == Atomic::kAnd)
    return old & value;
  else if constexpr (kOperation == Atomic::kOr)
    return old | value;
  else if constexpr (kOperation == Atomic::kXor)
    return old ^ value;
  else if constexpr (kOperation == Atomic::kMin)
    return value < old || old != old ? value : old; // NOLINT(misc-redundant-expression): for NaN
  else if constexpr (kOperation == Atomic::kMax)
    return value > old || old != old ? value : old; // NOLINT(misc-redundant-expression): for NaN
  else if constexpr (kOperation == Atomic::kIncrement)
    return old >= value ? 0 : old + 1;
  else
    return old == 0 || old > value ? value : old - 1;
}

// The order for a compare-exchange that has these two, for its success and its failure.
__host__ __device__ constexpr int stronger(int success, int failure) {
  return failure == __ATOMIC_RELAXED || success == failure            ? success
         : success == __ATOMIC_SEQ_CST || failure == __ATOMIC_SEQ_CST ? __ATOMIC_SEQ_CST
                                                                      : __ATOMIC_ACQ_REL;
}

} // namespace rocshmem_detail::hip
