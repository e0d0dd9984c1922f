/* The macros in which the lists of rocshmem/calls/ are written. Each entry of a list comes down to
 *
 *   RSM_FUNCTION_<WHERE>(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS)
 *
 *   WHERE       H for a host call, D for a device call, or HD for both.
 *   RETURNS     NOTHING, VALUE, or BITS for an element that OPERATION returns as a uint64_t.
 *   RESULT, NAME, PARAMS
 *               The public signature.
 *   CTX         DEFAULT for the default context, or GIVEN for the parameter `ctx`.
 *   GROUP       The threads that call together in a kernel: Thread, Wave or Workgroup.
 *   OPERATION   The function that does the work: rocshmem_detail::OPERATION<GROUP> in a kernel, and
 *               rocshmem_internal_OPERATION on the host.
 *   ARGS        OPERATION's arguments. The first, `call`, carries the context and the public name.
 *
 * RSM_FUNCTION_<WHERE> is defined at the end of this file for C, and in define_family.hpp for C++.
 * Every program expands these macros thousands of times, so each added level costs compile time.
 *
 * scripts/generate_reference.py expands the same lists into rocshmem/reference/. Run it after any
 * change to a list. A comment whose first line is "reference/NAME.hpp" starts a family, and is
 * copied to that file, followed by the list's opening comment. */
#pragma once

#include <rocshmem/detail/api/shmem/host_abi.h>
#include <rocshmem/detail/rma/wait_abi.h>
#include <rocshmem/detail/world/world_abi.h>

#define RSM_UNPACK(...) __VA_ARGS__

/* RSM_CALL makes rocshmem_NAME, which uses the default context. RSM_CTX_CALL makes
 * rocshmem_ctx_NAME, whose PARAMS start with the context. RSM_CALLS makes both. */
#define RSM_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS)
#define RSM_CTX_CALL(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS) \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_ctx_##NAME, PARAMS, GIVEN, GROUP, OPERATION, ARGS)
#define RSM_CALLS(WHERE, RETURNS, RESULT, NAME, PARAMS, GROUP, OPERATION, ARGS)                   \
  RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_##NAME, PARAMS, DEFAULT, GROUP, OPERATION, ARGS) \
      RSM_FUNCTION_##WHERE(RETURNS, RESULT, rocshmem_ctx_##NAME,                                  \
                           (rocshmem_ctx_t ctx, RSM_UNPACK PARAMS), GIVEN, GROUP, OPERATION, ARGS)

/* Makes NAME, NAME_wave and NAME_wg, each with and without a context. WHERE applies to the thread
 * form; the other two exist only on the device. */
#define RSM_SCOPES(WHERE, RETURNS, RESULT, NAME, PARAMS, OPERATION, ARGS)   \
  RSM_CALLS(WHERE, RETURNS, RESULT, NAME, PARAMS, Thread, OPERATION, ARGS)  \
  RSM_CALLS(D, RETURNS, RESULT, NAME##_wave, PARAMS, Wave, OPERATION, ARGS) \
  RSM_CALLS(D, RETURNS, RESULT, NAME##_wg, PARAMS, Workgroup, OPERATION, ARGS)

#define RSM_WORLD_BARRIER(WHERE, NAME, GROUP)                  \
  RSM_CALL(WHERE, NOTHING, void, NAME, (void), GROUP, barrier, \
           (call, RSM_TEAM_HANDLE(RSM_WORLD_SLOT)))

/* Expands RSM_REDUCE(TYPENAME_OP, T, type code, operation), which the list defines, for each valid
 * pair of a type and an operation. */
#define RSM_EACH_REDUCTION()               \
  RSM_ARITHMETIC_TYPES(RSM_ARITHMETIC_OPS) \
  RSM_ORDERED_TYPES(RSM_ORDERED_OPS)       \
  RSM_INTEGER_TYPES(RSM_BITWISE_OPS)
#define RSM_ARITHMETIC_OPS(NAME, T, CODE)       \
  RSM_REDUCE(NAME##_sum, T, CODE, ROCSHMEM_SUM) \
  RSM_REDUCE(NAME##_prod, T, CODE, ROCSHMEM_PROD)
#define RSM_ORDERED_OPS(NAME, T, CODE)          \
  RSM_REDUCE(NAME##_min, T, CODE, ROCSHMEM_MIN) \
  RSM_REDUCE(NAME##_max, T, CODE, ROCSHMEM_MAX)
#define RSM_BITWISE_OPS(NAME, T, CODE)          \
  RSM_REDUCE(NAME##_and, T, CODE, ROCSHMEM_AND) \
  RSM_REDUCE(NAME##_or, T, CODE, ROCSHMEM_OR)   \
  RSM_REDUCE(NAME##_xor, T, CODE, ROCSHMEM_XOR)

/* The pieces of a function's body that CTX and RETURNS select. */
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

/* C has only the host calls. Programs get declarations, and typed_calls.c gets definitions. */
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
