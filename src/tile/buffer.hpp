// Moves a contiguous buffer: its middle in 16-byte units, and its ends in narrower ones.
#pragma once

#include <rocshmem/detail/tile/copy_loop.hpp>

namespace rocshmem_detail {

// A cursor for the two ends of a buffer, which skips the middle.
struct EndsCursor {
  Middle middle;
  size_t position;
  unsigned step;
  ptrdiff_t offset;

  RSM_INLINE EndsCursor(Middle gap, size_t first, unsigned stride)
      : middle(gap), position(first), step(stride), offset(locate()) {}

  RSM_INLINE void next() {
    position += step;
    offset = locate();
  }

private:
  [[nodiscard]] RSM_INLINE ptrdiff_t locate() const {
    return static_cast<ptrdiff_t>(position < middle.start ? position : position + middle.bytes);
  }
};

// Moves the ends of a misaligned buffer, and gives the middle that is left.
template <class Action>
RSM_OUT_OF_LINE Middle move_ends(Action action, size_t bytes, unsigned lane, unsigned lanes) {
  const unsigned unit = unit_for<Action>(action.dest() | action.source() | bytes);
  const Middle middle = find_middle(action, bytes, unit, is_skewed(action, 0));
  with_narrow_unit<Action>(unit, [&](auto narrow) {
    EndsCursor dest(middle, size_t{lane} * unit, lanes * unit);
    EndsCursor source = dest;
    if (const size_t units = (bytes - middle.bytes) / sizeof narrow; lane < units)
      move_batches<decltype(narrow), RSM_LOADS_OUT_OF_LINE>(action, dest, source, units - lane,
                                                            lanes);
  });
  return middle;
}

// Moves the buffer if it fits in one batch of `kUnits`. Otherwise it gives false.
template <class Unit, int kUnits, class Action>
RSM_INLINE bool move_few(const Action &action, size_t bytes, Share share) {
  if (bytes > kUnits * sizeof(Unit) * share.lanes)
    return false;
  if (const unsigned units = static_cast<unsigned>(bytes) / sizeof(Unit); share.lane < units) {
    LineCursor dest(share.lane, share.lanes, 0, sizeof(Unit), 0);
    LineCursor source = dest;
    action.template move<Unit, kUnits>(dest, source, Used{units - share.lane, share.lanes});
  }
  return true;
}

// Moves a buffer. It ignores `share.parts`, which only tiles use.
template <class Action> RSM_INLINE void move_buffer(Action action, size_t bytes, Share share) {
  share = {share.lane, share.lanes};
  if (const uintptr_t alignment = action.dest() | action.source() | bytes; alignment % 16 != 0) {
    if constexpr (Action::kOftenSmall) {
      if (alignment % 8 == 0 ? move_few<Word<uint64_t>, 2>(action, bytes, share)
          : alignment % 4 == 0
              ? move_few<Word<uint32_t>, 2>(action, bytes, share)
              : alignment % 2 != 0 && move_few<Word<uint8_t>, 4>(action, bytes, share))
        return;
    }
    const Middle middle = move_ends(action, bytes, share.lane, share.lanes);
    action =
        action.shifted(static_cast<ptrdiff_t>(middle.start), static_cast<ptrdiff_t>(middle.start));
    bytes = middle.bytes;
    if constexpr (Action::kLoadsSkewed) {
      if (is_skewed(action, 0))
        return move_skewed<LineCursor>(action, {bytes / 16, 16, 16}, {}, share);
    }
  }
  move_units<Bytes16, Action::kWideLoads, LineCursor>(action, {bytes / 16, 16, 16}, {1, 0, 0},
                                                      share);
}

} // namespace rocshmem_detail
