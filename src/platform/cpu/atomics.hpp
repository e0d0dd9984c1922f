// What common/hip/atomics.hpp needs of a platform, and HIP's fences, on the CPU executor. Every
// order is treated as the strongest. All but a store yield to the workgroup's other lanes, so that
// a lane may poll with them.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <rocshmem/detail/common/hip/atomic_operations.hpp>

namespace rocshmem_detail::hip {

enum class Access { kLoad, kStore, kUpdate, kFence };

constexpr bool takes_order(Access access, int order) {
  const bool acquires = order == __ATOMIC_CONSUME || order == __ATOMIC_ACQUIRE;
  switch (access) {
  case Access::kLoad: return order == __ATOMIC_RELAXED || acquires || order == __ATOMIC_SEQ_CST;
  case Access::kStore:
    return order == __ATOMIC_RELAXED || order == __ATOMIC_RELEASE || order == __ATOMIC_SEQ_CST;
  case Access::kUpdate: return order >= __ATOMIC_RELAXED && order <= __ATOMIC_SEQ_CST;
  default: return order >= __ATOMIC_ACQUIRE && order <= __ATOMIC_SEQ_CST;
  }
}

// A constant is checked by the compiler, and any other value when it is used.
template <bool kMayBeValid> int checked(int value, bool is_valid) {
  static_assert(kMayBeValid, "this atomic or fence cannot take that memory order or scope");
  if (!is_valid)
    rocshmem_cpu_fail("the CPU executor", "an atomic or a fence was given a memory order or scope "
                                          "that it cannot take.");
  return value;
}

#define RSM_CPU_CHECK(value, is_valid)                                                \
  ::rocshmem_detail::hip::checked<(__builtin_constant_p(value) ? (is_valid) : true)>( \
      static_cast<int>(value), is_valid)
#define RSM_HIP_CHECK_ORDER(KIND, order)                                                         \
  RSM_CPU_CHECK(order, ::rocshmem_detail::hip::takes_order(::rocshmem_detail::hip::Access::KIND, \
                                                           static_cast<int>(order)))
#define RSM_HIP_CHECK_SCOPE(scope)                                                     \
  static_cast<void>(RSM_CPU_CHECK(scope, (scope) >= __HIP_MEMORY_SCOPE_SINGLETHREAD && \
                                             (scope) <= __HIP_MEMORY_SCOPE_SYSTEM))

template <class T> Operand<T> atomic_load(T *word, int /*order*/) {
  Operand<T> value;
  __atomic_load(word, &value, __ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
  return value;
}

template <class T> void atomic_store(T *word, Operand<T> value, int /*order*/) {
  __atomic_store(word, &value, __ATOMIC_SEQ_CST);
}

template <class T>
bool compare_exchange(T *word, Operand<T> *expected, Operand<T> value, int /*order*/) {
  const bool swapped =
      __atomic_compare_exchange(word, expected, &value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
  return swapped;
}

// A compare-and-swap loop works for floats too. It also avoids the bitwise builtins, which gcc 12.2
// miscompiles inside a switch.
template <Atomic kOperation, class T> T fetch(T *word, Operand<T> value, int /*order*/) {
  T old;
  __atomic_load(word, &old, __ATOMIC_RELAXED);
  T next;
  do
    next = apply<kOperation, T>(old, value);
  while (!__atomic_compare_exchange(word, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
  rocshmem_cpu_yield();
  return old;
}

inline void fence(bool is_local) {
  if (!is_local)
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  rocshmem_cpu_yield();
}

inline void pause(unsigned /*nanoseconds*/) { rocshmem_cpu_pause(0); }

} // namespace rocshmem_detail::hip

inline void __threadfence_system() { rocshmem_detail::hip::fence(false); }
inline void __threadfence() { rocshmem_detail::hip::fence(false); }
inline void __threadfence_block() { rocshmem_detail::hip::fence(true); }
