// The loops in which a grid copies and combines the members' parts of a large call, for the direct
// protocol and the pipeline. To combine, a wave loads a piece from all members at once, so that
// pieces are small, and a call ends soon after its last piece has started.
#pragma once

#include <rocshmem/detail/coll/output.hpp>
#include <rocshmem/detail/tile/any_reduction.hpp>

namespace rocshmem_detail {

// An address for each of `count` members, aligned to 16 bytes. Member `own` has `own_address`, and
// any other has
//
//   bases[member * stride] + offset + member * step - (member > own ? gap : 0)
//
// That covers both a symmetric address and the members' parts of scratch, which leave out their
// owner's.
struct Parts {
  char *const *bases;
  size_t offset;
  const char *own_address;
  int stride, step, gap, own, count;

  static RSM_INLINE Parts of(ipc::Copies copies) {
    return {copies.first, copies.offset, nullptr, copies.stride, 0, 0, copies.count, copies.count};
  }

  // `bases` may be any table.
  static RSM_INLINE Parts only(char *const *bases, const char *address) {
    return {bases, 0, address, 0, 0, 0, 0, 1};
  }

  [[nodiscard]] RSM_INLINE char *at(int member) const {
    char *const other = platform::as_global(bases)[member * stride] + offset +
                        (member * step - (member > own ? gap : 0));
    return platform::as_global(member == own ? const_cast<char *>(own_address) : other);
  }
};

// The addresses of both sides, worked out once for a workgroup.
struct PartTable {
  static constexpr int kMost = 32;

