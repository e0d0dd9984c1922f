/* Waits and tests on local memory. Afterwards, what the sender ordered before the flag can be
 * read. A non-zero status[i] leaves element i out, and a null `status` leaves none out. `any`
 * gives an index, or SIZE_MAX for none; `some` fills `indices` and gives their number. */

#define RSM_WATCH(RETURNS, RESULT, NAME, T, CODE, BLOCKS, GOAL, INDICES_PARAM, INDICES) \
  RSM_CALL(HD, RETURNS, RESULT, NAME, \
      (T *ivars, size_t nelems, RSM_UNPACK INDICES_PARAM const int *status, int cmp, T val), \
      Thread, watch, \
      (call, BLOCKS, GOAL, CODE, ivars, nelems, INDICES, status, cmp, RSM_TO_BITS(T, val), NULL)) \
  RSM_CALL(HD, RETURNS, RESULT, NAME##_vector, \
      (T *ivars, size_t nelems, RSM_UNPACK INDICES_PARAM const int *status, int cmp, T *vals), \
      Thread, watch, (call, BLOCKS, GOAL, CODE, ivars, nelems, INDICES, status, cmp, 0, vals))

/* rocshmem_TYPENAME_{wait_until|test}[_{all|any|some}[_vector]] */
#define RSM_WAITS(NAME, T, CODE) \
  RSM_CALL(HD, NOTHING, void, NAME##_wait_until, (T *ivars, int cmp, T val), Thread, watch, \
      (call, true, RSM_FOR_ALL, CODE, ivars, 1, NULL, NULL, cmp, RSM_TO_BITS(T, val), NULL)) \
  RSM_CALL(HD, VALUE, int, NAME##_test, (T *ivars, int cmp, T val), Thread, watch, \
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
