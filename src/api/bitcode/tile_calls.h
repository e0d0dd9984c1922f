// The tile calls of rocSHMEM's bitcode. They take a tensor's rank and element as values.
#pragma once

#include "api/bitcode/export.h"

namespace rocshmem_detail::bitcode {

struct Box {
  void *dest;
  const void *source;
  const size_t *dest_strides, *source_strides, *start, *boundary;
  int rank;
  size_t element_bytes;
};

// Gives `use(tile)`, or else refuses the call. `others` are the call's PE, or its team.
template <class Group, bool kCollective, class Use, class... Others>
RSM_INLINE int with_any_rank(const Call &call, const Box &box, Use use, Others... others) {
  const auto reject = [&](rsm_problem problem) {
    return refuse_tile<Group>(problem, call, others...);
  };
  if (box.rank < 1 || box.rank > kMaxTileRank)
    return reject(rsm_describe(RSM_BAD_TILE_RANK, box.rank, 0, 0));
  Dimension dimensions[kMaxTileRank];
  RSM_UNROLL
  for (int i = 0; i < kMaxTileRank; ++i)
    dimensions[i] = i >= box.rank ? Dimension{0, 1, 1, 1}
                                  : Dimension{static_cast<int64_t>(box.start[i]),
                                              static_cast<int64_t>(box.boundary[i]),
                                              static_cast<int64_t>(box.dest_strides[i]),
                                              static_cast<int64_t>(box.source_strides[i])};
  return with_box<kCollective>(box.dest, box.source, box.element_bytes, dimensions, use, reject);
}

template <class Group, int kOp>
RSM_INLINE int reduce_any_type(const Call &call, rocshmem_team_t team,
                               const Tile<kMaxTileRank> &tile, size_t element_bytes, int root,
                               uint64_t flags) {
  const auto refuse_element = [&] {
    return refuse_collective<Group>(call, team, rsm_describe(RSM_BAD_TILE_ELEMENT, 0, 0, 0));
  };
  const auto reduce = [&](auto element) RSM_INLINE_LAMBDA {
    return element_bytes == sizeof element
               ? reduce_to_root_tile<Group, decltype(element), kOp>(call, team, tile, root)
               : refuse_element();
  };
  switch (flags >> ROCSHMEM_TILE_ELEMENT_TYPE_SHIFT) {
  case ROCSHMEM_TILE_ELEMENT_INT8: return reduce(int8_t{});
  case ROCSHMEM_TILE_ELEMENT_UINT8: return reduce(uint8_t{});
  case ROCSHMEM_TILE_ELEMENT_INT16:
  case ROCSHMEM_TILE_ELEMENT_SHORT: return reduce(int16_t{});
  case ROCSHMEM_TILE_ELEMENT_UINT16:
  case ROCSHMEM_TILE_ELEMENT_USHORT: return reduce(uint16_t{});
  case ROCSHMEM_TILE_ELEMENT_INT32:
  case ROCSHMEM_TILE_ELEMENT_INT: return reduce(int32_t{});
  case ROCSHMEM_TILE_ELEMENT_UINT32:
  case ROCSHMEM_TILE_ELEMENT_UINT: return reduce(uint32_t{});
  case ROCSHMEM_TILE_ELEMENT_INT64:
  case ROCSHMEM_TILE_ELEMENT_LONG:
  case ROCSHMEM_TILE_ELEMENT_LONGLONG: return reduce(int64_t{});
  case ROCSHMEM_TILE_ELEMENT_UINT64:
  case ROCSHMEM_TILE_ELEMENT_ULONG:
  case ROCSHMEM_TILE_ELEMENT_ULONGLONG: return reduce(uint64_t{});
  case ROCSHMEM_TILE_ELEMENT_FLOAT: return reduce(float{});
  case ROCSHMEM_TILE_ELEMENT_DOUBLE: return reduce(double{});
  default: return refuse_element();
  }
}

#define RSM_BOX_PARAMS                                                              \
  void *dst, const void *src, const size_t *dst_strides, const size_t *src_strides, \
      const size_t *start_coord, const size_t *boundary, int ndim, size_t element_size
#define RSM_BOX \
  Box { dst, src, dst_strides, src_strides, start_coord, boundary, ndim, element_size }

#define RSM_TILE_TRANSFER(NAME, GROUP, OPERATION)                                               \
  RSM_EXPORT int NAME(rocshmem_ctx_t ctx, RSM_BOX_PARAMS, int pe, uint64_t /*flags*/) {         \
    const Call call(ctx, #NAME, true);                                                          \
    return with_any_rank<GROUP, false>(                                                         \
        call, RSM_BOX, [&](const auto &tile) { return OPERATION<GROUP>(call, tile, pe); }, pe); \
  }

#define RSM_TILE_COLLECTIVE(NAME, GROUP, ROOT_PARAM, ...)                                      \
  RSM_EXPORT int NAME(rocshmem_team_t team, RSM_BOX_PARAMS,                                    \
                      RSM_UNPACK ROOT_PARAM [[maybe_unused]] uint64_t flags) {                 \
    const Call call(default_context(), #NAME, true);                                           \
    return with_any_rank<GROUP, true>(                                                         \
        call, RSM_BOX, [&](const auto &tile) RSM_INLINE_LAMBDA { return __VA_ARGS__; }, team); \
  }

#define RSM_TILE_REDUCE(NAME, GROUP, OP)         \
  RSM_TILE_COLLECTIVE(NAME, GROUP, (int root, ), \
                      reduce_any_type<GROUP, OP>(call, team, tile, element_size, root, flags))

#define RSM_TILE_CALLS(SUFFIX, GROUP)                                       \
  RSM_TILE_TRANSFER(rocshmem_ctx_tile_put##SUFFIX, GROUP, tile_put)         \
  RSM_TILE_TRANSFER(rocshmem_ctx_tile_get##SUFFIX, GROUP, tile_get)         \
  RSM_TILE_COLLECTIVE(rocshmem_tile_allgather##SUFFIX, GROUP, (),           \
                      allgather_tile<GROUP>(call, team, tile))              \
  RSM_TILE_COLLECTIVE(rocshmem_tile_broadcast##SUFFIX, GROUP, (int root, ), \
                      broadcast_tile<GROUP>(call, team, tile, root))        \
  RSM_TILE_REDUCE(rocshmem_tile_sum_reduce##SUFFIX, GROUP, ROCSHMEM_SUM)    \
  RSM_TILE_REDUCE(rocshmem_tile_min_reduce##SUFFIX, GROUP, ROCSHMEM_MIN)    \
  RSM_TILE_REDUCE(rocshmem_tile_max_reduce##SUFFIX, GROUP, ROCSHMEM_MAX)

RSM_TILE_CALLS(, Thread)
RSM_TILE_CALLS(_wave, Wave)
RSM_TILE_CALLS(_wg, Workgroup)

// A tile collective is complete when it returns, so none is ever pending.
RSM_EXPORT int rocshmem_tile_collective_wait(rocshmem_team_t /*team*/, uint64_t /*flags*/) {
  return ROCSHMEM_SUCCESS;
}

} // namespace rocshmem_detail::bitcode
