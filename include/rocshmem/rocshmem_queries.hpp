// Queries and device contexts. They are listed, and documented, in calls/queries.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/queries.h>
#define RSM_FAMILY_CLASS rocshmem_queries_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>

// Calls that have nothing to do here, kept for the programs that make them.
namespace rocshmem {

RSM_SHARED size_t rocshmem_query_lds_stage_bytes() { return 0; }
RSM_SHARED size_t rocshmem_query_tdm_lds_bytes() { return 0; }

#if !RSM_PASS_PLAIN
__device__ inline void rocshmem_set_lds_stage(void * /*lds*/, size_t /*lds_bytes*/) {}
__device__ inline void rocshmem_set_tdm_lds(void * /*lds*/, size_t /*lds_bytes*/) {}
__device__ inline void rocshmem_wg_init() {}
__device__ inline void rocshmem_wg_finalize() {}
/** Not a barrier, and leaves `*ctx` as it is: other waves may still be using it. */
__device__ inline void rocshmem_wg_ctx_destroy(rocshmem_ctx_t * /*ctx*/) {}
#endif

} // namespace rocshmem