  char *to[kMost], *from[kMost];
  // Only for copies. With a narrower type, gcc 12.2 takes copy_listed_bytes() for a null
  // dereference, and drops its calls (its bug 110702).
  size_t bytes[kMost];
};

RSM_INLINE PartTable &part_table() {
  RSM_WORKGROUP_LOCAL PartTable table;
  return table;
}

RSM_INLINE Copy listed_copy(unsigned index) {
  return {platform::as_global(part_table().to[index]),
          platform::as_global(part_table().from[index])};
}

// The workgroup makes the table's first `count` copies.
RSM_OUT_OF_LINE void copy_listed_bytes(unsigned count) {
  RSM_NO_UNROLL
  for (unsigned index = 0; index < count; ++index)
    move_buffer(listed_copy(index), part_table().bytes[index], Workgroup::share());
}

// The same for whole waves, and for copies of aligned units that have up to `longest` bytes. With
// `has_one_source`, they all read the same bytes. Only the first `to_scratch` write what is soon
// read again, and should stay in the cache. This is out of line so that it spills no registers.
RSM_OUT_OF_LINE void copy_listed_units(unsigned count, bool has_one_source, unsigned to_scratch,
                                       unsigned longest) {
  const Waves waves = Waves::of_workgroup();
  const unsigned lanes = platform::wave_size();
  const unsigned sources = has_one_source ? 1 : count;
  RSM_NO_UNROLL
  for (unsigned index = waves.own, unit = Wave::lane();; index += waves.count) {
    RSM_NO_UNROLL
    for (; index >= sources; index -= sources)
      unit += RSM_LOADS_IN_FLIGHT * lanes;
    if (unit >= longest / sizeof(Bytes16))
      return;
    const unsigned units = static_cast<unsigned>(part_table().bytes[index]) / sizeof(Bytes16);
    if (unit >= units)
      continue;
    const auto each_unit = [&](auto visit) RSM_INLINE_LAMBDA {
      RSM_UNROLL
      for (int i = 0; i < RSM_LOADS_IN_FLIGHT; ++i)
        if (Used{units - unit, lanes}.has(i))
          visit(i, size_t{lanes} * i);
    };
    const auto *const from = reinterpret_cast<const Bytes16 *>(listed_copy(index).from) + unit;
    Bytes16 loaded[RSM_LOADS_IN_FLIGHT] = {};
    each_unit([&](int i, size_t at)
                  RSM_INLINE_LAMBDA { loaded[i] = platform::load_once(from + at); });
    RSM_NO_UNROLL
    for (unsigned target = index; target <= index + count - sources; ++target) {
      auto *const to = reinterpret_cast<Bytes16 *>(listed_copy(target).to) + unit;
      if (target < to_scratch)
        each_unit([&](int i, size_t at) RSM_INLINE_LAMBDA { to[at] = loaded[i]; });
      else
        each_unit([&](int i, size_t at)
                      RSM_INLINE_LAMBDA { platform::store_once(to + at, loaded[i]); });
    }
  }
}

// A wave combines `kUnits` units for each lane from every part, `kMembers` parts at a time.
template <int kCode, int kUnits, int kMembers>
RSM_INLINE void combine_pieces(int code, int to_count, int from_count, size_t units,
                               const Waves &waves) {
  const PartTable &table = part_table();
  const unsigned piece = kUnits * Waves::width();
  const auto combine = [&](unsigned index, Share share) RSM_INLINE_LAMBDA {
    const size_t first_unit = size_t{index} * piece + share.lane;
    if (first_unit >= units)
      return;
    const Used used{static_cast<unsigned>(lesser<size_t>(units - first_unit, piece)), share.lanes};
    const auto unit_in = [&](char *part, int unit) -> Bytes16 & {
      return (reinterpret_cast<Bytes16 *>(platform::as_global(part)) +
              first_unit)[unit * share.lanes];
    };
    BatchReduction<kCode, Bytes16, kUnits, kMembers> reduction;
    Bytes16 results[kUnits] = {};
    constexpr bool kHasBatches = kMembers > 4;
    int first = 0;
    RSM_NO_UNROLL
    do {
      Bytes16 loaded[kUnits * kMembers] = {};
      RSM_UNROLL
      for (int i = 0; i < kUnits * kMembers; ++i)
        if (used.has(i / kMembers) && (i % kMembers == 0 || first + i % kMembers < from_count))
          loaded[i] = platform::load_once(&unit_in(table.from[first + i % kMembers], i / kMembers));
      if constexpr (kCode == kNoArithmetic) {
        RSM_UNROLL
        for (int unit = 0; unit < kUnits; ++unit)
          results[unit] = loaded[unit];
      } else {
        reduction.add(code, loaded, first == 0,
                      kHasBatches ? from_count - first : lesser(from_count, kMembers), results);
      }
    } while (kHasBatches && (first += kMembers) < from_count);
    constexpr int kAtOnce = kMembers == 1 ? 8 : kMembers;
    first = 0;
    RSM_NO_UNROLL
    do {
      RSM_UNROLL
      for (int i = 0; i < kAtOnce * kUnits; ++i)
        if (used.has(i % kUnits) && (i < kUnits || first + i / kUnits < to_count))
          unit_in(table.to[first + i / kUnits], i % kUnits) = results[i % kUnits];
    } while ((first += kAtOnce) < to_count);
  };
  waves.distribute(divide_up<size_t>(units, piece), combine, RSM_FEW_COMBINED_PIECES);
}

// Combines the bytes from `first` on, one unit and one part at a time. It serves the last bytes,
// which do not fill a unit, and teams that are too large for a PartTable.
template <int kCode>
RSM_OUT_OF_LINE void combine_slowly(int code, const Parts &to, const Parts &from, size_t first,
                                    size_t bytes, Waves waves) {
  const size_t piece = Waves::width() * sizeof(Bytes16);
  waves.distribute(
      divide_up(bytes - first, piece), [&](unsigned index, Share share) RSM_INLINE_LAMBDA {
        const size_t at = first + index * piece + share.lane * sizeof(Bytes16);
        if (at >= bytes)
          return;
        const auto left = static_cast<unsigned>(lesser(bytes - at, sizeof(Bytes16)));
        const unsigned beyond = left - lesser(left, kPacketBytes);
        BatchReduction<kCode, Bytes16, 1, 1> reduction;
        Bytes16 result[1] = {};
        RSM_NO_UNROLL
        for (int member = 0; member < from.count; ++member) {
          const char *const part = from.at(member) + at;
          const Bytes16 loaded[] = {bit_cast<Bytes16>(
              Halves{read_packet(part, left), read_packet(part + kPacketBytes, beyond)})};
          if constexpr (kCode == kNoArithmetic)
            result[0] = loaded[0];
          else
            reduction.add(code, loaded, member == 0, from.count - member, result);
        }
        RSM_NO_UNROLL
        for (int member = 0; member < to.count; ++member) {
          const BufferOutput output{to.at(member)};
          output.store(at, bit_cast<Halves>(result[0]).low, left);
          output.store(at + kPacketBytes, bit_cast<Halves>(result[0]).high, beyond);
        }
      });
}

template <int kCode>
RSM_OUT_OF_LINE void combine_units(int code, int to_count, int from_count, size_t units,
                                   Waves waves) {
  // Only the stream reductions' kernels have the registers for more loads.
  constexpr int kWide = (kIsAnyCode<kCode> ? RSM_STREAM_REDUCTION_LOADS : 8) / 8;
  if constexpr (kCode == kNoArithmetic) {
    combine_pieces<kCode, 4, 1>(code, to_count, from_count, units, waves);
  } else {
    if (from_count <= 2)
      return combine_pieces<kCode, 4, 2>(code, to_count, from_count, units, waves);
    // The last form would leave half of its loads unused, but this one takes long to compile.
    if constexpr (kWide > 1)
      if (from_count <= 4)
        return combine_pieces<kCode, 2 * kWide, 4>(code, to_count, from_count, units, waves);
    combine_pieces<kCode, kWide, 8>(code, to_count, from_count, units, waves);
  }
}

// Reduces `from` into every part of `to`. With kNoArithmetic, `from` has one part, which is copied.
// The whole workgroup calls, and must synchronise before it does so again.
template <int kCode>
RSM_INLINE void combine_parts(int code, const Parts &to, const Parts &from, size_t bytes,
                              const Waves &waves) {
  if (RSM_RARELY(to.count > PartTable::kMost || from.count > PartTable::kMost))
    return combine_slowly<kCode>(code, Parts(to), Parts(from), 0, bytes, waves);
  PartTable &table = part_table();
  RSM_NO_UNROLL
  for (auto member = static_cast<int>(Workgroup::lane()); member < PartTable::kMost;
       member += static_cast<int>(Workgroup::size())) {
    table.to[member] = to.at(lesser(member, to.count - 1));
    table.from[member] = from.at(lesser(member, from.count - 1));
  }
  Workgroup::sync();
  const size_t units = bytes / sizeof(Bytes16);
  combine_units<kCode>(code, to.count, from.count, units, waves);
  if (RSM_RARELY(bytes % sizeof(Bytes16) != 0) && waves.own == Waves::of_workgroup().own)
    combine_slowly<kCode>(code, Parts(to), Parts(from), units * sizeof(Bytes16), bytes,
                          Waves::of_workgroup());
}

} // namespace rocshmem_detail
