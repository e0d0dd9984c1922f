// The one loop that moves memory: it deals a plane's units out to lanes, a batch at a time.
//
// An action says what moving means. It has:
//   kBatch<loads>          the units that a lane takes at once, to have that many loads in flight
//   kWideLoads             the loads in flight that it wants for 16-byte units
//   kElementBytes           the narrowest unit, or 0 if its bytes may be cut anywhere
//   kOftenSmall            whether the smallest calls are worth code of their own
//   kLoadsSkewed           whether it takes Skewed units
//   dest(), source()       addresses with the alignment of every copy that it touches
//   shifted(dest, source)  the same action, further on
//   move<Unit, loads>(dest cursor, source cursor, used), which advances the cursors by a batch
#pragma once

#include <cstddef>
#include <rocshmem/detail/core/branches.hpp>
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

// Cursors step from one of a lane's units to its next. This one walks a dense buffer.
struct LineCursor {
  ptrdiff_t offset;
  unsigned step;

  RSM_INLINE LineCursor(size_t first, unsigned lanes, unsigned /*width*/, ptrdiff_t column_stride,
                        ptrdiff_t /*row_stride*/)
      : offset(static_cast<ptrdiff_t>(first) * column_stride),
        step(lanes * static_cast<unsigned>(column_stride)) {}

  RSM_INLINE void next() { offset += step; }
};

// Divides when it starts, and only carries after that. A width of 0 means a single row.
struct PlaneCursor {
  ptrdiff_t offset, step, carry;
  unsigned column, column_step, last_column;

  RSM_INLINE PlaneCursor(size_t first, unsigned lanes, unsigned width, ptrdiff_t column_stride,
                         ptrdiff_t row_stride) {
    const auto row = static_cast<ptrdiff_t>(width == 0 ? 0 : first / width);
    const unsigned row_step = width == 0 ? 0 : lanes / width;
    const ptrdiff_t next_row = row_stride - width * column_stride;
    offset = static_cast<ptrdiff_t>(first) * column_stride + row * next_row;
    step = lanes * column_stride + row_step * next_row;
    carry = step + next_row;
    column = static_cast<unsigned>(first) - static_cast<unsigned>(row) * width;
    column_step = lanes - row_step * width;
    last_column = width - 1;
  }

