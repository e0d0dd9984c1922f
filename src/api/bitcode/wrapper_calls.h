// The names that Triton-distributed calls.
#pragma once

#include "api/bitcode/listed_calls.h"

namespace rocshmem_detail::bitcode {

#define RSM_WRAPPER(RESULT, NAME, PARAMS, ARGS) \
  RSM_EXPORT RESULT rocshmem_##NAME##_wrapper PARAMS { return bitcode::rocshmem_##NAME ARGS; }
#define RSM_GROUP_WRAPPERS(NAME, PARAMS, ARGS) \
  RSM_WRAPPER(void, NAME, PARAMS, ARGS)        \
  RSM_WRAPPER(void, NAME##_wave, PARAMS, ARGS) \
  RSM_WRAPPER(void, NAME##_wg, PARAMS, ARGS)
#define RSM_TRANSFER_WRAPPERS(NAME)                                                \
  RSM_GROUP_WRAPPERS(NAME, (void *dest, const void *source, size_t bytes, int pe), \
                     (dest, source, bytes, pe))
#define RSM_SIGNAL_PARAMS(T) \
  (T * dest, const T *source, size_t count, uint64_t *word, uint64_t value, int op, int pe)
#define RSM_SIGNAL_ARGS (dest, source, count, word, value, op, pe)

RSM_TRANSFER_WRAPPERS(putmem)
RSM_TRANSFER_WRAPPERS(putmem_nbi)
RSM_TRANSFER_WRAPPERS(getmem)
RSM_TRANSFER_WRAPPERS(getmem_nbi)
RSM_GROUP_WRAPPERS(putmem_signal, RSM_SIGNAL_PARAMS(void), RSM_SIGNAL_ARGS)
RSM_GROUP_WRAPPERS(putmem_signal_nbi, RSM_SIGNAL_PARAMS(void), RSM_SIGNAL_ARGS)
RSM_GROUP_WRAPPERS(barrier_all, (), ())
RSM_WRAPPER(void, fence, (), ())
RSM_WRAPPER(int, my_pe, (), ())
RSM_WRAPPER(int, n_pes, (), ())
RSM_WRAPPER(void *, ptr, (const void *dest, int pe), (dest, pe))
RSM_WRAPPER(void, int_p, (int *dest, int value, int pe), (dest, value, pe))
RSM_WRAPPER(void, ulong_put_signal, RSM_SIGNAL_PARAMS(unsigned long), RSM_SIGNAL_ARGS)
RSM_WRAPPER(void, ulong_wait_until, (unsigned long *word, int cmp, unsigned long value),
            (word, cmp, value))

RSM_EXPORT void rocshmem_set_ctx(void *world) { given_world = world; }

} // namespace rocshmem_detail::bitcode
