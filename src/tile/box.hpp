// Checks the arguments of a tile call, and turns them into a Tile. The box is the range of
// coordinates [start, boundary) that the call covers in both tensors.
#pragma once

#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/base/problem_abi.h>
#include <rocshmem/detail/tile/shape.hpp>
#include <rocshmem/detail/tile/shape_abi.h>

namespace rocshmem_detail {

constexpr int kMaxTileRank = RSM_MAX_LEVELS;

// Adds one dimension of the box to a side.
RSM_INLINE void extend(Side &side, ptrdiff_t start, ptrdiff_t count, ptrdiff_t stride,
                       bool outermost) {
  side.origin += start * stride;
  (stride < 0 ? side.low : side.high) += (count - 1) * stride;
  if (outermost)
    side.block = count * stride;
}

struct Dimension {
  int64_t start, boundary;
  int64_t dest_stride, source_stride; // in elements
};

// 2^48 bytes are more than any memory, yet no sum or product of such offsets overflows.
constexpr int kMaxTileBits = 48;

// A quick test: true if the box is not empty, and its numbers are too small to need check_box().
template <int kRank>
RSM_INLINE bool is_plainly_valid(size_t element_bytes, const Dimension (&dimensions)[kRank]) {
  constexpr int kElementBits = 8;
  constexpr int kBits = kMaxTileBits - kElementBits;
  uint64_t large = (element_bytes - 1) >> kElementBits;
  RSM_UNROLL
  for (const Dimension &each : dimensions) {
    const auto start = static_cast<uint64_t>(each.start);
    const auto boundary = static_cast<uint64_t>(each.boundary);
    large |= (boundary - start - 1) >> kBits / kRank |
             (start | boundary | static_cast<uint64_t>(each.dest_stride | each.source_stride)) >>
                 kBits / 2;
  }
  return large == 0;
}

template <int kRank>
RSM_INLINE rsm_problem check_box(bool has_buffers, size_t element_bytes,
                                 const Dimension (&dimensions)[kRank], bool &empty) {
  constexpr auto kMaxBytes = static_cast<float>(uint64_t{1} << kMaxTileBits);
  const auto bytes = static_cast<float>(element_bytes);
  float volume = bytes;
  RSM_UNROLL
  for (int i = 0; i < kRank; ++i) {
    const Dimension &each = dimensions[i];
    if (each.start < 0 || each.boundary < each.start)
      return rsm_describe(RSM_BAD_BOX, i, each.start, each.boundary);
    const float widest = fmaxf(fabsf(static_cast<float>(each.dest_stride)),
                               fabsf(static_cast<float>(each.source_stride)));
    volume *= static_cast<float>(each.boundary - each.start);
    if (volume > kMaxBytes || widest * bytes * (static_cast<float>(each.boundary) + 1) > kMaxBytes)
      return {RSM_HUGE_TILE, {{i, each.boundary, each.dest_stride, each.source_stride}}};
  }
  empty = volume == 0;
  return empty || has_buffers ? rsm_problem{}
                              : rsm_describe(RSM_NULL_BUFFER, static_cast<int64_t>(volume), 0, 0);
}

// Computes the digests that the members of a collective compare. Members pack a tile's elements in
// the order of their dest strides, so the digest of the box includes that order.
template <int kRank> RSM_INLINE void digest_levels(Tile<kRank> &tile) {
  const Level(&levels)[kRank] = tile.shape.levels;
  tile.box = mix(0, tile.element_bytes);
  tile.dest_strides = mix(0, tile.dest.block);
  tile.source_strides = mix(0, tile.source.block);
  RSM_UNROLL
  for (int i = 0; i < kRank; ++i) {
    unsigned inner = 0;
    RSM_UNROLL
    for (int j = 0; j < kRank; ++j)
      inner += levels[j].count > 1 && magnitude(levels[j].dest) < magnitude(levels[i].dest);
    if (levels[i].count == 1)
      continue;
    tile.box = mix(tile.box, levels[i].count * kMaxTileRank + inner);
    tile.dest_strides = mix(tile.dest_strides, levels[i].dest);
    tile.source_strides = mix(tile.source_strides, levels[i].source);
  }
}

template <int kRank>
RSM_INLINE Tile<kRank> make_tile(void *dest, const void *source, size_t element_bytes,
                                 const Dimension (&dimensions)[kRank]) {
  Tile<kRank> tile{buffer_side(dest, element_bytes),
                   buffer_side(source, element_bytes),
                   {element_bytes, {}},
                   element_bytes};
  const auto bytes = static_cast<ptrdiff_t>(element_bytes);
  RSM_UNROLL
  for (int i = 0; i < kRank; ++i) {
    const Dimension &each = dimensions[i];
    const ptrdiff_t count = each.boundary - each.start;
    tile.shape.levels[i] = {static_cast<size_t>(count), each.dest_stride * bytes,
                            each.source_stride * bytes};
    extend(tile.dest, each.start, count, tile.shape.levels[i].dest, i == 0);
    extend(tile.source, each.start, count, tile.shape.levels[i].source, i == 0);
  }
  digest_levels(tile);
  merge_levels(tile.shape);
  return tile;
}

struct EmptyTile {};

// Checks a box, and calls `use(tile)` or `reject(problem)`, whose status it returns. For a put or
// get an empty box gives an EmptyTile, so that the usual tile keeps its constants. For a
// collective, whose code is too large to have twice, it gives a Tile with a run of 0.
template <bool kCollective, int kRank, class Use, class Reject>
RSM_INLINE int with_box(void *dest, const void *source, size_t element_bytes,
                        const Dimension (&dimensions)[kRank], Use use, Reject reject) {
  const bool has_buffers = all_hold(dest != nullptr, source != nullptr);
  bool empty = false;
  if (RSM_RARELY(!all_hold(has_buffers, is_plainly_valid(element_bytes, dimensions)))) {
    const rsm_problem problem = check_box(has_buffers, element_bytes, dimensions, empty);
    if (problem.kind != RSM_NO_PROBLEM)
      return reject(problem);
    if constexpr (!kCollective) {
      if (empty)
        return use(EmptyTile{});
    }
  }
  return use(kCollective && empty ? Tile<kRank>{}
                                  : make_tile(dest, source, element_bytes, dimensions));
}

// Does as with_box(), for two tensors. The parameters are not const, because a program's tensor
// type need not have const member functions.
template <class Group, bool kCollective, class Dest, class Source, class Coordinate, class Use,
          class Reject>
RSM_INLINE int with_tile(const char *call_name, Dest dest, Source source, Coordinate start,
                         Coordinate boundary, Use use, Reject reject) {
  constexpr int kRank = Source::ndim;
  if constexpr (kRank < 1 || kRank > kMaxTileRank) {
    return reject(rsm_describe(RSM_BAD_TILE_RANK, kRank, 0, 0));
  } else {
    Dimension dimensions[kRank];
    RSM_UNROLL
    for (int i = 0; i < kRank; ++i)
      dimensions[i] = {static_cast<int64_t>(start.get(i)), static_cast<int64_t>(boundary.get(i)),
                       static_cast<int64_t>(dest.stride(i)),
                       static_cast<int64_t>(source.stride(i))};
    for (const Dimension &each : dimensions)
      platform::check_group_call<Group>(
          call_name, "(dst, src, start_coord, boundary, dst's stride, src's stride)",
          dest.data_handle(), source.data_handle(), each.start, each.boundary, each.dest_stride,
          each.source_stride);
    return with_box<kCollective>(dest.data_handle(), source.data_handle(),
                                 sizeof(typename Source::element_type), dimensions, use, reject);
  }
}

} // namespace rocshmem_detail
