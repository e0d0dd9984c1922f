// Moves a plane, which is two dimensions of a tile. A plane of several rows must have fewer than
// 2^31 columns.
#pragma once

#include <rocshmem/detail/tile/transpose.hpp>

namespace rocshmem_detail {

template <class Action>
RSM_OUT_OF_LINE void move_narrow(Action action, unsigned unit, Level columns, Level rows,
                                 Share share) {
  with_narrow_unit<Action>(unit, [&](auto narrow) {
    move_units<decltype(narrow), RSM_LOADS_OUT_OF_LINE, PlaneCursor>(action, columns, rows, share);
  });
}

// Moves both ends of each row in narrow units, and gives the middle that is left.
template <class Action>
RSM_INLINE Middle move_row_ends(const Action &action, unsigned unit, Level columns, Level rows,
                                Share share) {
  const size_t bytes = columns.count * unit;
  const Middle middle = rows.dest % 16 != 0 || columns.dest != unit || columns.source != unit
                            ? Middle{bytes, 0}
                            : find_middle(action, bytes, unit, is_skewed(action, rows.source));
  const int shift = __ffs(static_cast<int>(unit)) - 1;
  RSM_NO_UNROLL
  for (int end = 0; end < (middle.bytes == 0 ? 1 : 2); ++end) {
    const size_t skip = end == 0 ? 0 : middle.start + middle.bytes;
    columns.count = (end == 0 ? middle.start : bytes - skip) >> shift;
    move_narrow(action.shifted(static_cast<ptrdiff_t>(skip), static_cast<ptrdiff_t>(skip)), unit,
                columns, rows, share);
  }
  return middle;
}

// `wide` is true if the units have 16 bytes, and are aligned on both sides.
template <bool kMayTranspose, class Action>
RSM_INLINE void move_plane(Action action, unsigned unit, bool wide, Level columns, Level rows,
                           Share share) {
  if (!wide) {
    if constexpr (kMayTranspose && std::is_same_v<Action, Copy>) {
      if (transpose(action, unit, columns, rows, share))
        return;
    }
    const Middle middle = move_row_ends(action, unit, columns, rows, share);
    if (middle.bytes == 0)
      return;
    action =
        action.shifted(static_cast<ptrdiff_t>(middle.start), static_cast<ptrdiff_t>(middle.start));
    columns = {middle.bytes / 16, 16, 16};
    if constexpr (Action::kLoadsSkewed) {
      if (is_skewed(action, rows.source))
        return move_skewed<PlaneCursor>(action, columns, rows, share);
    }
  }
  move_units<Bytes16, RSM_TILE_LOADS, PlaneCursor>(action, columns, rows, share);
}

} // namespace rocshmem_detail
