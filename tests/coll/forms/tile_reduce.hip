// Each operation in every scope, over a spread of types and ranks.
#include "tile.hpp"

namespace coll {
namespace {

TILE_FORM(kThread, tile_sum_reduce, WITH_ROOT, kRootedReduce, kSum, float, 4)
TILE_FORM(kWave, tile_sum_reduce_wave, WITH_ROOT, kRootedReduce, kSum, rocshmem_half_t, 1)

TILE_FORM(kThread, ctx_tile_min_reduce, WITH_CTX_ROOT, kRootedReduce, kMin, char, 3)
TILE_FORM(kWave, tile_min_reduce_wave, WITH_ROOT, kRootedReduce, kMin, unsigned, 4)
TILE_FORM(kWorkgroup, tile_min_reduce_wg, WITH_ROOT, kRootedReduce, kMin, long, 1)

TILE_FORM(kThread, ctx_tile_max_reduce, WITH_CTX_ROOT, kRootedReduce, kMax, unsigned short, 2)
TILE_FORM(kWave, ctx_tile_max_reduce_wave, WITH_CTX_ROOT, kRootedReduce, kMax, float, 3)
TILE_FORM(kWorkgroup, tile_max_reduce_wg, WITH_ROOT, kRootedReduce, kMax, signed char, 4)

} // namespace
} // namespace coll
