// The one loop that moves memory: it deals a plane's units out to lanes, a batch at a time.
//
// An action says what moving means. It has:
//   kBatch                 the units that a lane has in flight
//   kElementBytes          the narrowest unit, or 0 if its bytes may be cut anywhere
//   kLoadsSkewed           whether it takes Skewed units
//   dest(), source()       addresses with the alignment of every copy that it touches
//   shifted(dest, source)  the same action, further on
//   move<Unit>(dest cursor, source cursor, batch)
#pragma once

#include <cstddef>
#include <rocshmem/detail/core/group.hpp>
#include <type_traits>

namespace rocshmem_detail {

using platform::Bytes16;

// One dimension, with its strides in bytes.
struct Level {
  size_t count;
  ptrdiff_t dest, source;
};

struct Plane {
  unsigned unit; // bytes
  bool wide;     // the unit is 16 bytes, aligned on both sides
  Level columns, rows;
};

// Which of a batch's units exist.
struct Batch {
  unsigned left, lanes;
  [[nodiscard]] RSM_INLINE bool has(unsigned index) const { return index * lanes < left; }
};

// Cursors step from one of a lane's units to its next. This one needs a plane of one row.
struct LineCursor {
  ptrdiff_t offset, step;

  RSM_INLINE LineCursor(size_t first, unsigned lanes, size_t /*columns*/, ptrdiff_t column_stride,
                        ptrdiff_t /*row_stride*/)
      : offset(static_cast<ptrdiff_t>(first) * column_stride), step(lanes * column_stride) {}

  RSM_INLINE void next() { offset += step; }
};

// Divides when it starts, and only carries after that.
struct PlaneCursor {
  ptrdiff_t offset, step, carry;
  size_t to_edge, width;
  unsigned column_step;

  RSM_INLINE PlaneCursor(size_t first, unsigned lanes, size_t columns, ptrdiff_t column_stride,
                         ptrdiff_t row_stride)
      : width(columns) {
    const size_t row = first / columns;
    const size_t column = first - row * columns;
    const unsigned row_step = columns > lanes ? 0 : lanes / static_cast<unsigned>(columns);
    column_step = lanes - row_step * static_cast<unsigned>(columns);
    to_edge = columns - column;
    offset =
        static_cast<ptrdiff_t>(row) * row_stride + static_cast<ptrdiff_t>(column) * column_stride;
    step = row_step * row_stride + column_step * column_stride;
    carry = step + row_stride - static_cast<ptrdiff_t>(columns) * column_stride;
  }

