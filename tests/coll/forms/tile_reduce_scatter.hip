// Each operation in every scope, over a spread of types and ranks.
#include "tile.hpp"

namespace coll {
namespace {

TILE_FORM(kThread, ctx_tile_sum_reduce_scatter, WITH_CTX, kReduceScatter, kSum, unsigned char, 2)
TILE_FORM(kWorkgroup, tile_sum_reduce_scatter_wg, PLAIN, kReduceScatter, kSum, rocshmem_bfloat16_t,
          4)

TILE_FORM(kThread, tile_min_reduce_scatter, PLAIN, kReduceScatter, kMin, unsigned long long, 1)
TILE_FORM(kWave, ctx_tile_min_reduce_scatter_wave, WITH_CTX, kReduceScatter, kMin, double, 2)
TILE_FORM(kWorkgroup, ctx_tile_min_reduce_scatter_wg, WITH_CTX, kReduceScatter, kMin, int, 3)

TILE_FORM(kThread, tile_max_reduce_scatter, PLAIN, kReduceScatter, kMax, float, 4)
TILE_FORM(kWave, tile_max_reduce_scatter_wave, PLAIN, kReduceScatter, kMax, long, 1)
TILE_FORM(kWorkgroup, ctx_tile_max_reduce_scatter_wg, WITH_CTX, kReduceScatter, kMax, short, 2)

} // namespace
} // namespace coll
