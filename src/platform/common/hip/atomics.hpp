// The __hip_atomic_ builtins, and HIP's atomics that are made of them. They are macros because
// clang has builtins of the same names. Every scope is widened to the system. The platform has
// defined these in rocshmem_detail::hip, each with a memory order as its last parameter:
//
//   atomic_load(word)   atomic_store(word, value)   compare_exchange(word, expected, value)
//   fetch<operation>(word, value)
//
// and RSM_HIP_CHECK_ORDER(kind, order), which gives the order as an int.
#pragma once

#define RSM_HIP_FETCH(OPERATION, word, value, order, scope)                 \
  ::rocshmem_detail::hip::fetch<::rocshmem_detail::hip::Atomic::OPERATION>( \
      ::rocshmem_detail::hip::plain(word), value, RSM_HIP_ORDER(kUpdate, order, scope))
#define RSM_HIP_ORDER(KIND, order, scope) \
  (RSM_HIP_CHECK_SCOPE(scope), RSM_HIP_CHECK_ORDER(KIND, order))

#define __hip_atomic_load(word, order, scope)                              \
  ::rocshmem_detail::hip::atomic_load(::rocshmem_detail::hip::plain(word), \
                                      RSM_HIP_ORDER(kLoad, order, scope))
#define __hip_atomic_store(word, value, order, scope)                              \
  ::rocshmem_detail::hip::atomic_store(::rocshmem_detail::hip::plain(word), value, \
                                       RSM_HIP_ORDER(kStore, order, scope))
#define __hip_atomic_compare_exchange_strong(word, expected, value, order, failure_order, scope) \
  ((void)RSM_HIP_CHECK_ORDER(kLoad, failure_order),                                              \
   ::rocshmem_detail::hip::compare_exchange(                                                     \
       ::rocshmem_detail::hip::plain(word), expected, value,                                     \
       ::rocshmem_detail::hip::stronger(RSM_HIP_ORDER(kUpdate, order, scope),                    \
                                        static_cast<int>(failure_order))))
#define __hip_atomic_compare_exchange_weak __hip_atomic_compare_exchange_strong
#define __hip_atomic_exchange(...) RSM_HIP_FETCH(kExchange, __VA_ARGS__)
#define __hip_atomic_fetch_add(...) RSM_HIP_FETCH(kAdd, __VA_ARGS__)
#define __hip_atomic_fetch_sub(...) RSM_HIP_FETCH(kSubtract, __VA_ARGS__)
#define __hip_atomic_fetch_and(...) RSM_HIP_FETCH(kAnd, __VA_ARGS__)
#define __hip_atomic_fetch_or(...) RSM_HIP_FETCH(kOr, __VA_ARGS__)
#define __hip_atomic_fetch_xor(...) RSM_HIP_FETCH(kXor, __VA_ARGS__)
#define __hip_atomic_fetch_min(...) RSM_HIP_FETCH(kMin, __VA_ARGS__)
#define __hip_atomic_fetch_max(...) RSM_HIP_FETCH(kMax, __VA_ARGS__)

// These are templates, so that CUDA's own overloads take precedence where it has them.
#define RSM_HIP_ATOMIC(NAME, OPERATION)                                                   \
  template <class T> __device__ T NAME(T *word, rocshmem_detail::hip::Operand<T> value) { \
    return rocshmem_detail::hip::fetch<rocshmem_detail::hip::Atomic::OPERATION>(          \
        rocshmem_detail::hip::plain(word), value, __ATOMIC_RELAXED);                      \
  }
#define RSM_HIP_ATOMICS(NAME, OPERATION) \
  RSM_HIP_ATOMIC(NAME, OPERATION) RSM_HIP_ATOMIC(NAME##_system, OPERATION)
RSM_HIP_ATOMICS(atomicAdd, kAdd)
RSM_HIP_ATOMICS(atomicSub, kSubtract)
RSM_HIP_ATOMICS(atomicExch, kExchange)
RSM_HIP_ATOMICS(atomicMin, kMin)
RSM_HIP_ATOMICS(atomicMax, kMax)
RSM_HIP_ATOMICS(atomicAnd, kAnd)
RSM_HIP_ATOMICS(atomicOr, kOr)
RSM_HIP_ATOMICS(atomicXor, kXor)
RSM_HIP_ATOMICS(atomicInc, kIncrement)
RSM_HIP_ATOMICS(atomicDec, kDecrement)
#undef RSM_HIP_ATOMICS
#undef RSM_HIP_ATOMIC

template <class T>
__device__ T atomicCAS(T *word, rocshmem_detail::hip::Operand<T> expected,
                       rocshmem_detail::hip::Operand<T> value) {
  rocshmem_detail::hip::compare_exchange(rocshmem_detail::hip::plain(word), &expected, value,
                                         __ATOMIC_RELAXED);
  return expected;
}

template <class T>
__device__ T atomicCAS_system(T *word, rocshmem_detail::hip::Operand<T> expected,
                              rocshmem_detail::hip::Operand<T> value) {
  return atomicCAS<T>(word, expected, value);
}

// On AMD the unsafe forms may be lost on fine-grained memory. Here all are safe.
#define RSM_HIP_SYNONYM(NAME, PLAIN)                                                      \
  template <class T> __device__ T NAME(T *word, rocshmem_detail::hip::Operand<T> value) { \
    return PLAIN(word, value);                                                            \
  }
RSM_HIP_SYNONYM(unsafeAtomicAdd, atomicAdd)
RSM_HIP_SYNONYM(unsafeAtomicMin, atomicMin)
RSM_HIP_SYNONYM(unsafeAtomicMax, atomicMax)
RSM_HIP_SYNONYM(safeAtomicAdd, atomicAdd)
RSM_HIP_SYNONYM(safeAtomicMin, atomicMin)
RSM_HIP_SYNONYM(safeAtomicMax, atomicMax)
#undef RSM_HIP_SYNONYM
