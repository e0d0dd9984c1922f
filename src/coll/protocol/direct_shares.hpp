// Divides the data of the direct protocol among a team's members, and among each member's waves.
#pragma once

#include <rocshmem/detail/coll/protocol/direct.hpp>

namespace rocshmem_detail {

// The bytes of a buffer that a wave of a grid moves at a time.
RSM_INLINE size_t piece_bytes() { return size_t{RSM_PIECE_LANE_BYTES} * platform::wave_size(); }

RSM_INLINE size_t count_pieces(size_t bytes) { return (bytes + piece_bytes() - 1) / piece_bytes(); }

RSM_INLINE Shape<0> piece_at(size_t offset, size_t end) {
  return {end - offset < piece_bytes() ? end - offset : piece_bytes(), {}};
}

// Calls `visit(index, share)` in some wave of the grid, for each index below `count`.
//
// If there are many, each wave takes the next index from a counter when it is free. With fixed
// shares the waves would drift apart, which costs 5% of the memory's speed. The counter is also
// needed if workgroups may have left early. Direct::leave() resets it.
template <class Visit>
RSM_INLINE void distribute_to_waves(const Team &team, size_t count, Visit visit) {
  const unsigned waves = Grid::share().lanes / platform::wave_size();
  const bool many = count > size_t{RSM_FEW_PIECES} * waves || Grid::may_leave_early();
  const auto take = [&] {
    return many && Wave::lane() == 0 ? platform::fetch_add(&team.state->next_piece, 1U) : 0;
  };
  const auto share = [](unsigned taken) {
    return platform::wave_first(taken, platform::wave_size());
  };
  RSM_NO_UNROLL
  for (unsigned index = many ? share(take()) : Grid::share().lane / platform::wave_size();
       index < count;) {
    const unsigned next = take();
    visit(index, Share{Wave::lane(), platform::wave_size()});
    index = many ? share(next) : index + waves;
  }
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
    constexpr size_t kGrain = 512;
    const size_t slice = ((shape.run + kGrain - 1) / kGrain + members - 1) / members * kGrain;
    const size_t first = rank * slice;
    if (first >= shape.run)
      return;
    const size_t end = first + slice < shape.run ? first + slice : shape.run;
    if constexpr (kIsGrid<Group>)
      distribute_to_waves(team, count_pieces(end - first), [&](unsigned index, Share share) {
        const size_t offset = first + index * piece_bytes();
        move(static_cast<ptrdiff_t>(offset), piece_at(offset, end), share);
      });
    else
      move(static_cast<ptrdiff_t>(first), Shape<0>{end - first, {}}, Group::share());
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
    const unsigned waves = Grid::share().lanes / platform::wave_size();
    const unsigned shares = waves > members ? waves / members : 1;
    distribute_to_waves(team, size_t{shares} * members, [&](unsigned index, Share wave) {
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
    distribute_to_waves(team, count_pieces(shape.run) * members, [&](unsigned index, Share share) {
      const size_t offset = index / members * piece_bytes();
      move(nth_member(team, index), static_cast<ptrdiff_t>(offset), piece_at(offset, shape.run),
           share);
    });
  } else {
    each_member_in_parallel(team, Group::share(),
                            [&](int member, Share share) { move(member, 0, shape, share); });
  }
}

} // namespace rocshmem_detail
