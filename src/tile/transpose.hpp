// Copies a matrix whose rows become columns.
#pragma once

#include <rocshmem/detail/tile/copy_loop.hpp>

namespace rocshmem_detail {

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

// Moves the elements, and is true, if the destination's rows are the source's columns, all are
// aligned for blocks, and there are enough.
RSM_INLINE bool transpose(Copy copy, unsigned unit, Level columns, Level rows, Share share) {
  const auto pitches = static_cast<uintptr_t>(rows.dest | columns.source);
  const size_t elements = columns.count * rows.count;
  if (!all_hold(unit < 16, columns.dest == unit, rows.source == unit,
                ((copy.dest() | copy.source() | pitches) & (unit * block_side(unit) - 1)) == 0,
                columns.count >= 4, rows.count >= 4, elements <= INT32_MAX / 16))
    return false;
  with_narrow_unit<Copy>(unit, [&](auto element) {
    transpose_blocks<decltype(element.bits)>(copy, static_cast<unsigned>(columns.count),
                                             static_cast<unsigned>(rows.count), rows.dest,
                                             columns.source, share.lane, share.lanes);
  });
  return true;
}

} // namespace rocshmem_detail
