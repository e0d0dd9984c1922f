/* Waits and tests.
 *
 * One thread makes each call, on the host or in a kernel. On AMD GPUs a waiting lane stops its
 * whole wave, so never wait for a lane of the same wave. Bad input ends the job. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

#define RSM_WATCH(RETURNS, RESULT, NAME, T, CODE, BLOCKING, GOAL, INDICES_PARAM, INDICES) \
  RSM_CALL(HD, RETURNS, RESULT, NAME, \
      (T *ivars, size_t nelems, RSM_UNPACK INDICES_PARAM const int *status, int cmp, T val), \
      Thread, wait_on_words, (call, BLOCKING, GOAL, CODE, ivars, nelems, INDICES, status, cmp, \
                      RSM_TO_BITS(T, val), NULL)) \
  RSM_CALL(HD, RETURNS, RESULT, NAME##_vector, \
      (T *ivars, size_t nelems, RSM_UNPACK INDICES_PARAM const int *status, int cmp, T *vals), \
      Thread, wait_on_words, (call, BLOCKING, GOAL, CODE, ivars, nelems, INDICES, status, cmp, 0, vals))

/** reference/waits.hpp
 * Wait and test: compare words of the caller's own memory, which other PEs write, with a value.
 *
 *   rocshmem_TYPENAME_{wait_until|test}[_{all|any|some}[_vector]]
 *
 *   ivars     The word, or an array of `nelems` words.
 *   cmp       One of ROCSHMEM_CMP_{EQ|NE|GT|GE|LT|LE}. The condition is `ivars[i] cmp val`.
 *   vals      In the _vector forms, replaces `val` with a value for each word.
 *   status    Null, or `nelems` flags. A non-zero status[i] leaves word i out.
 *   indices   Room for `nelems` indices, which the _some forms fill.
 *
 *   Suffix   wait_until returns when             Result
 *   none     the word meets the condition        test: 1 if it does, else 0
 *   _all     each word has met it                test: 1 if all do, else 0
 *   _any     at least one word meets it          the index of such a word, or SIZE_MAX for none
 *   _some    at least one word meets it          how many such words it listed in `indices`
 *
 * A test looks once and does not wait. A wait on no words returns at once. After a wait or a
 * successful test, plain loads see the data that the sender ordered before the word. */
#define RSM_WAITS(NAME, T, CODE) \
  RSM_CALL(HD, NOTHING, void, NAME##_wait_until, (T *ivars, int cmp, T val), Thread, wait_on_words, \
      (call, true, RSM_FOR_ALL, CODE, ivars, 1, NULL, NULL, cmp, RSM_TO_BITS(T, val), NULL)) \
  RSM_CALL(HD, VALUE, int, NAME##_test, (T *ivars, int cmp, T val), Thread, wait_on_words, \
      (call, false, RSM_FOR_ALL, CODE, ivars, 1, NULL, NULL, cmp, RSM_TO_BITS(T, val), NULL)) \
  RSM_WATCH(NOTHING, void, NAME##_wait_until_all, T, CODE, true, RSM_FOR_ALL, (), NULL) \
  RSM_WATCH(VALUE, size_t, NAME##_wait_until_any, T, CODE, true, RSM_FOR_ANY, (), NULL) \
  RSM_WATCH(VALUE, size_t, NAME##_wait_until_some, T, CODE, true, RSM_FOR_SOME, \
      (size_t *indices, ), indices) \
  RSM_WATCH(VALUE, int, NAME##_test_all, T, CODE, false, RSM_FOR_ALL, (), NULL) \
  RSM_WATCH(VALUE, size_t, NAME##_test_any, T, CODE, false, RSM_FOR_ANY, (), NULL) \
  RSM_WATCH(VALUE, size_t, NAME##_test_some, T, CODE, false, RSM_FOR_SOME, (size_t *indices, ), \
      indices)
RSM_RMA_TYPES(RSM_WAITS)
