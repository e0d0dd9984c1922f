// The device forms that each type gets: every collective in one scope.
#pragma once

#include "coll/form.hpp"

#define TYPED_MOVES(TN, T, ...)                                                      \
  KERNEL_FORM(kTyped, kWorkgroup, TN##_broadcast_wg, MOVING(kBroadcast, T), ROOTED)  \
  KERNEL_FORM(kTyped, kWave, TN##_alltoall_wave, MOVING(kAlltoall, T), COUNTED)      \
  KERNEL_FORM(kTyped, kWorkgroup, TN##_alltoallv_wg, MOVING(kAlltoallv, T), VARYING) \
  KERNEL_FORM(kTyped, kThread, ctx_##TN##_fcollect, MOVING(kFcollect, T), call.ctx, COUNTED)

#define WORKGROUP_REDUCE(NAME, T, OP) \
  KERNEL_FORM(kTyped, kWorkgroup, NAME##_reduce_wg, REDUCING(kReduce, OP, T), COUNTED)
