// The collectives that move bytes, for every caller, with and without a context.
#include "coll/form.hpp"

namespace coll {
namespace {

IN_EVERY_SCOPE(kCore, broadcastmem, MOVING(kBroadcast, char), ROOTED)
IN_EVERY_SCOPE(kCore, alltoallmem, MOVING(kAlltoall, char), COUNTED)
IN_EVERY_SCOPE(kCore, char_alltoallv, MOVING(kAlltoallv, char), VARYING)
IN_EVERY_SCOPE(kCore, fcollectmem, MOVING(kFcollect, char), COUNTED)

IN_EVERY_SCOPE(kCore, ctx_broadcastmem, MOVING(kBroadcast, char), call.ctx, ROOTED)
IN_EVERY_SCOPE(kCore, ctx_alltoallmem, MOVING(kAlltoall, char), call.ctx, COUNTED)
IN_EVERY_SCOPE(kCore, ctx_short_alltoallv, MOVING(kAlltoallv, short), call.ctx, VARYING)
IN_EVERY_SCOPE(kCore, ctx_fcollectmem, MOVING(kFcollect, char), call.ctx, COUNTED)

STREAM_FORM(kCore, broadcastmem, MOVING(kBroadcast, char), ROOTED)
STREAM_FORM(kCore, alltoallmem, MOVING(kAlltoall, char), COUNTED)
STREAM_FORM(kCore, alltoallvmem, MOVING(kAlltoallv, char), VARYING)
STREAM_FORM(kCore, fcollectmem, MOVING(kFcollect, char), COUNTED)

HOST_FORM(kCore, kHost, broadcastmem, MOVING(kBroadcast, char), ROOTED)
HOST_FORM(kCore, kHost, ctx_broadcastmem, MOVING(kBroadcast, char), call.ctx, ROOTED)

} // namespace
} // namespace coll