  RSM_INLINE void next() {
    column += column_step;
    const bool wraps = column > last_column;
    offset += wraps ? carry : step;
    column += wraps ? ~last_column : 0;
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

// Which units of a lane's batch exist: the first, and those within `left` of it.
struct Used {
  unsigned left, lanes;

  static RSM_INLINE Used all() { return {1, 0}; }
  [[nodiscard]] RSM_INLINE bool has(int index) const { return index == 0 || index * lanes < left; }
};

// These move a batch, and give the cursor for the next.
template <class Unit, int kBatch, class Cursor>
RSM_INLINE Cursor load_batch(typename Access<Unit>::Held (&units)[kBatch], Used used,
                             const char *base, Cursor cursor) {
  RSM_UNROLL
  for (int i = 0; i < kBatch; ++i, cursor.next())
    if (used.has(i))
      units[i] = Access<Unit>::load(base + cursor.offset);
  return cursor;
}

template <class Held, int kBatch, class Cursor>
RSM_INLINE Cursor store_batch(char *base, Cursor cursor, const Held (&units)[kBatch], Used used) {
  RSM_UNROLL
  for (int i = 0; i < kBatch; ++i, cursor.next())
    if (used.has(i))
      *reinterpret_cast<Held *>(base + cursor.offset) = units[i];
  return cursor;
}

template <class Unit, int kInFlight, class Cursor, class Action>
RSM_INLINE void sweep(const Action &action, Level columns, Level rows, Share share) {
  constexpr int kBatch = Action::template kBatch<kInFlight>;
  constexpr bool kWide = std::is_same_v<Unit, Bytes16>;
  size_t first = 0;
  size_t end = columns.count * rows.count;
  if (share.parts > 1) {
    // Whole waves of 16-byte units, so that no access straddles more cache lines than it must.
    const size_t slice = ((end + share.parts - 1) / share.parts + 31) / 32 * 32;
    first = share.part * slice;
    end = first + slice < end ? first + slice : end;
  }
  first += share.lane;
  if (first >= end)
    return;

  const unsigned width = rows.count == 1 ? 0 : static_cast<unsigned>(columns.count);
  Cursor dest(first, share.lanes, width, columns.dest, rows.dest);
  Cursor source(first, share.lanes, width, columns.source, rows.source);
  size_t left = end - first;
  if constexpr (kWide && Action::kOftenSmall) {
    if (left <= share.lanes)
      return action.template move<Unit, 1>(dest, source, Used::all());
  }
  const unsigned span = kBatch * share.lanes;
  // A buffer's whole batches have a loop of their own, with no condition on any access. A tile
  // measures slower with one.
  if constexpr (sizeof(typename Access<Unit>::Held) == 16 && std::is_same_v<Cursor, LineCursor>) {
    RSM_NO_UNROLL
    for (; left > span; left -= span)
      action.template move<Unit, kInFlight>(dest, source, Used::all());
  }
  RSM_NO_UNROLL
  for (;; left -= span) {
    action.template move<Unit, kInFlight>(
        dest, source, Used{left < span ? static_cast<unsigned>(left) : span, share.lanes});
    if (left <= span)
      return;
  }
}

template <class Cursor, class Action>
RSM_INLINE void sweep_narrow(const Action &action, unsigned unit, Level columns, Level rows,
                             Share share) {
  if constexpr (Action::kElementBytes != 0)
    sweep<typename Action::Element, RSM_LOADS_OUT_OF_LINE, Cursor>(action, columns, rows, share);
  else if (unit == 8)
    sweep<Word<uint64_t>, RSM_LOADS_OUT_OF_LINE, Cursor>(action, columns, rows, share);
  else if (unit == 4)
    sweep<Word<uint32_t>, RSM_LOADS_OUT_OF_LINE, Cursor>(action, columns, rows, share);
  else if (unit == 2)
    sweep<Word<uint16_t>, RSM_LOADS_OUT_OF_LINE, Cursor>(action, columns, rows, share);
  else
    sweep<Word<uint8_t>, RSM_LOADS_OUT_OF_LINE, Cursor>(action, columns, rows, share);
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
  // A long row's stores start on a cache line.
  const size_t margin = skewed ? 16 : 0;
  const size_t boundary = row_bytes < 128 * kShortestRow ? 16 : 128;
  const size_t start = ((0 - action.dest() - margin) & (boundary - 1)) + margin;
  return {start, (row_bytes - start - margin) / 16 * 16, skewed};
}

template <class Cursor> RSM_INLINE Level rows_for(Level rows) {
  return std::is_same_v<Cursor, LineCursor> ? Level{1, 0, 0} : rows;
}

template <class Cursor, class Action>
RSM_OUT_OF_LINE void move_narrow(Action action, unsigned unit, Level columns, Level rows,
                                 Share share) {
  sweep_narrow<Cursor>(action, unit, columns, rows_for<Cursor>(rows), share);
}

template <class Cursor, class Action>
RSM_OUT_OF_LINE void move_skewed(Action action, size_t units, Level rows, Share share) {
  sweep<Skewed, RSM_SKEWED_LOADS, Cursor>(action, Level{units, 16, 16}, rows_for<Cursor>(rows),
                                          share);
}

// A plane of several rows has fewer than 2^31 columns.
template <class Cursor, class Action>
RSM_INLINE void move_plane(const Action &action, const Plane &plane, Share share) {
  Level wide = plane.columns;
  ptrdiff_t start = 0;
  if (!plane.wide) {
    const Middle middle = find_middle(action, plane);
    const int shift = __ffs(static_cast<int>(plane.unit)) - 1;
    RSM_NO_UNROLL
    for (int edge = 0; edge < (middle.bytes == 0 ? 1 : 2); ++edge) {
      const size_t skip = edge == 0 ? 0 : middle.start + middle.bytes;
      const Level columns{edge == 0 ? middle.start >> shift : plane.columns.count - (skip >> shift),
                          plane.columns.dest, plane.columns.source};
      move_narrow<Cursor>(
          action.shifted(static_cast<ptrdiff_t>(skip), static_cast<ptrdiff_t>(skip)), plane.unit,
          columns, plane.rows, share);
    }
    start = static_cast<ptrdiff_t>(middle.start);
    wide = {middle.bytes / 16, 16, 16};
    if constexpr (Action::kLoadsSkewed) {
      if (middle.skewed)
        return move_skewed<Cursor>(action.shifted(start, start), wide.count, plane.rows, share);
    }
  }
  if constexpr (std::is_same_v<Cursor, LineCursor>)
    wide.dest = wide.source = 16;
  sweep<Bytes16, Action::kWideLoads, Cursor>(action.shifted(start, start), wide, plane.rows, share);
}

} // namespace rocshmem_detail
