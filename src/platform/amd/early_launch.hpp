#pragma once

#include <rocshmem/detail/common/plain_launch.hpp>

// clang 19 gives a kernel its whole budget of registers, and then adds those of its callees. A few
// of the library's kernels so fit three times on a SIMD and not four, which the host allows for.
#if __clang_major__ < 22
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
