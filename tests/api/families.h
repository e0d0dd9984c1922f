/* The calls that come in families, by type, scope and context. See calls.h. */
#pragma once

#include "types.h"

#define AND_CTX(WHERE, R, NAME, ...) \
  WHERE(R, NAME, __VA_ARGS__) WHERE(R, ctx_##NAME, rocshmem_ctx_t, __VA_ARGS__)

#define FOR_GROUPS(NAME, ...) \
  DEVICE(void, NAME##_wave, __VA_ARGS__) DEVICE(void, NAME##_wg, __VA_ARGS__)

#define IN_ANY_SCOPE(NAME, ...)                   \
  AND_CTX(BOTH, void, NAME, __VA_ARGS__)          \
  AND_CTX(DEVICE, void, NAME##_wave, __VA_ARGS__) \
  AND_CTX(DEVICE, void, NAME##_wg, __VA_ARGS__)

#define SIGNALLING(T) T *, const T *, size_t, uint64_t *, uint64_t, int, int

#define TRANSFERS(PUT, GET, T)                         \
  IN_ANY_SCOPE(PUT, T *, const T *, size_t, int)       \
  IN_ANY_SCOPE(GET, T *, const T *, size_t, int)       \
  IN_ANY_SCOPE(PUT##_nbi, T *, const T *, size_t, int) \
  IN_ANY_SCOPE(GET##_nbi, T *, const T *, size_t, int) \
  IN_ANY_SCOPE(PUT##_signal, SIGNALLING(T))            \
  IN_ANY_SCOPE(PUT##_signal_nbi, SIGNALLING(T))

#define TYPED_TRANSFERS(TN, T, ...)                                          \
  TRANSFERS(TN##_put, TN##_get, T)                                           \
  IN_ANY_SCOPE(TN##_iput, T *, const T *, ptrdiff_t, ptrdiff_t, size_t, int) \
  IN_ANY_SCOPE(TN##_iget, T *, const T *, ptrdiff_t, ptrdiff_t, size_t, int) \
  AND_CTX(BOTH, void, TN##_p, T *, T, int)                                   \
  AND_CTX(BOTH, T, TN##_g, const T *, int)

#define STANDARD_ATOMICS(TN, T, ...)                   \
  AND_CTX(BOTH, T, TN##_atomic_fetch_add, T *, T, int) \
  AND_CTX(BOTH, void, TN##_atomic_add, T *, T, int)    \
  AND_CTX(BOTH, T, TN##_atomic_fetch_inc, T *, int)    \
  AND_CTX(BOTH, void, TN##_atomic_inc, T *, int)       \
  AND_CTX(BOTH, T, TN##_atomic_compare_swap, T *, T, T, int)

#define EXTENDED_ATOMICS(TN, T, ...)                \
  AND_CTX(BOTH, T, TN##_atomic_fetch, T *, int)     \
  AND_CTX(BOTH, void, TN##_atomic_set, T *, T, int) \
  AND_CTX(BOTH, T, TN##_atomic_swap, T *, T, int)

#define BITWISE_ATOMICS(TN, T, ...)                    \
  AND_CTX(BOTH, T, TN##_atomic_fetch_and, T *, T, int) \
  AND_CTX(BOTH, T, TN##_atomic_fetch_or, T *, T, int)  \
  AND_CTX(BOTH, T, TN##_atomic_fetch_xor, T *, T, int) \
  AND_CTX(BOTH, void, TN##_atomic_and, T *, T, int)    \
  AND_CTX(BOTH, void, TN##_atomic_or, T *, T, int)     \
  AND_CTX(BOTH, void, TN##_atomic_xor, T *, T, int)

/* R is what the forms for one word and for all words return. */
#define COMPARISONS(NAME, R, T)                                         \
  BOTH(R, NAME, T *, int, T)                                            \
  BOTH(R, NAME##_all, T *, size_t, const int *, int, T)                 \
  BOTH(R, NAME##_all_vector, T *, size_t, const int *, int, T *)        \
  BOTH(size_t, NAME##_any, T *, size_t, const int *, int, T)            \
  BOTH(size_t, NAME##_any_vector, T *, size_t, const int *, int, T *)   \
  BOTH(size_t, NAME##_some, T *, size_t, size_t *, const int *, int, T) \
  BOTH(size_t, NAME##_some_vector, T *, size_t, size_t *, const int *, int, T *)

#define WAITS_AND_TESTS(TN, T, ...) \
  COMPARISONS(TN##_wait_until, void, T) COMPARISONS(TN##_test, int, T)

#define COLLECTIVE(T, COUNT) rocshmem_team_t, T *, const T *, COUNT
#define PACKED \
  rocshmem_team_t, void *, size_t, size_t *, size_t *, const void *, const size_t *, const size_t *
#define NORMALISING(T) COLLECTIVE(T, size_t), size_t, const rocshmem_rmsnorm_t *, hipStream_t
#define VARYING(DEST, SOURCE) \
  rocshmem_team_t, DEST *, const size_t *, const size_t *, SOURCE *, const size_t *, const size_t *

#define MOVING_IN_GROUPS(NAME, ...) \
  AND_CTX(DEVICE, int, NAME##_wave, __VA_ARGS__) AND_CTX(DEVICE, void, NAME##_wg, __VA_ARGS__)
#define MOVING(NAME, ...) \
  AND_CTX(DEVICE, int, NAME, __VA_ARGS__) MOVING_IN_GROUPS(NAME, __VA_ARGS__)

/* The typed ctx_ broadcasts are in overloaded_calls.h. */
#define MOVING_COLLECTIVES(BROADCAST, ALLTOALL, FCOLLECT, T) \
  BOTH(void, BROADCAST, COLLECTIVE(T, int), int)             \
  MOVING_IN_GROUPS(BROADCAST, COLLECTIVE(T, int), int)       \
  MOVING(ALLTOALL, COLLECTIVE(T, int))                       \
  MOVING(FCOLLECT, COLLECTIVE(T, int))

#define TYPED_COLLECTIVES(TN, T, ...)                                            \
  MOVING_COLLECTIVES(TN##_broadcast, TN##_alltoall, TN##_fcollect, T)            \
  MOVING(TN##_alltoallv, VARYING(T, T))                                          \
  DEVICE(void, ctx_##TN##_wg_broadcast, rocshmem_ctx_t, COLLECTIVE(T, int), int) \
  DEVICE(void, ctx_##TN##_wg_alltoall, rocshmem_ctx_t, COLLECTIVE(T, int))       \
  DEVICE(void, ctx_##TN##_wg_fcollect, rocshmem_ctx_t, COLLECTIVE(T, int))

#define ON_STREAM(NAME, T)                                        \
  HOST(int, NAME##_on_stream, COLLECTIVE(T, size_t), hipStream_t) \
  HOST(int, ctx_##NAME##_on_stream, rocshmem_ctx_t, COLLECTIVE(T, int), hipStream_t)

#define REDUCING(THREAD, NAME, T)                       \
  AND_CTX(THREAD, int, NAME, COLLECTIVE(T, int))        \
  AND_CTX(DEVICE, int, NAME##_wave, COLLECTIVE(T, int)) \
  AND_CTX(DEVICE, int, NAME##_wg, COLLECTIVE(T, int))   \
  ON_STREAM(NAME, T)

#define REDUCTION(NAME, T, OP)               \
  REDUCING(BOTH, NAME##_reduce, T)           \
  REDUCING(DEVICE, NAME##_reduce_scatter, T) \
  DEVICE(int, ctx_##NAME##_wg_reduce, rocshmem_ctx_t, COLLECTIVE(T, int))

/* For a type that the device lacks. */
#define HOST_REDUCTION(NAME, T, OP)                     \
  AND_CTX(HOST, int, NAME##_reduce, COLLECTIVE(T, int)) \
  ON_STREAM(NAME##_reduce, T)                           \
  ON_STREAM(NAME##_reduce_scatter, T)

#define TEAM_BROADCAST(TN, T, ...) \
  BOTH(void, ctx_##TN##_broadcast, rocshmem_ctx_t, COLLECTIVE(T, int), int)
#define ACTIVE_SET(T) rocshmem_ctx_t, T *, const T *, int, int, int, int, int, long *
