// Reductions for every caller, with and without a context. A float sum shows the order of its
// operands, and a one-byte type can have any alignment.
#include "coll/form.hpp"

namespace coll {
namespace {

#define REDUCE_ANYWHERE(NAME, T, OP, ...)                                                    \
  IN_EVERY_SCOPE(kCore, NAME##_reduce, REDUCING(kReduce, OP, T), __VA_ARGS__)                \
  IN_EVERY_SCOPE(kCore, NAME##_reduce_scatter, REDUCING(kReduceScatter, OP, T), __VA_ARGS__) \
  STREAM_FORM(kCore, NAME##_reduce, REDUCING(kReduce, OP, T), __VA_ARGS__)                   \
  STREAM_FORM(kCore, NAME##_reduce_scatter, REDUCING(kReduceScatter, OP, T), __VA_ARGS__)    \
  HOST_FORM(kCore, kHost, NAME##_reduce, REDUCING(kReduce, OP, T), __VA_ARGS__)
REDUCE_ANYWHERE(float_sum, float, kSum, COUNTED)
REDUCE_ANYWHERE(ctx_uchar_sum, unsigned char, kSum, call.ctx, COUNTED)

KERNEL_FORM(kTyped, kWave, half_sum_reduce_wave, REDUCING(kReduce, kSum, rocshmem_half_t), COUNTED)
KERNEL_FORM(kTyped, kThread, long_min_reduce, REDUCING(kReduce, kMin, long), COUNTED)
KERNEL_FORM(kTyped, kWave, complexd_prod_reduce_scatter_wave,
            REDUCING(kReduceScatter, kProd, rocshmem_complexd_t), COUNTED)
KERNEL_FORM(kTyped, kWorkgroup, bfloat16_sum_reduce_scatter_wg,
            REDUCING(kReduceScatter, kSum, rocshmem_bfloat16_t), COUNTED)

} // namespace
} // namespace coll
