// The action that copies, and its two special cases: a few units, and a transposition.
#pragma once

#include <rocshmem/detail/core/walk.hpp>

namespace rocshmem_detail {

struct Copy {
  template <int kLoads> static constexpr int kBatch = kLoads;
  static constexpr int kWideLoads = RSM_LOADS_IN_FLIGHT;
  static constexpr unsigned kElementBytes = 0;
  static constexpr bool kOftenSmall = true;
  static constexpr bool kLoadsSkewed = true;

  char *to;
  const char *from;

  [[nodiscard]] RSM_INLINE uintptr_t dest() const { return reinterpret_cast<uintptr_t>(to); }
  [[nodiscard]] RSM_INLINE uintptr_t source() const { return reinterpret_cast<uintptr_t>(from); }
  [[nodiscard]] RSM_INLINE Copy shifted(ptrdiff_t dest, ptrdiff_t source) const {
    return {to + dest, from + source};
  }

  template <class Unit, int kLoads, class Cursor>
  RSM_INLINE void move(Cursor &dest, Cursor &source, Used used) const {
    typename Access<Unit>::Held units[kLoads] = {};
    source = load_batch<Unit>(units, used, from, source);
    dest = store_batch(to, dest, units, used);
  }
};

template <class Unit> RSM_INLINE bool move_few_units(Copy copy, size_t bytes, Share share) {
  constexpr int kUnits = 2;
  if (bytes > kUnits * sizeof(Unit) * share.lanes)
    return false;
  if (const unsigned units = static_cast<unsigned>(bytes) / sizeof(Unit); share.lane < units) {
    LineCursor dest(share.lane, share.lanes, 0, sizeof(Unit), 0);
    LineCursor source = dest;
    copy.move<Unit, kUnits>(dest, source, Used{units - share.lane, share.lanes});
  }
  return true;
}

// Moves words or bytes, and is true, if there are no more than two for each lane.
RSM_INLINE bool move_few(Copy copy, size_t bytes, uintptr_t alignment, Share share) {
  return alignment % 4 == 0 ? move_few_units<Word<uint32_t>>(copy, bytes, share)
                            : move_few_units<Word<uint8_t>>(copy, bytes, share);
}

// A transposition goes in square blocks, whose every row and column is one access.
RSM_INLINE constexpr unsigned block_side(unsigned unit) { return unit == 8 ? 2 : 4; }

template <class Element, unsigned kSide>
struct __attribute__((may_alias, aligned(kSide * sizeof(Element)))) BlockEdge {
  Element elements[kSide];
};

// Moves a block, of which `columns` by `rows` elements exist.
template <class Element>
RSM_INLINE void transpose_block(Copy block, unsigned columns, unsigned rows, ptrdiff_t dest_pitch,
                                ptrdiff_t source_pitch) {
  constexpr unsigned kSide = block_side(sizeof(Element));
  using Edge = BlockEdge<Element, kSide>;
  if (columns < kSide || rows < kSide) {
    RSM_NO_UNROLL
    for (unsigned i = 0; i < kSide * kSide; ++i)
      if (const unsigned column = i % kSide, row = i / kSide; column < columns && row < rows)
        reinterpret_cast<Word<Element> *>(block.to + row * dest_pitch)[column] =
            reinterpret_cast<const Word<Element> *>(block.from + column * source_pitch)[row];
    return;
  }
  Edge loaded[kSide];
  RSM_UNROLL
  for (unsigned column = 0; column < kSide; ++column)
    loaded[column] = *reinterpret_cast<const Edge *>(block.from + column * source_pitch);
  RSM_UNROLL
  for (unsigned row = 0; row < kSide; ++row) {
    Edge turned;
    RSM_UNROLL
    for (unsigned column = 0; column < kSide; ++column)
      turned.elements[column] = loaded[column].elements[row];
    *reinterpret_cast<Edge *>(block.to + row * dest_pitch) = turned;
  }
}

// 32 neighbouring lanes take a patch of 8 by 4 blocks, and each 8 of them 4 by 2, so that both
// loads and stores use whole sectors of few cache lines.
template <class Element>
RSM_OUT_OF_LINE void transpose_blocks(Copy copy, unsigned columns, unsigned rows,
                                      ptrdiff_t dest_pitch, ptrdiff_t source_pitch, unsigned lane,
                                      unsigned lanes) {
  constexpr unsigned kSide = block_side(sizeof(Element));
  const unsigned across = (columns + 8 * kSide - 1) / (8 * kSide);
  const unsigned items = across * ((rows + 4 * kSide - 1) / (4 * kSide)) * 32;
  RSM_NO_UNROLL
  for (unsigned item = lane; item < items; item += lanes) {
    const unsigned down = item / 32 / across;
    const unsigned column =
        ((item / 32 - down * across) * 8 + (item >> 1 & 4) + (item & 3)) * kSide;
    const unsigned row = (down * 4 + (item >> 3 & 2) + (item >> 2 & 1)) * kSide;
    if (column < columns && row < rows)
      transpose_block<Element>({copy.to + row * dest_pitch + column * sizeof(Element),
                                copy.from + column * source_pitch + row * sizeof(Element)},
                               columns - column, rows - row, dest_pitch, source_pitch);
  }
}

// Moves the plane, and is true, if its destination's rows are its source's columns, and all are
// aligned for blocks.
RSM_INLINE bool transpose(Copy copy, const Plane &plane, Share share) {
  const auto strides = static_cast<uintptr_t>(plane.rows.dest | plane.columns.source);
  const unsigned access = plane.unit * block_side(plane.unit);
  if (!all_hold(plane.columns.dest == plane.unit, plane.rows.source == plane.unit,
                ((copy.dest() | copy.source() | strides) & (access - 1)) == 0,
                plane.columns.count >= 4, plane.rows.count >= 4,
                plane.columns.count * plane.rows.count <= INT32_MAX / 16))
    return false;
  const auto in_blocks_of = [&](auto element) {
    transpose_blocks<decltype(element)>(copy, static_cast<unsigned>(plane.columns.count),
                                        static_cast<unsigned>(plane.rows.count), plane.rows.dest,
                                        plane.columns.source, share.lane, share.lanes);
    return true;
  };
  switch (plane.unit) {
  case 8: return in_blocks_of(uint64_t{});
  case 4: return in_blocks_of(uint32_t{});
  case 2: return in_blocks_of(uint16_t{});
  default: return in_blocks_of(uint8_t{});
  }
}

} // namespace rocshmem_detail
