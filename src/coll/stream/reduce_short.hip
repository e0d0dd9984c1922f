#include "coll/stream/reduce_kernel.h"

namespace rocshmem_detail {

Kernel find_short_reduce_kernel(int code) { return find_reduce_kernel<RSM_I8, RSM_U16>(code); }

} // namespace rocshmem_detail
