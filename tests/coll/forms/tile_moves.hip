// The tile collectives that move elements, in every scope, over a spread of types and ranks.
#include "tile.hpp"

namespace coll {
namespace {

TILE_FORM(kThread, tile_broadcast, WITH_ROOT, kBroadcast, kNone, Pixel, 2)
TILE_FORM(kWave, ctx_tile_broadcast_wave, WITH_CTX_ROOT, kBroadcast, kNone, char, 3)
TILE_FORM(kWorkgroup, tile_broadcast_wg, WITH_ROOT, kBroadcast, kNone, float, 2)

TILE_FORM(kThread, ctx_tile_allgather, WITH_CTX, kFcollect, kNone, short, 4)
TILE_FORM(kWave, tile_allgather_wave, PLAIN, kFcollect, kNone, Point, 1)
TILE_FORM(kWorkgroup, ctx_tile_allgather_wg, WITH_CTX, kFcollect, kNone, Pixel, 3)

TILE_FORM(kThread, tile_alltoall, PLAIN, kAlltoall, kNone, Point, 3)
TILE_FORM(kWave, ctx_tile_alltoall_wave, WITH_CTX, kAlltoall, kNone, double, 2)
TILE_FORM(kWorkgroup, tile_alltoall_wg, PLAIN, kAlltoall, kNone, char, 4)

// The library's own tensor and coordinate types.
KERNEL_FORM(kTile, kWorkgroup, tile_allgather_wg, TILE_OPERATION(kFcollect, kNone, int, 2),
            call.team,
            rocshmem_tensor(static_cast<int *>(call.dest.value), call.dest_strides.of[0],
                            call.dest_strides.of[1]),
            rocshmem_tensor(static_cast<const int *>(call.source.value), call.source_strides.of[0],
                            call.source_strides.of[1]),
            rocshmem_coord(call.start.of[0], call.start.of[1]),
            rocshmem_coord(call.boundary.of[0], call.boundary.of[1]), 0)

KERNEL_FORM(kUnsupported, kWave, ctx_tile_allgather_wave, TILE_OPERATION(kFcollect, kNone, int, 5),
            WITH_CTX(int, 5))
KERNEL_FORM(kUnsupported, kWorkgroup, tile_sum_reduce_wg,
            TILE_OPERATION(kRootedReduce, kSum, Pixel, 2), WITH_ROOT(Pixel, 2))

} // namespace
} // namespace coll
