/* Atomics and locks. An atomic excludes all others on its word, from any PE's host or kernels,
 * and arrives after its wave's earlier puts. The fetching forms return the old value. */

#define RSM_ATOMIC(RETURNS, RESULT, NAME, T, OP) \
  RSM_CALLS(HD, RETURNS, RESULT, NAME, (T *dest, T value, int pe), Thread, atomic, \
      (call, OP, dest, sizeof(T), RSM_TO_BITS(T, value), 0, pe))

/* rocshmem_[ctx_]TYPENAME_atomic_{fetch|set|swap} */
#define RSM_EXTENDED_ATOMICS(NAME, T, CODE) \
  RSM_CALLS(HD, BITS, T, NAME##_atomic_fetch, (T *source, int pe), Thread, atomic, \
      (call, RSM_ATOMIC_FETCH, source, sizeof(T), 0, 0, pe)) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_set, T, RSM_ATOMIC_SET) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_swap, T, RSM_ATOMIC_SWAP)
RSM_EXTENDED_ATOMIC_TYPES(RSM_EXTENDED_ATOMICS)

/* rocshmem_[ctx_]TYPENAME_atomic_{[fetch_]add|[fetch_]inc|compare_swap} */
#define RSM_STANDARD_ATOMICS(NAME, T, CODE) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_add, T, RSM_ATOMIC_ADD) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_add, T, RSM_ATOMIC_ADD) \
  RSM_CALLS(HD, BITS, T, NAME##_atomic_fetch_inc, (T *dest, int pe), Thread, atomic, \
      (call, RSM_ATOMIC_ADD, dest, sizeof(T), 1, 0, pe)) \
  RSM_CALLS(HD, NOTHING, void, NAME##_atomic_inc, (T *dest, int pe), Thread, atomic, \
      (call, RSM_ATOMIC_ADD, dest, sizeof(T), 1, 0, pe)) \
  RSM_CALLS(HD, BITS, T, NAME##_atomic_compare_swap, (T *dest, T cond, T value, int pe), Thread, \
      atomic, \
      (call, RSM_ATOMIC_COMPARE_SWAP, dest, sizeof(T), RSM_TO_BITS(T, value), RSM_TO_BITS(T, \
       cond), pe))
RSM_STANDARD_ATOMIC_TYPES(RSM_STANDARD_ATOMICS)

/* rocshmem_[ctx_]TYPENAME_atomic_[fetch_]{and|or|xor} */
#define RSM_BITWISE_ATOMICS(NAME, T, CODE) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_and, T, RSM_ATOMIC_AND) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_or, T, RSM_ATOMIC_OR) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_xor, T, RSM_ATOMIC_XOR) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_and, T, RSM_ATOMIC_AND) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_or, T, RSM_ATOMIC_OR) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_xor, T, RSM_ATOMIC_XOR)
RSM_BITWISE_ATOMIC_TYPES(RSM_BITWISE_ATOMICS)

/* A fair lock in a symmetric long that starts as 0. At most one lane of a wave may hold or await
 * it. test_lock gives 0 if it took the lock. clear_lock first completes the holder's operations. */
RSM_CALL(HD, NOTHING, void, set_lock, (long *lock), Thread, set_lock, (call, lock))
RSM_CALL(HD, VALUE, int, test_lock, (long *lock), Thread, test_lock, (call, lock))
RSM_CALL(HD, NOTHING, void, clear_lock, (long *lock), Thread, clear_lock, (call, lock))
