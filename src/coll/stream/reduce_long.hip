// The stream reductions of integers of 32 and 64 bits.
#include "coll/stream/reduce_kernel.h"

template rocshmem_detail::Kernel rocshmem_detail::find_reduce_kernel<RSM_I32, RSM_U64>();
