// A shape says which bytes a transfer covers: a run of contiguous bytes, repeated over up to four
// levels. A plain buffer has no level. move_shape() picks the way to move one, and a Tile is a
// shape with its two addresses.
#pragma once

#include <rocshmem/detail/base/types_abi.h>

#include <rocshmem/detail/tile/buffer.hpp>
#include <rocshmem/detail/tile/plane.hpp>

namespace rocshmem_detail {

// Levels are sorted by their stride in the destination. Levels of count 1 come last, with strides
// of 0.
template <int kLevels> struct Shape {
  size_t run;
  Level levels[kLevels > 0 ? kLevels : 1];

  // After unrolling, `index` is always a constant, so that the levels stay in registers.
  [[nodiscard]] RSM_INLINE Level level(int index) const {
    return index < kLevels ? levels[index] : Level{1, 0, 0};
  }
};

RSM_INLINE size_t magnitude(ptrdiff_t value) {
  return static_cast<size_t>(value < 0 ? -value : value);
}

template <int kLevels> RSM_INLINE void sort_levels(Shape<kLevels> &shape) {
  const auto key = [](const Level &level) {
    return level.count == 1 ? SIZE_MAX : magnitude(level.dest);
  };
  RSM_UNROLL
  for (int pass = 1; pass < kLevels; ++pass) {
    RSM_UNROLL
    for (int i = 0; i < kLevels - pass; ++i) {
      const Level first = shape.levels[i];
      const Level second = shape.levels[i + 1];
      const bool swap = key(first) > key(second);
      shape.levels[i] = swap ? second : first;
      shape.levels[i + 1] = swap ? first : second;
    }
  }
}

// Merges each level that only continues the run, or the level inside it, on both sides.
template <int kLevels> RSM_INLINE void merge_levels(Shape<kLevels> &shape) {
  sort_levels(shape);
  RSM_UNROLL
  for (int i = kLevels - 1; i >= 0; --i) {
    Level &outer = shape.levels[i];
    const Level inner = i > 0 ? shape.levels[i - 1] : Level{shape.run, 1, 1};
    const auto count = static_cast<ptrdiff_t>(inner.count);
    if (outer.count == 1 ||
        (outer.dest == count * inner.dest && outer.source == count * inner.source)) {
      (i > 0 ? shape.levels[i - 1].count : shape.run) *= outer.count;
      outer = {1, 0, 0};
    }
  }
  sort_levels(shape);
}

// Gives the dest and source offsets of item number `index`, counting over levels `first` and above.
template <class Index, int kLevels>
RSM_INLINE Level locate(const Shape<kLevels> &shape, Index index, int first = 0) {
  Level at{0, 0, 0};
  RSM_UNROLL
  for (int i = 0; i < kLevels; ++i) {
    if (i < first || index == 0)
      continue;
    const Level level = shape.levels[i];
    const Index outer = i + 1 < kLevels ? index / static_cast<Index>(level.count) : 0;
    const auto inner = static_cast<ptrdiff_t>(index - outer * static_cast<Index>(level.count));
    at.dest += inner * level.dest;
    at.source += inner * level.source;
    index = outer;
  }
  return at;
}

template <int kLevels> RSM_INLINE size_t count_runs(const Shape<kLevels> &shape, int first = 0) {
  size_t count = 1;
  RSM_UNROLL
  for (int i = 0; i < kLevels; ++i)
    count *= i < first ? 1 : shape.levels[i].count;
  return count;
}

// The OR of all addresses, strides and the run. Its lowest set bit is their common alignment.
template <class Action, int kLevels>
RSM_INLINE uintptr_t alignment_of(const Action &action, const Shape<kLevels> &shape) {
  uintptr_t bits = action.dest() | action.source() | shape.run;
  RSM_UNROLL
  for (int i = 0; i < kLevels; ++i)
    bits |= static_cast<uintptr_t>(shape.levels[i].dest | shape.levels[i].source);
  return bits;
}

// Moves any tile, one two-dimensional plane at a time.
template <class Action, int kLevels>
RSM_INLINE void move_planes(const Action &action, const Shape<kLevels> &shape, Share share) {
  const uintptr_t alignment = alignment_of(action, shape);
  const unsigned unit = unit_for<Action>(alignment);
  const bool single = shape.run == unit;
  const Level run{shape.run >> (__ffs(static_cast<int>(unit)) - 1), unit, unit};
  const Level columns = single ? shape.level(0) : run;
  Level rows = single ? shape.level(1) : shape.level(0);
  int first_outer = single ? 2 : 1;
  if (columns.count > INT32_MAX) {
    rows = {1, 0, 0};
    --first_outer;
  }
  const size_t planes = count_runs(shape, first_outer);

  // If a plane has fewer units than there are lanes, several planes are moved at once.
  unsigned at_once = 1;
  unsigned first_plane = 0;
  if (const size_t units = columns.count * rows.count; planes > 1 && units < share.lanes) {
    const auto width = static_cast<unsigned>(units);
    at_once = share.lanes / width;
    first_plane = share.lane / width;
    share = {share.lane - first_plane * width, width, share.part, share.parts};
  }
  RSM_NO_UNROLL
  for (size_t index = first_plane; index < planes && first_plane < at_once; index += at_once) {
    const Level at = locate(shape, index, first_outer);
    move_plane<(kLevels > 1)>(action.shifted(at.dest, at.source), unit, alignment % 16 == 0,
                              columns, rows, share);
  }
}

// A fast path for one plane whose rows suit a ColumnCursor. It skips the set-up of move_planes(),
// which takes as long as a whole small call. Gives false, with nothing moved, for other tiles.
template <class Action, int kLevels>
RSM_INLINE bool move_columns(const Action &action, const Shape<kLevels> &shape, Share share) {
  const Level rows = shape.level(0);
  const unsigned width = static_cast<unsigned>(shape.run) / 16;
  if (!all_hold(alignment_of(action, shape) % 16 == 0, shape.level(1).count == 1, share.parts == 1,
                shape.run <= 16 * share.lanes, ((width | share.lanes) & (width - 1)) == 0))
    return false;
  if (const size_t units = rows.count * width; share.lane < units)
    move_batches<Bytes16, RSM_TILE_LOADS>(
        action, ColumnCursor(share.lane, share.lanes, width, rows.dest),
        ColumnCursor(share.lane, share.lanes, width, rows.source), units - share.lane, share.lanes);
  return true;
}

// A fast path of the same kind, for a tile of at most one aligned word for each lane.
template <class Action, int kLevels>
RSM_INLINE bool move_words(const Action &action, const Shape<kLevels> &shape, Share share) {
  const uintptr_t alignment = alignment_of(action, shape);
  const unsigned word = alignment % 8 == 0 ? 8 : 4;
  const size_t bytes = shape.run * count_runs(shape);
  if (!all_hold(alignment % 4 == 0, share.parts == 1, bytes <= word * share.lanes))
    return false;
  if (const unsigned byte = share.lane * word; byte < bytes) {
    const auto run = static_cast<unsigned>(shape.run);
    const unsigned index = run == word ? share.lane : byte / run;
    const Level at = locate(shape, index);
    const Action own = action.shifted(at.dest, at.source);
    LineCursor dest(byte - index * run, 0, 0, 1, 0);
    LineCursor source = dest;
    if (word == 8)
      own.template move<Word<uint64_t>, 1>(dest, source, Used::all());
    else
      own.template move<Word<uint32_t>, 1>(dest, source, Used::all());
  }
  return true;
}

// Applies `action` to every byte of `shape`.
template <class Action, int kLevels>
RSM_INLINE void move_shape(const Action &action, const Shape<kLevels> &shape, Share share) {
  if constexpr (kLevels == 0) {
    move_buffer(action, shape.run, share);
  } else {
    if constexpr (Action::kOftenSmall) {
      if (move_columns(action, shape, share) || move_words(action, shape, share))
        return;
    }
    move_planes(action, shape, share);
  }
}

// The dest or the source of a transfer.
struct Side {
  char *origin;        // the address of the first element
  ptrdiff_t low, high; // the range of bytes that the side spans, relative to `origin`
  ptrdiff_t block;     // the distance between a collective's blocks

  // The side that spans `count` blocks, of which this side is the first.
  [[nodiscard]] RSM_INLINE Side blocks(int count) const {
    const ptrdiff_t reach = (count - 1) * block;
    return {origin, reach < 0 ? low + reach : low, reach < 0 ? high : high + reach, block};
  }
};

// The data of one call. In a collective, the shape is that of one block.
template <int kLevels> struct Tile {
  Side dest, source;
  Shape<kLevels> shape;
  // The members of a collective compare the remaining fields; see coll/signature.hpp.
  size_t element_bytes = 1;
  int type = RSM_U8; // set only if members that just move data must agree on it
  uint64_t box = 0, dest_strides = 0, source_strides = 0; // digests
};

RSM_INLINE Side buffer_side(const void *start, size_t bytes) {
  return {const_cast<char *>(static_cast<const char *>(start)), 0, static_cast<ptrdiff_t>(bytes),
          static_cast<ptrdiff_t>(bytes)};
}

RSM_INLINE Tile<0> buffers(void *dest, const void *source, size_t bytes) {
  return {buffer_side(dest, bytes), buffer_side(source, bytes), {bytes, {}}};
}

} // namespace rocshmem_detail
