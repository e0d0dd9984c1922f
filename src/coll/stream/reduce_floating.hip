#include "coll/stream/reduce_kernel.h"

namespace rocshmem_detail {

Kernel find_floating_reduce_kernel(int code) {
  return find_reduce_kernel<RSM_F16, RSM_TYPE_COUNT - 1>(code);
}

} // namespace rocshmem_detail
