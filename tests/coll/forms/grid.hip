// The calls of a whole grid, and the packed alltoallv. Each type and operation of a _grid reduction
// takes seconds to compile, so there are two: the soak's, and one that shows the order of operands.
#include "coll/form.hpp"

namespace coll {
namespace {

#define GRID_FORM(NAME, OPERATION, ...)                                                          \
  __global__ void kernel_##NAME(Call call, Outcome *outcome) { record(outcome, {__VA_ARGS__}); } \
  const bool has_kernel_##NAME =                                                                 \
      enrol({"rocshmem_" #NAME, Suite::kGrid, Caller::kGrid, OPERATION, kernel_##NAME, nullptr});

GRID_FORM(broadcast_grid, MOVING(kBroadcast, char), rocshmem_broadcast_grid<char>(ROOTED))
GRID_FORM(fcollect_grid, MOVING(kFcollect, char), rocshmem_fcollect_grid<char>(COUNTED))
GRID_FORM(alltoall_grid, MOVING(kAlltoall, char), rocshmem_alltoall_grid<char>(COUNTED))
GRID_FORM(reduce_grid, REDUCING(kReduce, kSum, uint32_t),
          rocshmem_reduce_grid<ROCSHMEM_SUM, uint32_t>(COUNTED))
GRID_FORM(reduce_scatter_grid, REDUCING(kReduceScatter, kSum, uint32_t),
          rocshmem_reduce_scatter_grid<ROCSHMEM_SUM, uint32_t>(COUNTED))

__device__ unsigned results_used;

struct StoreAndCount {
  float *dest;
  __device__ void operator()(size_t index, float sum) const {
    dest[index] = sum;
    atomicAdd(&results_used, 1U);
  }
};

// Gives an error unless there were as many calls of the functor as results. If the dest is right
// too, each result had exactly one.
__device__ int check_uses(const Call &call, int status) {
  if (status != 0 || blockIdx.x + blockIdx.y + blockIdx.z + test::thread_in_block() != 0)
    return status;
  return atomicExch(&results_used, 0U) == call.count ? ROCSHMEM_SUCCESS : ROCSHMEM_ERROR;
}

#define WITH_FUNCTOR \
  call.team, call.source, call.count, StoreAndCount { call.dest }
GRID_FORM(reduce_each_grid, REDUCING(kReduce, kSum, float),
          check_uses(call, rocshmem_reduce_each_grid<ROCSHMEM_SUM, float>(WITH_FUNCTOR)))
GRID_FORM(reduce_scatter_each_grid, REDUCING(kReduceScatter, kSum, float),
          check_uses(call, rocshmem_reduce_scatter_each_grid<ROCSHMEM_SUM, float>(WITH_FUNCTOR)))

constexpr Operation kPacking{Kind::kAlltoallv, Op::kNone, element_of<char>(), 1, true};
#define PACKED                                                                          \
  call.team, call.dest, call.capacity, call.dest_counts, call.dest_starts, call.source, \
      call.source_counts, call.source_starts
KERNEL_FORM(kPacked, kWorkgroup, alltoallvmem_packed_wg, kPacking, PACKED)
KERNEL_FORM(kPacked, kGrid, alltoallvmem_packed_grid, kPacking, PACKED)
STREAM_FORM(kPacked, alltoallvmem_packed, kPacking, PACKED, call.status)

} // namespace
} // namespace coll
