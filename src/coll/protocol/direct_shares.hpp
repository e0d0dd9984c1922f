// Divides the data of the direct protocol among a team's members, and among each member's waves.
#pragma once

#include <rocshmem/detail/coll/arguments.hpp>

namespace rocshmem_detail {

// Cuts a buffer into a slice for each of `members`, and gives that of `rank`. It may be empty.
RSM_INLINE Range slice_of(size_t bytes, unsigned rank, unsigned members) {
  constexpr size_t kGrain = 512;
  const size_t slice = ((bytes + kGrain - 1) / kGrain + members - 1) / members * kGrain;
  return {lesser(rank * slice, bytes), lesser((rank + 1) * slice, bytes)};
}

// Calls `move(offset, part, share)` so that the group covers `shape`. If `sliced`, the shape is cut
// into a slice for each member, and the group covers only this member's.
template <class Group, int kLevels, class Move>
RSM_INLINE void share_out(const Team &team, const Shape<kLevels> &shape, bool sliced, Move move) {
  const auto rank = static_cast<unsigned>(sliced ? team.pes.rank : 0);
  const auto members = static_cast<unsigned>(sliced ? team.pes.size : 1);
  if constexpr (kLevels > 0) {
    move(0, shape, Share{Group::lane(), Group::size(), rank, members});
  } else {
    const Range slice = slice_of(shape.run, rank, members);
    const auto first = static_cast<ptrdiff_t>(slice.first);
    if (slice.first == slice.end)
      return;
    if constexpr (kIsGrid<Group>)
      each_piece(
          Waves::of_grid(team), slice.end - slice.first,
          [&](ptrdiff_t at, Shape<0> piece, Share share) { move(first + at, piece, share); });
    else
      move(first, Shape<0>{slice.end - slice.first, {}}, Group::share());
  }
}

// Each PE starts with a different member, so that all links are busy at once.
RSM_INLINE int nth_member(const Team &team, unsigned step) {
  return static_cast<int>((static_cast<unsigned>(team.pes.rank) + 1 + step) %
                          static_cast<unsigned>(team.pes.size));
}

// Calls `visit(member, share)` for every member. The waves split into as many equal sets as also
// divides the team's size, and each set takes different members.
template <class Visit>
RSM_INLINE void each_member_in_parallel(const Team &team, Share share, Visit visit) {
  const auto size = static_cast<unsigned>(team.pes.size);
  const unsigned waves =
      share.lanes % platform::wave_size() != 0 ? 1 : share.lanes / platform::wave_size();
  const unsigned common = size | waves;
  const unsigned at_once = common & (0 - common);
  const unsigned width = share.lanes / at_once;
  RSM_NO_UNROLL
  for (unsigned step = share.lane / width; step < size; step += at_once)
    visit(nth_member(team, step), Share{share.lane % width, width});
}

// Calls `visit(member, share)` for every member, in any group. In a grid, each member's data is cut
// into equal shares, which waves take as they come free.
template <class Group, class Visit> RSM_INLINE void each_member(const Team &team, Visit visit) {
  if constexpr (kIsGrid<Group>) {
    const auto members = static_cast<unsigned>(team.pes.size);
    const Waves waves = Waves::of_grid(team);
    const unsigned shares = waves.count > members ? waves.count / members : 1;
    waves.distribute(size_t{shares} * members, [&](unsigned index, Share wave) {
      visit(nth_member(team, index),
            Share{index / members * wave.lanes + wave.lane, shares * wave.lanes});
    });
  } else {
    each_member_in_parallel(team, Group::share(), visit);
  }
}

// Calls `move(member, offset, part, share)` to cover `shape` once for every member.
template <class Group, int kLevels, class Move>
RSM_INLINE void share_out_to_each(const Team &team, const Shape<kLevels> &shape, Move move) {
  if constexpr (kIsGrid<Group>) {
    const auto members = static_cast<unsigned>(team.pes.size);
    Waves::of_grid(team).distribute(count_pieces(shape.run) * members,
                                    [&](unsigned index, Share share) {
                                      const size_t offset = index / members * piece_bytes();
                                      move(nth_member(team, index), static_cast<ptrdiff_t>(offset),
                                           piece_at(offset, shape.run), share);
                                    });
  } else {
    each_member_in_parallel(team, Group::share(),
                            [&](int member, Share share) { move(member, 0, shape, share); });
  }
}

} // namespace rocshmem_detail
