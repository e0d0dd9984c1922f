// The one loop that moves memory: it deals a plane's units out to lanes, a batch at a time.
//
// An action says what moving means. It has:
//   kBatch<loads>          the units that a lane takes at once, to have that many loads in flight
//   kWideLoads             the loads in flight that it wants for 16-byte units
//   kElementBytes          the narrowest unit, or 0 if its bytes may be cut anywhere
//   Element                that unit, unless kElementBytes is 0
//   kOftenSmall            whether the smallest calls are worth code of their own
//   kLoadsSkewed           whether it takes Skewed units
//   dest(), source()       addresses with the alignment of every copy that it touches
//   shifted(dest, source)  the same action, further on
//   move<Unit, loads>(dest cursor, source cursor, used), which advances the cursors by a batch
#pragma once

#include <cstddef>
#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/common/shape_abi.h>
#include <rocshmem/detail/tile/group.hpp>
#include <type_traits>

namespace rocshmem_detail {

using platform::Bytes16;

using Level = rsm_level;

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

// Walks rows of wide units, whose number is a power of two that divides the lanes, so that a lane
// keeps its column.
struct ColumnCursor {
  ptrdiff_t offset, step;

  RSM_INLINE ColumnCursor(unsigned lane, unsigned lanes, unsigned width, ptrdiff_t row_stride) {
    const int shift = 31 - __clz(static_cast<int>(width));
    offset = (lane & (width - 1)) * 16 + (lane >> shift) * row_stride;
    step = (lanes >> shift) * row_stride;
  }

  RSM_INLINE void next() { offset += step; }
};

// A 16-byte unit that is aligned in the destination only.
struct Skewed {};

template <class Unit> using Held = std::conditional_t<std::is_same_v<Unit, Skewed>, Bytes16, Unit>;

// Words carry any type's bytes, hence may_alias.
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
RSM_INLINE Cursor load_batch(Held<Unit> (&units)[kBatch], Used used, const char *base,
                             Cursor cursor) {
  if constexpr (std::is_same_v<Unit, Skewed>) {
    // All are asked for before any is shifted, which waits for it.
    platform::Misaligned loaded[kBatch] = {};
    RSM_UNROLL
    for (int i = 0; i < kBatch; ++i, cursor.next())
      if (used.has(i))
        loaded[i].load(base + cursor.offset);
    RSM_UNROLL
    for (int i = 0; i < kBatch; ++i)
      units[i] = loaded[i].value();
  } else {
    RSM_UNROLL
    for (int i = 0; i < kBatch; ++i, cursor.next())
      if (used.has(i))
        units[i] = *reinterpret_cast<const Unit *>(base + cursor.offset);
  }
  return cursor;
}

template <class Unit, int kBatch, class Cursor>
RSM_INLINE Cursor store_batch(char *base, Cursor cursor, const Unit (&units)[kBatch], Used used) {
  RSM_UNROLL
  for (int i = 0; i < kBatch; ++i, cursor.next())
    if (used.has(i))
      *reinterpret_cast<Unit *>(base + cursor.offset) = units[i];
  return cursor;
}

// Moves a lane's units, of which the last is fewer than `left` on from the first.
template <class Unit, int kInFlight, class Action, class Cursor>
RSM_INLINE void move_batches(const Action &action, Cursor dest, Cursor source, size_t left,
                             unsigned lanes) {
  if constexpr (std::is_same_v<Unit, Bytes16> && Action::kOftenSmall) {
    if (left <= lanes)
      return action.template move<Unit, 1>(dest, source, Used::all());
  }
  const unsigned span = Action::template kBatch<kInFlight> * lanes;
  // Whole batches have a loop of their own, with no condition on any access. A PlaneCursor
  // measures slower with one.
  if constexpr (sizeof(Held<Unit>) == 16 &&
                (std::is_same_v<Cursor, LineCursor> || std::is_same_v<Cursor, ColumnCursor>)) {
    RSM_NO_UNROLL
    for (; left > span; left -= span)
      action.template move<Unit, kInFlight>(dest, source, Used::all());
  }
  RSM_NO_UNROLL
  for (;; left -= span) {
    action.template move<Unit, kInFlight>(
        dest, source, Used{left < span ? static_cast<unsigned>(left) : span, lanes});
    if (left <= span)
      return;
  }
}

template <class Unit, int kInFlight, class Cursor, class Action>
RSM_INLINE void sweep(const Action &action, Level columns, Level rows, Share share) {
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
  move_batches<Unit, kInFlight>(action, Cursor(first, share.lanes, width, columns.dest, rows.dest),
                                Cursor(first, share.lanes, width, columns.source, rows.source),
                                end - first, share.lanes);
}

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
    Held<Unit> units[kLoads] = {};
    source = load_batch<Unit>(units, used, from, source);
    dest = store_batch(to, dest, units, used);
  }
};

// The widest unit that the alignment allows. An aligned element may be a flag, and must not tear.
template <class Action> RSM_INLINE unsigned unit_for(uintptr_t alignment) {
  if (alignment % 16 == 0)
    return 16;
  return Action::kElementBytes != 0 ? Action::kElementBytes
                                    : static_cast<unsigned>(alignment & (0 - alignment));
}

// Calls `use` with a value of the action's narrowest unit, or else of a word of `unit` bytes.
template <class Action, class Use> RSM_INLINE void with_narrow_unit(unsigned unit, Use use) {
  if constexpr (Action::kElementBytes != 0)
    use(typename Action::Element{});
  else if (unit == 8)
    use(Word<uint64_t>{});
  else if (unit == 4)
    use(Word<uint32_t>{});
  else if (unit == 2)
    use(Word<uint16_t>{});
  else
    use(Word<uint8_t>{});
}

// The part of a row that can go in 16-byte units although the row's ends cannot.
struct Middle {
  size_t start, bytes;
};

template <class Action> RSM_INLINE bool is_skewed(const Action &action, ptrdiff_t source_pitch) {
  return ((action.dest() - action.source()) | static_cast<uintptr_t>(source_pitch)) % 16 != 0;
}

template <class Action>
RSM_INLINE Middle find_middle(const Action &action, size_t row_bytes, unsigned unit, bool skewed) {
  constexpr size_t kShortestRow = 64;
  constexpr size_t kLongRow = 16 << 10;
  if (row_bytes < kShortestRow || (action.dest() & (unit - 1)) != 0 ||
      (skewed && !Action::kLoadsSkewed))
    return {row_bytes, 0};
  // A skewed load reads up to 8 bytes on either side of its unit, which must still be in the row.
  // A long row's stores start on a cache line.
  const size_t margin = skewed ? 8 : 0;
  const size_t start = ((0 - action.dest() - margin) & (row_bytes < kLongRow ? 15 : 127)) + margin;
  return {start, (row_bytes - start - margin) / 16 * 16};
}

template <class Cursor, class Action>
RSM_OUT_OF_LINE void move_skewed(Action action, Level columns, Level rows, Share share) {
  if constexpr (std::is_same_v<Cursor, LineCursor>) // Constants spare it code and registers.
    sweep<Skewed, RSM_SKEWED_LOADS, Cursor>(action, {columns.count, 16, 16}, {1, 0, 0},
                                            {share.lane, share.lanes});
  else
    sweep<Skewed, RSM_SKEWED_LOADS, Cursor>(action, columns, rows, share);
}

} // namespace rocshmem_detail
