#include "coll/stream/reduce_kernel.h"

namespace rocshmem_detail {

Kernel find_long_reduce_kernel(int code) { return find_reduce_kernel<RSM_I32, RSM_U64>(code); }

} // namespace rocshmem_detail
