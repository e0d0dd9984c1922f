// Every type's name for the collectives that the host runs or enqueues.
#include "coll/form.hpp"

namespace coll {
namespace {

#define HOST_BROADCAST(TN, T, ...) \
  HOST_FORM(kTyped, kHost, ctx_##TN##_broadcast, MOVING(kBroadcast, T), call.ctx, ROOTED)
RMA_TYPES(HOST_BROADCAST, )

#define HOST_REDUCE(NAME, T, OP) \
  HOST_FORM(kTyped, kHost, ctx_##NAME##_reduce, REDUCING(kReduce, OP, T), call.ctx, COUNTED)
REDUCTIONS(HOST_REDUCE)
LONG_DOUBLE_REDUCTIONS(HOST_REDUCE)

#define STREAM_REDUCE(NAME, T, OP)                                                      \
  STREAM_FORM(kTyped, ctx_##NAME##_reduce, REDUCING(kReduce, OP, T), call.ctx, COUNTED) \
  STREAM_FORM(kTyped, NAME##_reduce_scatter, REDUCING(kReduceScatter, OP, T), COUNTED)
REDUCTIONS(STREAM_REDUCE)
#if RSM_DEVICE_HAS_LONG_DOUBLE
LONG_DOUBLE_REDUCTIONS(STREAM_REDUCE)
#else
STREAM_FORM(kUnsupported, longdouble_sum_reduce, REDUCING(kReduce, kSum, long double), COUNTED)
#endif

} // namespace
} // namespace coll
