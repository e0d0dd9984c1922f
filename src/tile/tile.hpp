// Turns tensors and a box into a transfer's shape, and moves it to or from one PE.
#pragma once

#include <rocshmem/detail/rma/rma.hpp>

namespace rocshmem_detail {

constexpr int kMaxTileRank = RSM_MAX_LEVELS;

template <int kRank> struct CheckedTile {
  Tile<kRank> tile; // with a run of 0 if it is empty
  rsm_problem problem;
};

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

template <int kRank>
RSM_INLINE CheckedTile<kRank> make_tile(void *dest, const void *source, size_t element_bytes,
                                        const Dimension (&dimensions)[kRank]) {
  // Larger than any memory, and small enough that no sum or product of offsets can overflow.
  constexpr float kMostBytes = 0x1p48F;
  CheckedTile<kRank> checked{
      {buffer_side(dest, element_bytes), buffer_side(source, element_bytes), {element_bytes, {}}},
      {}};
  Tile<kRank> &tile = checked.tile;
  const auto bytes = static_cast<ptrdiff_t>(element_bytes);
  auto volume = static_cast<float>(bytes);
  RSM_UNROLL
  for (int i = 0; i < kRank; ++i) {
    const Dimension &dimension = dimensions[i];
    if (dimension.start < 0 || dimension.boundary < dimension.start)
      return {{}, rsm_describe(RSM_BAD_BOX, i, dimension.start, dimension.boundary)};
    const ptrdiff_t count = dimension.boundary - dimension.start;
    const float widest = fmaxf(fabsf(static_cast<float>(dimension.dest_stride)),
                               fabsf(static_cast<float>(dimension.source_stride)));
    volume *= static_cast<float>(count);
    if (volume > kMostBytes ||
        widest * static_cast<float>(bytes) * (static_cast<float>(dimension.boundary) + 1) >
            kMostBytes)
      return {
          {},
          {RSM_HUGE_TILE, i, dimension.boundary, dimension.dest_stride, dimension.source_stride}};
    tile.shape.levels[i] = {static_cast<size_t>(count), dimension.dest_stride * bytes,
                            dimension.source_stride * bytes};
    extend(tile.dest, dimension.start, count, tile.shape.levels[i].dest, i == 0);
    extend(tile.source, dimension.start, count, tile.shape.levels[i].source, i == 0);
  }
  if (volume == 0)
    return {};
  if (dest == nullptr || source == nullptr)
    return {{}, rsm_describe(RSM_NULL_BUFFER, static_cast<int64_t>(volume), 0, 0)};
  fold_levels(tile.shape);
  return checked;
}

// Checks a box of two tensors, and gives its Tile to `use`, which returns a status.
// The parameters are not const, since a program's tensor type need not have const members.
template <class Group, class Dest, class Source, class Coordinate, class Use>
RSM_INLINE int with_tile(const Call &call, Dest dest, Source source, Coordinate start,
                         Coordinate boundary, Use use) {
  constexpr int kRank = Source::ndim;
  if constexpr (kRank < 1 || kRank > kMaxTileRank) {
    return refuse<Group>(call, rsm_describe(RSM_BAD_TILE_RANK, kRank, 0, 0));
  } else {
    Dimension dimensions[kRank];
    RSM_UNROLL
    for (int i = 0; i < kRank; ++i)
      dimensions[i] = {static_cast<int64_t>(start.get(i)), static_cast<int64_t>(boundary.get(i)),
                       static_cast<int64_t>(dest.stride(i)),
                       static_cast<int64_t>(source.stride(i))};
    for (const Dimension &each : dimensions)
      platform::meet<Group>(call.name,
                            "(dst, src, start_coord, boundary, dst's stride, src's stride)",
                            dest.data_handle(), source.data_handle(), each.start, each.boundary,
                            each.dest_stride, each.source_stride);
    const CheckedTile<kRank> checked = make_tile(dest.data_handle(), source.data_handle(),
                                                 sizeof(typename Source::element_type), dimensions);
    return checked.problem.kind != RSM_NO_PROBLEM ? refuse<Group>(call, checked.problem)
                                                  : use(checked.tile);
  }
}

template <class Group, int kLevels>
RSM_INLINE int tile_put(const Call &call, const Tile<kLevels> &tile, int rank) {
  const int status = transfer<Group, Direction::kPut>(call, tile, rank);
  // A tile put includes a quiet.
  if (Group::lane() == 0)
    route::quiet(call);
  Group::sync();
  return status;
}

template <class Group, int kLevels>
RSM_INLINE int tile_get(const Call &call, const Tile<kLevels> &tile, int rank) {
  return transfer<Group, Direction::kGet>(call, tile, rank);
}

template <class Group, Direction kDirection>
RSM_INLINE void strided(const Call &call, void *dest, const void *source, ptrdiff_t dest_stride,
                        ptrdiff_t source_stride, size_t count, size_t element_bytes, int rank) {
  const Dimension dimensions[] = {{0, static_cast<int64_t>(count), dest_stride, source_stride}};
  const CheckedTile<1> checked = make_tile(dest, source, element_bytes, dimensions);
  if (checked.problem.kind != RSM_NO_PROBLEM)
    fail(call, checked.problem);
  transfer<Group, kDirection>(call, checked.tile, rank);
}

template <class Group, class... Args> RSM_INLINE void iput(const Call &call, Args... args) {
  strided<Group, Direction::kPut>(call, args...);
}

template <class Group, class... Args> RSM_INLINE void iget(const Call &call, Args... args) {
  strided<Group, Direction::kGet>(call, args...);
}

} // namespace rocshmem_detail
