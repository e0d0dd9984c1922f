// Copies a plane whose rows in the source are columns in the destination.
#pragma once

#include <rocshmem/detail/tile/copy_loop.hpp>

namespace rocshmem_detail {

// A transposition moves squares of elements. Each row or column of a square is one memory access.
RSM_INLINE constexpr unsigned square_side(unsigned unit) { return unit == 8 ? 2 : 4; }

template <class Element, unsigned kSide>
struct __attribute__((may_alias, aligned(kSide * sizeof(Element)))) SquareEdge {
  Element elements[kSide];
};

// Moves one square. At the edge of the plane, only `columns` by `rows` of its elements exist.
template <class Element>
RSM_INLINE void transpose_square(Copy square, unsigned columns, unsigned rows, ptrdiff_t dest_pitch,
                                 ptrdiff_t source_pitch) {
  constexpr unsigned kSide = square_side(sizeof(Element));
  using Edge = SquareEdge<Element, kSide>;
  if (columns < kSide || rows < kSide) {
    RSM_NO_UNROLL
    for (unsigned i = 0; i < kSide * kSide; ++i)
      if (const unsigned column = i % kSide, row = i / kSide; column < columns && row < rows)
        reinterpret_cast<Word<Element> *>(square.to + row * dest_pitch)[column] =
            reinterpret_cast<const Word<Element> *>(square.from + column * source_pitch)[row];
    return;
  }
  Edge loaded[kSide];
  RSM_UNROLL
  for (unsigned column = 0; column < kSide; ++column)
    loaded[column] = *reinterpret_cast<const Edge *>(square.from + column * source_pitch);
  RSM_UNROLL
  for (unsigned row = 0; row < kSide; ++row) {
    Edge transposed;
    RSM_UNROLL
    for (unsigned column = 0; column < kSide; ++column)
      transposed.elements[column] = loaded[column].elements[row];
    *reinterpret_cast<Edge *>(square.to + row * dest_pitch) = transposed;
  }
}

// Each 32 neighbouring lanes take a patch of 8 by 4 squares, and each 8 of those lanes take 4 by 2.
// So both the loads and the stores cover whole sectors of a few cache lines.
template <class Element>
RSM_OUT_OF_LINE void transpose_squares(Copy copy, unsigned columns, unsigned rows,
                                       ptrdiff_t dest_pitch, ptrdiff_t source_pitch, unsigned lane,
                                       unsigned lanes) {
  constexpr unsigned kSide = square_side(sizeof(Element));
  const unsigned patches_per_row = (columns + 8 * kSide - 1) / (8 * kSide);
  const unsigned items = patches_per_row * ((rows + 4 * kSide - 1) / (4 * kSide)) * 32;
  RSM_NO_UNROLL
  for (unsigned item = lane; item < items; item += lanes) {
    const unsigned patch_row = item / 32 / patches_per_row;
    const unsigned column =
        ((item / 32 - patch_row * patches_per_row) * 8 + (item >> 1 & 4) + (item & 3)) * kSide;
    const unsigned row = (patch_row * 4 + (item >> 3 & 2) + (item >> 2 & 1)) * kSide;
    if (column < columns && row < rows)
      transpose_square<Element>({copy.to + row * dest_pitch + column * sizeof(Element),
                                 copy.from + column * source_pitch + row * sizeof(Element)},
                                columns - column, rows - row, dest_pitch, source_pitch);
  }
}

// Moves the plane if the destination's rows are the source's columns, both are aligned for squares,
// and there are at least 4 of each. Otherwise it gives false.
RSM_INLINE bool transpose(Copy copy, unsigned unit, Level columns, Level rows, Share share) {
  const auto pitches = static_cast<uintptr_t>(rows.dest | columns.source);
  const size_t elements = columns.count * rows.count;
  if (!all_hold(unit < 16, columns.dest == unit, rows.source == unit,
                ((copy.dest() | copy.source() | pitches) & (unit * square_side(unit) - 1)) == 0,
                columns.count >= 4, rows.count >= 4, elements <= INT32_MAX / 16))
    return false;
  with_narrow_unit<Copy>(unit, [&](auto element) {
    transpose_squares<decltype(element.bits)>(copy, static_cast<unsigned>(columns.count),
                                              static_cast<unsigned>(rows.count), rows.dest,
                                              columns.source, share.lane, share.lanes);
  });
  return true;
}

} // namespace rocshmem_detail
