// Each operation in every scope, over a spread of types and ranks.
#include "tile.hpp"

namespace coll {
namespace {

TILE_FORM(kThread, tile_sum_allreduce, PLAIN, kReduce, kSum, int, 1)
TILE_FORM(kWave, ctx_tile_sum_allreduce_wave, WITH_CTX, kReduce, kSum, double, 2)
TILE_FORM(kWorkgroup, ctx_tile_sum_allreduce_wg, WITH_CTX, kReduce, kSum, float, 3)

TILE_FORM(kThread, tile_min_allreduce, PLAIN, kReduce, kMin, rocshmem_bfloat16_t, 4)
TILE_FORM(kWave, tile_min_allreduce_wave, PLAIN, kReduce, kMin, short, 1)
TILE_FORM(kWorkgroup, ctx_tile_min_allreduce_wg, WITH_CTX, kReduce, kMin, unsigned long, 2)

TILE_FORM(kThread, ctx_tile_max_allreduce, WITH_CTX, kReduce, kMax, long long, 3)
TILE_FORM(kWave, tile_max_allreduce_wave, PLAIN, kReduce, kMax, unsigned char, 4)
TILE_FORM(kWorkgroup, tile_max_allreduce_wg, PLAIN, kReduce, kMax, rocshmem_half_t, 1)

// One of each other tile reduction, for builds that leave their files out.
TILE_FORM(kWorkgroup, ctx_tile_sum_reduce_wg, WITH_CTX_ROOT, kRootedReduce, kSum, double, 2)
TILE_FORM(kWave, ctx_tile_sum_reduce_scatter_wave, WITH_CTX, kReduceScatter, kSum, float, 3)

} // namespace
} // namespace coll
