// The stream reductions of doubles, long doubles and complex numbers.
#include "coll/stream/reduce_kernel.h"

template rocshmem_detail::Kernel rocshmem_detail::find_reduce_kernel<RSM_F64, RSM_COMPLEX_F64>();
