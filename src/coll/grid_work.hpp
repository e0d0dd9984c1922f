// How the workgroups and waves of a grid divide a collective's work, and wait for each other.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

namespace rocshmem_detail {

// The bytes of a buffer that a wave moves at a time.
RSM_INLINE size_t piece_bytes() { return size_t{RSM_PIECE_LANE_BYTES} * platform::wave_size(); }

RSM_INLINE size_t count_pieces(size_t bytes) { return divide_up(bytes, piece_bytes()); }

RSM_INLINE Shape<0> piece_at(size_t offset, size_t end) {
  return {lesser(end - offset, piece_bytes()), {}};
}

// The waves of a grid, or of one workgroup. A short wave that follows full ones takes no part.
struct Waves {
  unsigned own, count;
  uint32_t *next; // the counter from which a grid's waves take pieces; Direct::leave() resets it

  static RSM_INLINE unsigned width() { return lesser(Workgroup::size(), platform::wave_size()); }

  static RSM_INLINE Waves of_workgroup() {
    const unsigned full = Workgroup::size() / platform::wave_size();
    return {Workgroup::lane() / platform::wave_size(), full == 0 ? 1 : full, nullptr};
  }

  static RSM_INLINE Waves of_grid(const Team &team) {
    const Waves local = of_workgroup();
    return {Grid::workgroup() * local.count + local.own, Grid::workgroups() * local.count,
            &team.state->next_piece};
  }

  // Calls `visit(index, share)` in some wave, for each index below `pieces`.
  //
  // If a grid has many, each wave takes the next index from the counter when it is free. With fixed
  // shares the waves would drift apart, which costs 5% of the memory's speed. The counter is also
  // needed if workgroups may have left early.
  template <class Visit>
  RSM_INLINE void distribute(size_t pieces, Visit visit, unsigned few = RSM_FEW_PIECES) const {
    if (Wave::size() != width())
      return;
    const bool many =
        next != nullptr && (pieces > size_t{few} * count || Grid::launch().may_leave_early);
    const auto take = [&] { return many && Wave::lane() == 0 ? platform::fetch_add(next, 1U) : 0; };
    RSM_NO_UNROLL
    for (unsigned index = many ? platform::wave_first(take(), width()) : own; index < pieces;) {
      const unsigned taken = take();
      visit(index, Share{Wave::lane(), width()});
      index = many ? platform::wave_first(taken, width()) : index + count;
    }
  }
};

// Calls `move(offset, piece, share)` so that the waves cover a buffer.
template <class Move> RSM_INLINE void each_piece(const Waves &waves, size_t bytes, Move move) {
  waves.distribute(count_pieces(bytes), [&](unsigned index, Share share) RSM_INLINE_LAMBDA {
    const size_t offset = index * piece_bytes();
    move(static_cast<ptrdiff_t>(offset), piece_at(offset, bytes), share);
  });
}

// Calls `visit(part)` in some workgroup for each part below `parts`, which is at most the number of
// workgroups. A part may wait for the same part on other members, because every member starts its
// parts in rising order. If workgroups may have left early, the rest take turns at the counter
// `next`, which starts at 0.
template <class Visit>
RSM_INLINE void each_part(unsigned parts, bool takes_turns, uint32_t *next, Visit visit) {
  RSM_NO_UNROLL
  do {
    unsigned part = Grid::workgroup();
    if (RSM_RARELY(takes_turns))
      part = static_cast<unsigned>(
          Grid::from_first_lane(Grid::lane() == 0 ? platform::fetch_add(next, 1U) : 0));
    if (part >= parts)
      return;
    visit(part);
  } while (takes_turns);
}

RSM_INLINE void await_turn_on_stream(Grid::Launch launch) {
  platform::await_previous_launch();
  if (launch.is_light)
    platform::admit_next_launch();
}

// A stream call must do this before it reads what earlier calls write, and may do so more than
// once. GridLL's common shapes instead read the stop mark together with the team's record.
RSM_INLINE void start_stream_call(Caller caller, Grid::Launch launch) {
  await_turn_on_stream(launch);
  if (launch.may_follow_stop)
    stop_with_others(caller);
}

// Sets Grid::launch().
RSM_INLINE void begin_grid_call(Caller caller, Grid::Launch launch) {
  if (launch.is_stream_call)
    start_stream_call(caller, launch);
  if (Grid::lane() == 0)
    Grid::launch() = launch;
  Grid::sync();
}

// Lets the stream's next kernel start early, once no long wait is left; see rma/kernel_call.h.
RSM_INLINE void admit_next_launch_if_reserved() {
  if (Grid::launch().is_stream_call && !Grid::launch().may_leave_early)
    platform::admit_next_launch();
}

// A barrier for a grid whose workgroups are all resident. Their arrivals add up to 2^31, so the
// last one flips the counter's top bit.
RSM_OUT_OF_LINE void sync_grid(Caller caller, rsm_device_team *team) {
  constexpr uint32_t kTop = uint32_t{1} << 31;
  gather_stores<Workgroup>();
  if (Grid::lane() == 0 && Grid::workgroups() > 1) {
    platform::release_to_device(); // Pairs with the acquire below, in the other workgroups.
    const uint32_t before = platform::fetch_add(
        &team->grid_arrivals, Grid::workgroup() != 0 ? 1 : kTop - (Grid::workgroups() - 1));
    spin_until(
        caller,
        [&] { return ((platform::load_relaxed(&team->grid_arrivals) ^ before) & kTop) != 0; },
        [&] { return rsm_describe(RSM_AWAITS_GRID, Grid::workgroups(), 0, 0); });
    platform::acquire();
  }
  Grid::sync();
}

} // namespace rocshmem_detail
