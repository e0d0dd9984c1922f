/* The vocabulary of the lists in rocshmem/calls/. Each entry comes down to
 *
 *   RSM_FUNCTION_<WHERE>(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS)
 *
 * WHERE is H, D or HD. RETURNS is NOTHING, VALUE, or BITS for a value that comes back as its bits.
 * The body is rocshmem_detail::OPERATION<GROUP> ARGS in a kernel and rocshmem_internal_OPERATION
 * ARGS on the host, where `call` in ARGS carries the context and the name. stamp.hpp defines these
 * macros for C++, and C's are below. Each level of macros here is paid for thousands of times. */
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>
#include <rocshmem/detail/rma/wait_abi.h>
#include <rocshmem/detail/world/world_abi.h>

#define RSM_UNPACK(...) __VA_ARGS__

/* rocshmem_NAME on the default context; rocshmem_ctx_NAME on a given one; and both. */
#define RSM_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS)
#define RSM_CTX_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_ctx_##NAME, PARAMS, GIVEN, GROUP, OPERATION, ARGS)
#define RSM_CALLS(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS)                   \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS) \
      RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_ctx_##NAME,                                  \
                           (rocshmem_ctx_t ctx, RSM_UNPACK PARAMS), GIVEN, GROUP, OPERATION, ARGS)

/* Both forms in all three scopes. WHERE is the thread form's; the others are device calls. */
#define RSM_SCOPES(WHERE, RETURNS, RESULT, NAME, PARAMS, OPERATION, ARGS)   \
  RSM_CALLS(WHERE, RETURNS, RESULT, NAME, PARAMS, Thread, OPERATION, ARGS)  \
  RSM_CALLS(D, RETURNS, RESULT, NAME##_wave, PARAMS, Wave, OPERATION, ARGS) \
  RSM_CALLS(D, RETURNS, RESULT, NAME##_wg, PARAMS, Workgroup, OPERATION, ARGS)

#define RSM_HOST_CTX_DEFAULT NULL
#define RSM_HOST_CTX_GIVEN &ctx
#define RSM_RETURNS_NOTHING false
#define RSM_RETURNS_VALUE true
#define RSM_RETURNS_BITS true
#define RSM_RETURN_NOTHING(RESULT)
#define RSM_RETURN_VALUE(RESULT) return (RESULT)
#define RSM_END_NOTHING
#define RSM_END_VALUE

#ifdef __cplusplus
#include <rocshmem/detail/base/bits.hpp>

#define RSM_TO_BITS(T, value) rocshmem_detail::bit_cast<uint64_t>(value)
#define RSM_RETURN_BITS(T) return rocshmem_detail::bit_cast<T>(
#define RSM_END_BITS )
#define RSM_REDUCTION(TYPE, OP) rocshmem_detail::Reduction<RSM_REDUCTION_CODE(TYPE, OP)>()
#else
#define RSM_TO_BITS(T, value) \
  ((union {                   \
     T typed;                 \
     uint64_t bits;           \
   }){.typed = (value)}       \
       .bits &                \
   UINT64_MAX >> (64 - 8 * sizeof(T)))
#define RSM_RETURN_BITS(T) \
  return (union {          \
    uint64_t bits;         \
    T typed;               \
  }) {
#define RSM_END_BITS \
  }                  \
  .typed
#define RSM_REDUCTION(TYPE, OP) RSM_CANONICAL_REDUCTION(TYPE, OP)

#define RSM_FUNCTION_D(...)
#define RSM_FUNCTION_HD RSM_FUNCTION_H
#ifdef RSM_DEFINE_TYPED_CALLS
#define RSM_FUNCTION_H(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS)               \
  __attribute__((visibility("default"))) RESULT NAME PARAMS {                                    \
    const struct rsm_call call = rsm_new_call(RSM_HOST_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS); \
    RSM_RETURN_##RETURNS(RESULT) rocshmem_internal_##OPERATION ARGS RSM_END_##RETURNS;           \
  }
#else
#define RSM_FUNCTION_H(RETURNS, RESULT, NAME, PARAMS, ...) \
  __attribute__((visibility("default"))) RESULT NAME PARAMS;
#endif
#endif
