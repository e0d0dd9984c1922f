// The copy loop, in which kernels move the data of puts, gets and large collectives between mapped
// PEs.
//
// Memory is cut into units, of 16 bytes wherever the alignment allows. Neighbouring lanes take
// neighbouring units, so that their accesses coalesce. A lane loads a whole batch of units before
// it stores any, so that several loads are in flight. With 4 lanes and batches of 2:
//
//   unit    0  1  2  3  4  5  6  7 | 8  9 10 11 12 13 14 15 | 16 17
//   lane    0  1  2  3  0  1  2  3 | 0  1  2  3  0  1  2  3 |  0  1
//           '---- first batch ---'   '--- second batch ---'   the last batch may be partial
//
// The loop has two parameters. A cursor gives the offset of a lane's next unit on one side. An
// action says what to do with a batch: Copy is below, and ipc/collective_moves.hpp has Multicast,
// Swap and Reduce. An action has these members:
//
//   kBatch<loads>          the units in a lane's batch, to have that many loads in flight
//   kWideLoads             how many loads of 16 bytes it wants in flight
//   kElementBytes          the size of its narrowest unit, or 0 if data may be cut at any byte
//   Element                the type of that unit, unless kElementBytes is 0
//   kOftenSmall            whether the smallest calls are worth fast paths of their own
//   kLoadsSkewed           whether it takes Skewed units
//   dest(), source()       numbers with the alignment of the addresses that it writes and reads
//   shifted(dest, source)  the same action, with these offsets added
//   move<Unit, loads>(dest cursor, source cursor, used)
//                          moves one batch, and advances the cursors past it
//
// buffer.hpp applies the loop to a buffer, plane.hpp to a matrix, and shape.hpp to any tile.
#pragma once

#include <cstddef>
#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/common/shape_abi.h>
#include <rocshmem/detail/tile/group.hpp>
#include <type_traits>

namespace rocshmem_detail {

using platform::Bytes16;

using Level = rsm_level;

// A cursor for a contiguous buffer.
struct LineCursor {
  ptrdiff_t offset;
  unsigned step;

  RSM_INLINE LineCursor(size_t first, unsigned lanes, unsigned /*width*/, ptrdiff_t column_stride,
                        ptrdiff_t /*row_stride*/)
      : offset(static_cast<ptrdiff_t>(first) * column_stride),
        step(lanes * static_cast<unsigned>(column_stride)) {}

  RSM_INLINE void next() { offset += step; }
};

// A cursor for rows of `width` units, where 0 means a single row. Only the constructor divides:
// next() adds, and carries into the next row.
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

// A cursor for rows of 16-byte units. The width is a power of two that divides the number of lanes,
// so each lane stays in one column.
struct ColumnCursor {
  ptrdiff_t offset, step;

  RSM_INLINE ColumnCursor(unsigned lane, unsigned lanes, unsigned width, ptrdiff_t row_stride) {
    const int shift = 31 - __clz(static_cast<int>(width));
    offset = (lane & (width - 1)) * 16 + (lane >> shift) * row_stride;
    step = (lanes >> shift) * row_stride;
  }

  RSM_INLINE void next() { offset += step; }
};

// A 16-byte unit whose destination is aligned, but whose source is not.
struct Skewed {};

// The type that holds a unit in registers.
template <class Unit> using Held = std::conditional_t<std::is_same_v<Unit, Skewed>, Bytes16, Unit>;

// A unit of sizeof(T) bytes. It is may_alias because the memory can hold any type.
template <class T> struct __attribute__((may_alias)) Word {
  T bits;
};

// Says which units of a lane's batch exist. The first always does. Unit i lies i * lanes units
// further on, and exists if that is less than `left`.
struct Used {
  unsigned left, lanes;

  static RSM_INLINE Used all() { return {1, 0}; }
  [[nodiscard]] RSM_INLINE bool has(int index) const { return index == 0 || index * lanes < left; }
};

// load_batch() and store_batch() give the cursor for the next batch.
template <class Unit, int kBatch, class Cursor>
RSM_INLINE Cursor load_batch(Held<Unit> (&units)[kBatch], Used used, const char *base,
                             Cursor cursor) {
  if constexpr (std::is_same_v<Unit, Skewed>) {
    // Issue all loads first, because value() must wait for its load before it can shift the bytes.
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

// The loop itself. `left` counts the units of all lanes, from this lane's first to the end.
template <class Unit, int kInFlight, class Action, class Cursor>
RSM_INLINE void move_batches(const Action &action, Cursor dest, Cursor source, size_t left,
                             unsigned lanes) {
  if constexpr (std::is_same_v<Unit, Bytes16> && Action::kOftenSmall) {
    if (left <= lanes)
      return action.template move<Unit, 1>(dest, source, Used::all());
  }
  const unsigned span = Action::template kBatch<kInFlight> * lanes;
  // Full batches get a loop of their own, with no condition on any access. With a PlaneCursor that
  // measures slower.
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

// Moves this lane's share of `rows.count` rows of `columns.count` units.
template <class Unit, int kInFlight, class Cursor, class Action>
RSM_INLINE void move_units(const Action &action, Level columns, Level rows, Share share) {
  size_t first = 0;
  size_t end = columns.count * rows.count;
  if (share.parts > 1) {
    // Parts are multiples of 32 units, so that a wave touches no more cache lines than it must.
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

// The action of a put or a get.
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

// The unit for this alignment: 16 bytes if it allows, or else the action's element if it has one,
// or else the widest aligned word. Never use a narrower one: an aligned element may be a flag that
// a peer polls, and must be written whole.
template <class Action> RSM_INLINE unsigned unit_for(uintptr_t alignment) {
  if (alignment % 16 == 0)
    return 16;
  return Action::kElementBytes != 0 ? Action::kElementBytes
                                    : static_cast<unsigned>(alignment & (0 - alignment));
}

// Turns `unit` into a type, by calling `use` with a value of it: the action's Element if it has
// one, and else a Word of `unit` bytes.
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

// The part of a misaligned row that can still move in 16-byte units. The ends need narrower ones.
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
  // A skewed load reads up to 8 bytes on either side of its unit, and those must lie in the row. In
  // a long row, the middle starts on a cache line of the destination.
  const size_t margin = skewed ? 8 : 0;
  const size_t start = ((0 - action.dest() - margin) & (row_bytes < kLongRow ? 15 : 127)) + margin;
  return {start, (row_bytes - start - margin) / 16 * 16};
}

template <class Cursor, class Action>
RSM_OUT_OF_LINE void move_skewed(Action action, Level columns, Level rows, Share share) {
  if constexpr (std::is_same_v<Cursor, LineCursor>) // Constants save code and registers.
    move_units<Skewed, RSM_SKEWED_LOADS, Cursor>(action, {columns.count, 16, 16}, {1, 0, 0},
                                                 {share.lane, share.lanes});
  else
    move_units<Skewed, RSM_SKEWED_LOADS, Cursor>(action, columns, rows, share);
}

} // namespace rocshmem_detail
