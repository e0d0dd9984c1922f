// Tile calls, which move a box of a strided tensor from a kernel. reference/tile_rma.hpp and
// reference/tile_collectives.hpp document them.
#pragma once

#include <rocshmem/rocshmem_common.hpp>
#include <rocshmem/rocshmem_tensor.hpp>

#if !RSM_PASS_PLAIN
#include <rocshmem/detail/api/shmem/device.hpp>
#include <rocshmem/detail/api/shmem/families_abi.h>

// Defines one entry of calls/tiles.h.
#define RSM_TILE_FUNCTION(NAME, PARAMS, CTX, GROUP, ARGS, OPERATION, BODY)                      \
  template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int NAME PARAMS { \
    (void)flags;                                                                                \
    using rocshmem_detail::GROUP;                                                               \
    using Group = GROUP;                                                                        \
    const rocshmem_detail::Call call(CTX, #NAME, true);                                         \
    RSM_CHECK_GROUP_CALL(GROUP, #NAME, CTX, ARGS)                                               \
    using IsCollective = decltype(rocshmem_detail::is_collective ARGS);                         \
    return rocshmem_detail::with_tile<Group, IsCollective::value>(                              \
        call.name, dst, src, start_coord, boundary,                                             \
        [&](const auto &tile) { return rocshmem_detail::OPERATION RSM_UNPACK BODY; },           \
        [&](rsm_problem problem) {                                                              \
          return rocshmem_detail::refuse_tile<Group>(problem, RSM_UNPACK ARGS);                 \
        });                                                                                     \
  }

namespace rocshmem {

#include <rocshmem/calls/tiles.h>

/** Returns 0 at once. A tile collective is complete when it returns, so none is ever pending. */
__device__ inline int rocshmem_tile_collective_wait(rocshmem_team_t /*team*/, uint64_t /*flags*/) {
  return 0;
}
__device__ inline int rocshmem_ctx_tile_collective_wait(rocshmem_ctx_t /*ctx*/,
                                                        rocshmem_team_t /*team*/,
                                                        uint64_t /*flags*/) {
  return 0;
}

} // namespace rocshmem
#endif
