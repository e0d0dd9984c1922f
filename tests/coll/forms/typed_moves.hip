// Every type's name for the collectives that move bytes, each in one scope.
#include "coll/form.hpp"

namespace coll {
namespace {

#define TYPED_MOVES(TN, T, ...)                                                      \
  KERNEL_FORM(kTyped, kWorkgroup, TN##_broadcast_wg, MOVING(kBroadcast, T), ROOTED)  \
  KERNEL_FORM(kTyped, kWave, TN##_alltoall_wave, MOVING(kAlltoall, T), COUNTED)      \
  KERNEL_FORM(kTyped, kWorkgroup, TN##_alltoallv_wg, MOVING(kAlltoallv, T), VARYING) \
  KERNEL_FORM(kTyped, kThread, ctx_##TN##_fcollect, MOVING(kFcollect, T), call.ctx, COUNTED)
RMA_TYPES(TYPED_MOVES, )

} // namespace
} // namespace coll
