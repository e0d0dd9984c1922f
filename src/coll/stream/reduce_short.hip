// The stream reductions of integers of 8 and 16 bits.
#include "coll/stream/reduce_kernel.h"

template rocshmem_detail::Kernel rocshmem_detail::find_reduce_kernel<RSM_I8, RSM_U16>();
