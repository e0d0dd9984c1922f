// A kernel cannot end the job, so it notes a refused call, and the host looks afterwards.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "support.h"

namespace example {

static __device__ int any_call_refused;

__device__ inline void check(int status) {
  if (status != rocshmem::ROCSHMEM_SUCCESS)
    any_call_refused = 1;
}

// The library has said why.
inline void exit_if_refused() {
  int refused = 0;
  CHECK_HIP(hipDeviceSynchronize());
  CHECK_HIP(hipMemcpyFromSymbol(&refused, HIP_SYMBOL(any_call_refused), sizeof refused));
  if (refused != 0)
    rocshmem::rocshmem_global_exit(1);
}

} // namespace example