  RSM_INLINE void next() {
    const bool wraps = to_edge <= column_step;
    offset += wraps ? carry : step;
    to_edge += (wraps ? width : 0) - column_step;
  }
};

// A 16-byte unit that is aligned in the destination only.
struct Skewed {};

// How a unit is held in registers and read. Words carry any type's bytes, hence may_alias.
template <class Unit> struct Access {
  using Held = Unit;
  static RSM_INLINE Held load(const char *from) { return *reinterpret_cast<const Unit *>(from); }
};

template <> struct Access<Skewed> {
  using Held = Bytes16;
  static RSM_INLINE Held load(const char *from) { return platform::load_misaligned(from); }
};

template <class T> struct __attribute__((may_alias)) Word {
  T bits;
};

template <class Unit, int kCount, class Cursor>
RSM_INLINE void load_batch(typename Access<Unit>::Held (&units)[kCount], const char *base,
                           Cursor cursor, Batch batch) {
  RSM_UNROLL
  for (int i = 0; i < kCount; ++i, cursor.next())
    if (batch.has(i))
      units[i] = Access<Unit>::load(base + cursor.offset);
}

template <class Held, int kCount, class Cursor>
RSM_INLINE void store_batch(char *base, Cursor cursor, Batch batch, const Held (&units)[kCount]) {
  RSM_UNROLL
  for (int i = 0; i < kCount; ++i, cursor.next())
    if (batch.has(i))
      *reinterpret_cast<Held *>(base + cursor.offset) = units[i];
}

// A skewed load takes two registers' worth, so its batches are shorter.
template <class Action, class Unit>
constexpr int kBatchOf = std::is_same_v<Unit, Skewed> ? Action::kBatch / 2 : Action::kBatch;

template <class Unit, class Cursor, class Action>
RSM_INLINE void sweep(const Action &action, Level columns, Level rows, Share share) {
  constexpr unsigned kBatch = kBatchOf<Action, Unit>;
  size_t first = 0;
  size_t end = columns.count * rows.count;
  if (share.parts > 1) {
    // Whole cache lines, so that two parts seldom write the same one.
    const size_t slice = ((end + share.parts - 1) / share.parts + 7) / 8 * 8;
    first = share.part * slice;
    end = first + slice < end ? first + slice : end;
  }
  first += share.lane;
  if (first >= end)
    return;

  Cursor dest(first, share.lanes, columns.count, columns.dest, rows.dest);
  Cursor source(first, share.lanes, columns.count, columns.source, rows.source);
  const unsigned stride = kBatch * share.lanes;
  RSM_NO_UNROLL
  for (size_t left = end - first;; left -= stride) {
    action.template move<Unit>(
        dest, source, Batch{left < stride ? static_cast<unsigned>(left) : stride, share.lanes});
    if (left <= stride)
      return;
    RSM_UNROLL
    for (unsigned i = 0; i < kBatch; ++i) {
      dest.next();
      source.next();
    }
  }
}

template <class Cursor, class Action>
RSM_INLINE void sweep_narrow(const Action &action, unsigned unit, Level columns, Level rows,
                             Share share) {
  if constexpr (Action::kElementBytes != 0)
    sweep<typename Action::Element, Cursor>(action, columns, rows, share);
  else if (unit == 8)
    sweep<Word<uint64_t>, Cursor>(action, columns, rows, share);
  else if (unit == 4)
    sweep<Word<uint32_t>, Cursor>(action, columns, rows, share);
  else if (unit == 2)
    sweep<Word<uint16_t>, Cursor>(action, columns, rows, share);
  else
    sweep<Word<uint8_t>, Cursor>(action, columns, rows, share);
}

// The middle of each row, which can go in 16-byte units although the row's ends cannot.
struct Middle {
  size_t start, bytes;
  bool skewed;
};

template <class Action> RSM_INLINE Middle find_middle(const Action &action, const Plane &plane) {
  constexpr size_t kShortestRow = 128;
  const size_t row_bytes = plane.columns.count * plane.unit;
  const auto unit = static_cast<ptrdiff_t>(plane.unit);
  const bool skewed =
      ((action.dest() - action.source()) | static_cast<uintptr_t>(plane.rows.source)) % 16 != 0;
  if (plane.columns.dest != unit || plane.columns.source != unit || row_bytes < kShortestRow ||
      plane.rows.dest % 16 != 0 || (action.dest() & (plane.unit - 1)) != 0 ||
      (skewed && !Action::kLoadsSkewed))
    return {row_bytes, 0, false};
  // A skewed load reads up to 16 bytes on either side of its unit, which must still be in the row.
  const size_t margin = skewed ? 16 : 0;
  const size_t start = (0 - action.dest()) % 16 + margin;
  return {start, (row_bytes - start - margin) / 16 * 16, skewed};
}

template <class Cursor, class Action>
RSM_OUT_OF_LINE void move_plane(Action action, Plane plane, Share share) {
  Level wide = plane.columns;
  Middle middle{0, 0, false};
  if (!plane.wide) {
    middle = find_middle(action, plane);
    wide = {middle.bytes / 16, 16, 16};
    const size_t head = middle.start / plane.unit;
    const size_t tail = plane.columns.count - head - middle.bytes / plane.unit;
    RSM_NO_UNROLL
    for (int edge = 0; edge < 2; ++edge) {
      const auto skip = static_cast<ptrdiff_t>(edge == 0 ? 0 : middle.start + middle.bytes);
      const Level columns{edge == 0 ? head : tail, plane.columns.dest, plane.columns.source};
      sweep_narrow<Cursor>(action.shifted(skip, skip), plane.unit, columns, plane.rows, share);
    }
  }
  const auto start = static_cast<ptrdiff_t>(middle.start);
  if constexpr (Action::kLoadsSkewed) {
    if (middle.skewed)
      return sweep<Skewed, Cursor>(action.shifted(start, start), wide, plane.rows, share);
  }
  sweep<Bytes16, Cursor>(action.shifted(start, start), wide, plane.rows, share);
}

} // namespace rocshmem_detail
