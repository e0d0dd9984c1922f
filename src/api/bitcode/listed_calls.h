// Exports the device calls of the lists in rocshmem/calls/, with their own names and signatures.
#pragma once

#include "api/bitcode/export.h"

#undef RSM_DEVICE_CTX_DEFAULT
#define RSM_DEVICE_CTX_DEFAULT default_context()

// C has no overloads, so fence(pe) becomes fence_pe(pe).
#define RSM_SUFFIX_OF_fence_peer , _pe
#define RSM_JOIN_SECOND(NAME, UNUSED, SUFFIX, ...) NAME##SUFFIX
#define RSM_JOIN_SUFFIX(...) RSM_JOIN_SECOND(__VA_ARGS__)

#define RSM_FUNCTION_H RSM_OMIT
#define RSM_FUNCTION_HD RSM_FUNCTION_D
#define RSM_FUNCTION_D(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  RSM_EXPORT RESULT RSM_JOIN_SUFFIX(NAME, RSM_SUFFIX_OF_##OPERATION, , ) PARAMS {  \
    RSM_ON_DEVICE(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS)              \
  }

// In rocSHMEM's bitcode the reductions have a signature of their own.
#undef RSM_EACH_REDUCTION
#define RSM_EACH_REDUCTION()

namespace rocshmem_detail::bitcode {

#include <rocshmem/calls/atomics.h>
#include <rocshmem/calls/collectives.h>
#include <rocshmem/calls/queries.h>
#include <rocshmem/calls/rma.h>
#include <rocshmem/calls/signals.h>
#include <rocshmem/calls/waits.h>

#define RSM_REDUCE(NAME, T, CODE, OP)                                                          \
  RSM_CALL(D, VALUE, int, NAME##_reduce_wg, (int team, T *dest, const T *source, int nreduce), \
           Workgroup, allreduce,                                                               \
           (call, RSM_REDUCTION(CODE, OP), team_of(team), dest, source, nreduce))
RSM_EACH_GPU_REDUCTION()
#undef RSM_REDUCE

} // namespace rocshmem_detail::bitcode
