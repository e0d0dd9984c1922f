/* Atomics and locks.
 *
 * One thread makes each call, on the host or in a kernel, and the other PEs take no part. Bad input
 * ends the job with a message. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

#define RSM_ATOMIC(RETURNS, RESULT, NAME, T, OP) \
  RSM_CALLS(HD, RETURNS, RESULT, NAME, (T *dest, T value, int pe), Thread, atomic, \
      (call, OP, dest, sizeof(T), RSM_TO_BITS(T, value), 0, pe))

/** reference/atomics.hpp
 * Atomics: read or update one word on any PE, indivisibly.
 *
 *   rocshmem_[ctx_]TYPENAME_atomic_OP
 *
 *   OP                   New value                      Types
 *   fetch                unchanged                      32- and 64-bit integers, float, double
 *   set, swap            value                          32- and 64-bit integers, float, double
 *   [fetch_]add          old + value                    32- and 64-bit integers
 *   [fetch_]inc          old + 1                        32- and 64-bit integers
 *   compare_swap         old == cond ? value : old      32- and 64-bit integers
 *   [fetch_]and|or|xor   old & value, and so on         uint, ulong, ulonglong, [u]int32, [u]int64
 *
 *   dest, source   A symmetric address: the caller's own pointer to the word on `pe`.
 *   pe             A world PE, or in a ctx_ call a rank in the context's team. May be the caller.
 *
 * A call with a result waits for the operation, and returns the old value. A call with none is
 * certain to be complete after rocshmem_quiet or a barrier. Atomics and signals on one word exclude
 * each other, whichever PE's host or kernels issue them. An atomic arrives after the earlier puts
 * of its own wave to the same PE, with no fence. */
#define RSM_EXTENDED_ATOMICS(NAME, T, CODE) \
  RSM_CALLS(HD, BITS, T, NAME##_atomic_fetch, (T *source, int pe), Thread, atomic, \
      (call, RSM_ATOMIC_FETCH, source, sizeof(T), 0, 0, pe)) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_set, T, RSM_ATOMIC_SET) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_swap, T, RSM_ATOMIC_SWAP)
RSM_EXTENDED_ATOMIC_TYPES(RSM_EXTENDED_ATOMICS)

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

#define RSM_BITWISE_ATOMICS(NAME, T, CODE) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_and, T, RSM_ATOMIC_AND) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_or, T, RSM_ATOMIC_OR) \
  RSM_ATOMIC(BITS, T, NAME##_atomic_fetch_xor, T, RSM_ATOMIC_XOR) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_and, T, RSM_ATOMIC_AND) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_or, T, RSM_ATOMIC_OR) \
  RSM_ATOMIC(NOTHING, void, NAME##_atomic_xor, T, RSM_ATOMIC_XOR)
RSM_BITWISE_ATOMIC_TYPES(RSM_BITWISE_ATOMICS)

/** reference/locks.hpp
 * Locks: mutual exclusion among all threads of all PEs, granted in the order of asking.
 *
 *   lock         A symmetric long that starts as 0 on every PE, and that only these calls touch.
 *
 *   set_lock     Waits for the lock and takes it.
 *   test_lock    Takes a free lock and returns 0, or returns 1 at once if the lock is held.
 *   clear_lock   Completes the holder's earlier operations, and then releases the lock.
 *
 * At most one lane of a wave may hold or wait for a lock. On AMD GPUs a waiting lane stops its
 * whole wave, so the holder could never release it. */
RSM_CALL(HD, NOTHING, void, set_lock, (long *lock), Thread, set_lock, (call, lock))
RSM_CALL(HD, VALUE, int, test_lock, (long *lock), Thread, test_lock, (call, lock))
RSM_CALL(HD, NOTHING, void, clear_lock, (long *lock), Thread, clear_lock, (call, lock))
