/* The vocabulary of the lists in rocshmem/calls/. Each entry comes down to
 *
 *   RSM_FUNCTION(WHERE, RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS)
 *
 * WHERE is H, D or HD. RETURNS is NOTHING, VALUE, or BITS for a value that comes back as its bits.
 * The body is rocshmem_detail::OPERATION<GROUP> ARGS in a kernel and rocshmem_internal_OPERATION
 * ARGS on the host, where `call` in ARGS carries the context and the name. stamp.hpp defines
 * RSM_FUNCTION for C++; C's is below. */
#pragma once

#include <rocshmem/detail/core/world_abi.h>
#include <rocshmem/detail/rma/wait_abi.h>
#include <rocshmem/detail/runtime/host_abi.h>

#define RSM_UNPACK(...) __VA_ARGS__

/* rocshmem_NAME on the default context; rocshmem_ctx_NAME on a given one; and both. */
#define RSM_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION(WHERE, RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS)
#define RSM_CTX_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION(WHERE, RETURNS, RESULT, rocshmem_ctx_##NAME, PARAMS, GIVEN, GROUP, OPERATION, ARGS)
#define RSM_CALLS(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS)                  \
  RSM_FUNCTION(WHERE, RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION(WHERE, RETURNS, RESULT, rocshmem_ctx_##NAME,                                      \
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
#define RSM_RETURN_NOTHING(RESULT, EXPRESSION) EXPRESSION
#define RSM_RETURN_VALUE(RESULT, EXPRESSION) return (RESULT)EXPRESSION
#define RSM_RETURN_BITS(RESULT, EXPRESSION) return RSM_FROM_BITS(RESULT, EXPRESSION)

#ifdef __cplusplus
#include <rocshmem/detail/core/bits.hpp>
#include <type_traits>

#define RSM_TO_BITS(T, value) rocshmem_detail::bit_cast<uint64_t>(value)
#define RSM_FROM_BITS(T, bits) rocshmem_detail::bit_cast<T>(bits)
#define RSM_REDUCTION(TYPE, OP) std::integral_constant<int, RSM_CANONICAL_REDUCTION(TYPE, OP)>()
#else
#define RSM_TO_BITS(T, value) \
  ((union {                   \
     T typed;                 \
     uint64_t bits;           \
   }){.typed = (value)}       \
       .bits &                \
   UINT64_MAX >> (64 - 8 * sizeof(T)))
#define RSM_FROM_BITS(T, value) \
  ((union {                     \
     T typed;                   \
     uint64_t bits;             \
   }){.bits = (value)}          \
       .typed)
#define RSM_REDUCTION(TYPE, OP) RSM_CANONICAL_REDUCTION(TYPE, OP)

#define RSM_C_BODY(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)                      \
  {                                                                                  \
    const struct rsm_call call = {RSM_HOST_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS}; \
    RSM_RETURN_##RETURNS(RESULT, rocshmem_internal_##OPERATION ARGS);                \
  }

#define RSM_FUNCTION(WHERE, RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  RSM_C_##WHERE(RESULT NAME PARAMS, (RSM_C_BODY(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)))
#define RSM_C_D(HEAD, BODY)
#define RSM_C_HD RSM_C_H
#ifdef RSM_DEFINE_TYPED_CALLS
#define RSM_C_H(HEAD, BODY) __attribute__((visibility("default"))) HEAD RSM_UNPACK BODY
#else
#define RSM_C_H(HEAD, BODY) __attribute__((visibility("default"))) HEAD;
#endif
#endif
