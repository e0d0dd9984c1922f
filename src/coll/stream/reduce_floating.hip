// The stream reductions of floating and complex numbers.
#include "coll/stream/reduce_kernel.h"

template rocshmem_detail::Kernel rocshmem_detail::find_reduce_kernel<RSM_F16, RSM_COMPLEX_F64>(int);
