// The kernel of a stream reduction within a node. There is one for each type and operation.
#pragma once

#include <rocshmem/detail/coll/allreduce.hpp>
#include <utility>

#include "coll/stream/kernel_parts.h"

namespace rocshmem_detail {

template <int kCode>
__global__ void __launch_bounds__(RSM_STREAM_REDUCTION_THREADS, 4)
    reduce_kernel(rsm_collective_task task) {
  run_collective(task, [&](const Call &call) {
    reduce_tile<Grid, kCode>(call, task.team,
                             tile_of(task, rsm_type_bytes(RSM_REDUCTION_TYPE(kCode))),
                             task.operation, task.root);
  });
}

template <int kCode> Kernel reduce_kernel_if_any() {
  if constexpr (kHasKernel<kCode>)
    return reduce_kernel<kCode>;
  else
    return nullptr;
}

template <int kFirst, int... kSteps>
Kernel find_among_codes(int code, std::integer_sequence<int, kSteps...> /*steps*/) {
  static const Kernel kernels[] = {reduce_kernel_if_any<kFirst + kSteps>()...};
  return kernels[code - kFirst];
}

// Instantiating this compiles the kernels of these two types, and of all between them.
template <int kFirstType, int kLastType> Kernel find_reduce_kernel(int code) {
  constexpr int kFirst = RSM_REDUCTION_CODE(kFirstType, 0);
  constexpr int kEnd = RSM_REDUCTION_CODE(kLastType + 1, 0);
  return find_among_codes<kFirst>(code, std::make_integer_sequence<int, kEnd - kFirst>());
}

} // namespace rocshmem_detail
