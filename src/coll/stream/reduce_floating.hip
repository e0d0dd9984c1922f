// The stream reductions of halves, bfloat16s and floats.
#include "coll/stream/reduce_kernel.h"

template rocshmem_detail::Kernel rocshmem_detail::find_reduce_kernel<RSM_F16, RSM_F32>();
