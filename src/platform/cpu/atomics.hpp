// HIP's atomics and fences on the CPU executor. All but a store yield to the workgroup's other
// lanes, so that a lane may poll with them.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <type_traits>

namespace rocshmem_detail::cpu {

// Keeps an operand out of template deduction, so that it converts to the word's type.
template <class T>
using Operand = std::enable_if_t<std::is_trivially_copyable_v<T>, std::remove_cv_t<T>>;

// A compare-and-swap loop works for floats too. It also avoids the bitwise builtins, which gcc 12.2
// miscompiles inside a switch.
template <class T, class Change> T update_and_yield(T *word, Change change) {
  T old;
  __atomic_load(word, &old, __ATOMIC_RELAXED);
  T next;
  do
    next = static_cast<T>(change(old));
  while (!__atomic_compare_exchange(word, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
  rocshmem_cpu_yield();
  return old;
}

// Integers wrap, as they do on a GPU.
template <class T> T wrapping_sum(T left, T right, bool subtract) {
  if constexpr (std::is_integral_v<T>) {
    using Unsigned = std::make_unsigned_t<T>;
    return static_cast<T>(subtract ? Unsigned(left) - Unsigned(right)
                                   : Unsigned(left) + Unsigned(right));
  } else {
    return subtract ? left - right : left + right;
  }
}

template <class T> Operand<T> atomic_load(T *word) {
  Operand<T> value;
  __atomic_load(word, &value, __ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
  return value;
}

template <class T> void atomic_store(T *word, Operand<T> value) {
  __atomic_store(word, &value, __ATOMIC_SEQ_CST);
}

} // namespace rocshmem_detail::cpu

#define RSM_CPU_ATOMIC(NAME, NEXT)                                                               \
  template <class T> T NAME(T *word, rocshmem_detail::cpu::Operand<T> value) {                   \
    return rocshmem_detail::cpu::update_and_yield(word,                                          \
                                                  [=]([[maybe_unused]] T old) { return NEXT; }); \
  }                                                                                              \
  template <class T> T NAME##_system(T *word, rocshmem_detail::cpu::Operand<T> value) {          \
    return NAME(word, value);                                                                    \
  }
RSM_CPU_ATOMIC(atomicAdd, rocshmem_detail::cpu::wrapping_sum(old, value, false))
RSM_CPU_ATOMIC(atomicSub, rocshmem_detail::cpu::wrapping_sum(old, value, true))
RSM_CPU_ATOMIC(atomicExch, value)
RSM_CPU_ATOMIC(atomicMin, value < old ? value : old)
RSM_CPU_ATOMIC(atomicMax, value > old ? value : old)
RSM_CPU_ATOMIC(atomicAnd, old &value)
RSM_CPU_ATOMIC(atomicOr, old | value)
RSM_CPU_ATOMIC(atomicXor, old ^ value)
RSM_CPU_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
RSM_CPU_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
#undef RSM_CPU_ATOMIC

template <class T>
T atomicCAS(T *word, rocshmem_detail::cpu::Operand<T> expected,
            rocshmem_detail::cpu::Operand<T> value) {
  __atomic_compare_exchange(word, &expected, &value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
  return expected;
}

template <class T>
T atomicCAS_system(T *word, rocshmem_detail::cpu::Operand<T> expected,
                   rocshmem_detail::cpu::Operand<T> value) {
  return atomicCAS(word, expected, value);
}

inline void __threadfence_system() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
}

inline void __threadfence() { __threadfence_system(); }
inline void __threadfence_block() { rocshmem_cpu_yield(); }

// These are macros because clang has builtins of the same names. Every order and scope is treated
// as the strongest.
#define __hip_atomic_load(word, order, scope) ::rocshmem_detail::cpu::atomic_load(word)
#define __hip_atomic_store(word, value, order, scope) \
  ::rocshmem_detail::cpu::atomic_store(word, value)
#define __hip_atomic_fetch_add(word, value, order, scope) atomicAdd(word, value)
#define __hip_atomic_exchange(word, value, order, scope) atomicExch(word, value)
