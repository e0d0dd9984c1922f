// The loop in which a grid combines the members' parts of a large call, for the direct protocol and
// the pipeline. A wave loads a piece from all members at once, so that pieces are small, and a call
// ends soon after its last piece has started.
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

// Combines `kUnits` units from every part of `from`, and stores the results in every part of `to`.
// The first is at `position`. `load(address)` and `store(address, unit)` access one unit.
template <int kCode, int kUnits, int kMembers, bool kHasBatches, class Load, class Store>
RSM_INLINE void combine_units(int code, const Parts &to, const Parts &from, size_t position,
                              Used used, Load load, Store store) {
  const auto address = [&](char *part, int unit) {
    return part + position + unit * used.lanes * sizeof(Bytes16);
  };
  BatchReduction<kCode, Bytes16, kUnits, kMembers> reduction;
  Bytes16 results[kUnits] = {};
  int first = 0;
  RSM_NO_UNROLL
  do {
    char *parts[kMembers];
    RSM_UNROLL
    for (int i = 0; i < kMembers; ++i)
      parts[i] = from.at(first + i < from.count ? first + i : first);
    Bytes16 units[kUnits * kMembers] = {};
    RSM_UNROLL
    for (int i = 0; i < kUnits * kMembers; ++i)
      if (used.has(i / kMembers) && first + i % kMembers < from.count)
        units[i] = load(address(parts[i % kMembers], i / kMembers));
    if constexpr (kCode == kNoArithmetic) {
      RSM_UNROLL
      for (int unit = 0; unit < kUnits; ++unit)
        results[unit] = units[unit];
    } else {
      reduction.add(code, units, first == 0,
                    kHasBatches ? from.count - first : lesser(from.count, kMembers), results);
    }
  } while (kHasBatches && (first += kMembers) < from.count);

  constexpr int kAtOnce = kMembers < 4 ? 2 : 4;
  RSM_NO_UNROLL
  for (first = 0; first < to.count; first += kAtOnce) {
    char *parts[kAtOnce];
    RSM_UNROLL
    for (int i = 0; i < kAtOnce; ++i)
      parts[i] = to.at(first + i < to.count ? first + i : first);
    RSM_UNROLL
    for (int i = 0; i < kUnits * kAtOnce; ++i)
      if (used.has(i / kAtOnce) && first + i % kAtOnce < to.count)
        store(address(parts[i % kAtOnce], i / kAtOnce), results[i / kAtOnce]);
  }
}

template <int kCode, int kUnits, int kMembers, bool kHasBatches>
RSM_INLINE void combine_pieces(int code, const Parts &to, const Parts &from, size_t units,
                               const Waves &waves) {
  const unsigned piece = kUnits * Waves::width();
  waves.distribute(
      divide_up<size_t>(units, piece),
      [&](unsigned index, Share share) RSM_INLINE_LAMBDA {
        const size_t first = size_t{index} * piece + share.lane;
        if (first < units)
          combine_units<kCode, kUnits, kMembers, kHasBatches>(
              code, to, from, first * sizeof(Bytes16),
              Used{static_cast<unsigned>(lesser<size_t>(units - first, piece)), share.lanes},
              [](const char *at) { return *reinterpret_cast<const Bytes16 *>(at); },
              [](char *at, const Bytes16 &unit) { *reinterpret_cast<Bytes16 *>(at) = unit; });
      },
      RSM_FEW_COMBINED_PIECES);
}

// The last bytes of the parts, which do not fill a unit.
template <int kCode>
RSM_OUT_OF_LINE void combine_tail(int code, const Parts &to, const Parts &from, size_t bytes) {
  const unsigned left = bytes % sizeof(Bytes16);
  const unsigned beyond = left - lesser(left, kPacketBytes);
  combine_units<kCode, 1, 1, true>(
      code, to, from, bytes - left, Used::all(),
      [&](const char *at) {
        return bit_cast<Bytes16>(
            Halves{read_by_bytes(at, left), read_by_bytes(at + kPacketBytes, beyond)});
      },
      [&](char *at, const Bytes16 &unit) {
        write_by_bytes(at, left, bit_cast<Halves>(unit).low);
        write_by_bytes(at + kPacketBytes, beyond, bit_cast<Halves>(unit).high);
      });
}

// With kNoArithmetic, `from` has one part, which is copied.
template <int kCode>
RSM_OUT_OF_LINE void combine_parts(int code, Parts to, Parts from, size_t bytes, Waves waves) {
  // Only the stream reductions' kernels, which take any code, have the registers for more loads.
  constexpr int kWide =
      (kIsAnyCode<kCode> && kCode != kShortFloatSum ? RSM_STREAM_REDUCTION_LOADS : 8) / 8;
  const size_t units = bytes / sizeof(Bytes16);
  if constexpr (kCode == kNoArithmetic)
    combine_pieces<kCode, 4, 1, false>(code, to, from, units, waves);
  else if (from.count <= 2)
    combine_pieces<kCode, 4, 2, false>(code, to, from, units, waves);
  else
    combine_pieces<kCode, kWide, 8, true>(code, to, from, units, waves);
  if (RSM_RARELY(bytes % sizeof(Bytes16) != 0) && waves.own == 0 && Workgroup::lane() == 0)
    combine_tail<kCode>(code, Parts(to), Parts(from), bytes);
}

} // namespace rocshmem_detail
