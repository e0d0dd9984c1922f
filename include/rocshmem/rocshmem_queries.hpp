// Queries and device contexts. reference/queries.hpp and reference/contexts.hpp document them.
#pragma once

#include <rocshmem/rocshmem_legacy.h>

#define RSM_FAMILY <rocshmem/calls/queries.h>
#define RSM_FAMILY_CLASS rocshmem_queries_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>

#if !RSM_PASS_PLAIN
namespace rocshmem {

/** Ends a workgroup's use of a context. A context holds no resources, so this call does nothing: it
 * is not a barrier or a quiet, and it leaves `*ctx` for other waves that may still be using it. */
__device__ inline void rocshmem_wg_ctx_destroy(rocshmem_ctx_t * /*ctx*/) {}

} // namespace rocshmem
#endif
