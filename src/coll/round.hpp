// A collective's flags: all enter before any buffer is touched, and none leaves until all are done.
#pragma once

#include <rocshmem/detail/coll/team_abi.h>

#include <rocshmem/detail/rma/route.hpp>

namespace rocshmem_detail {

// It reads the team's record afresh, so that a wait keeps only the address in registers.
RSM_INLINE rsm_problem awaiting_member(const rsm_device_team *team, int rank) {
  return rsm_awaiting_member(team->shape, team->first_slot, rank);
}

// A team as it stands when a collective starts: one read of its record serves the whole call.
struct Team : rsm_device_team {
  rsm_device_team *state;

  RSM_INLINE explicit Team(rsm_device_team *live) : rsm_device_team(*live), state(live) {}

  [[nodiscard]] RSM_INLINE bool exists() const { return shape.size != 0; }
  [[nodiscard]] RSM_INLINE bool spans_hosts() const { return mail_bytes == 0; }
  [[nodiscard]] RSM_INLINE char *own_area() const {
    return const_cast<char *>(reinterpret_cast<const char *>(platform::as_global(member_areas))) -
           rsm_member_table_offset(shape.size);
  }
  [[nodiscard]] RSM_INLINE int pe(int rank) const { return rsm_world_pe(shape, rank); }
  [[nodiscard]] RSM_INLINE Peers everyone() const {
    return {shape.start, shape.stride, shape.size};
  }
  [[nodiscard]] RSM_INLINE Peers only(int rank) const { return {pe(rank), 1, 1}; }
  [[nodiscard]] RSM_INLINE rsm_problem awaiting(int rank) const {
    return awaiting_member(state, rank);
  }
};

// The barrier comes first, since any lane may have filled a buffer or made the team's last call.
template <class Group> RSM_INLINE Team begin_collective(const Call &call, rocshmem_team_t handle) {
  gather_stores<Group>();
  return Team(team_state(call.ctx, handle));
}

template <class Group> constexpr bool kIsGrid = std::is_same_v<Group, Grid>;

// Two numbers of up to 48 bits that a member passes as it enters.
struct Notes {
  static constexpr uint64_t kLargest = (uint64_t{1} << 48) - 1;
  uint64_t first, second;
};

// Every member tells every other. Unless `kMayBeFar`, all must be mapped.
template <class Group, bool kMayBeFar = false> class Round {
  using Flags = route::FlagsOn<kMayBeFar>;

public:
  RSM_INLINE Round(const Call &call, const Team &team) : call_(call), team_(team) {}

  // Waits until every member has entered, after which their earlier stores can be read.
  RSM_INLINE void enter() {
    if (speaks())
      raise(offsetof(rsm_flags, entered));
    count_entry();
    await(&rsm_flags::entered, 0, team_.shape.size);
    Group::sync();
  }

  // The same, and tells member j `tell(j)`. True if `odd` holds for what any member told this one.
  // The notes are their own flags: each carries the count of such entries in its top bits.
  template <class Tell, class Odd> RSM_INLINE bool enter(Tell tell, Odd odd) {
    noted_ = true;
    const uint64_t tag = uint64_t{team_.noted_entries + 1} << 48;
    if (speaks())
      announce(offsetof(rsm_flags, notes), [&](int member, Flags flags) {
        const Notes notes = tell(member);
        flags.store(tag | notes.first, tag | notes.second);
      });
    count_entry();
    bool found = false;
    await_each(0, team_.shape.size, [&](int member) {
      Notes notes{};
      platform::load_pair(flags_from(member).notes, notes.first, notes.second);
      notes = {notes.first ^ tag, notes.second ^ tag};
      const bool arrived = (notes.first | notes.second) <= Notes::kLargest;
      found |= arrived && odd(notes);
      return arrived;
    });
    found = Group::any(found);
    note_entry();
    return found;
  }

  // The same, and true if all members gave the same notes.
  RSM_INLINE bool enter_agreeing(Notes own) {
    return !enter(
        [&](int) { return own; },
        [&](Notes theirs) { return theirs.first != own.first || theirs.second != own.second; });
  }

  // They stay as they are until this member leaves, since the sender cannot leave before that.
  [[nodiscard]] RSM_INLINE Notes notes_from(int member) const {
    Notes notes{};
    platform::load_pair(flags_from(member).notes, notes.first, notes.second);
    return {notes.first & Notes::kLargest, notes.second & Notes::kLargest};
  }

  // Waits until members [first, end) have finished with everyone's buffers.
  RSM_INLINE void await_done(int first, int end) {
    await(&rsm_flags::done, first, end);
    Group::sync();
  }

  // In a grid, only the last workgroup to finish stays for the other members, and gets true.
  RSM_INLINE bool leave() {
    gather_stores<Group>();
    if constexpr (kIsGrid<Group>) {
      if (!Grid::finishes_last(&team_.state->finished_blocks))
        return false;
      platform::admit_next_launch();
      advance_count();
      if (Group::lane() == 0)
        team_.state->grid_entered = team_.state->dealt_pieces = 0;
    }
    raise(offsetof(rsm_flags, done));
    await_done(0, team_.shape.size);
    return true;
  }

private:
  [[nodiscard]] RSM_INLINE uint64_t number() const { return team_.calls + 1; }
  [[nodiscard]] RSM_INLINE bool speaks() const { return !kIsGrid<Group> || blockIdx.x == 0; }

  [[nodiscard]] RSM_INLINE const rsm_flags &flags_from(int member) const {
    return reinterpret_cast<const rsm_flags *>(team_.own_area() + RSM_FLAGS_OFFSET)[member];
  }

  RSM_INLINE void advance_count() {
    if (Group::lane() != 0)
      return;
    team_.state->calls = number();
    if (noted_)
      team_.state->noted_entries = team_.noted_entries + 1;
  }

  // A grid's other workgroups may not have read the count yet, so its last one advances it instead.
  RSM_INLINE void count_entry() {
    if constexpr (!kIsGrid<Group>) {
      Group::sync();
      advance_count();
    }
  }

  // For gives_way().
  RSM_INLINE void note_entry() {
    if (kIsGrid<Group> && Group::share().lane == 0)
      platform::store_relaxed(&team_.state->grid_entered, 1U);
  }

  // Calls `write(member, flags)` with this PE's `field` on each member.
  template <class Write> RSM_INLINE void announce(unsigned field, Write write) {
    const unsigned offset = rsm_flags_offset(team_.shape.rank) + field;
    int member = static_cast<int>(Group::lane());
    if (member >= team_.shape.size)
      return;
    Flags flags(call_, team_, member, offset);
    // Pairs with the acquire in each member's await_each(). A network keeps a flag behind its data.
    platform::release();
    RSM_NO_UNROLL
    for (;; flags = Flags(call_, team_, member, offset)) {
      write(member, flags);
      if ((member += static_cast<int>(Group::size())) >= team_.shape.size)
        return;
    }
  }

  RSM_INLINE void raise(unsigned field) {
    announce(field, [&](int, Flags flags) { flags.store(number()); });
  }

  template <class Arrived> RSM_INLINE void await_each(int first, int end, Arrived arrived) {
    int member = first + static_cast<int>(Group::lane());
    if (member >= end)
      return;
    platform::let_flags_land();
    RSM_NO_UNROLL
    do
      spin_until(call_, [&] { return arrived(member); }, [&] { return team_.awaiting(member); });
    while ((member += static_cast<int>(Group::size())) < end);
    platform::acquire(); // Pairs with the release in announce().
  }

  RSM_INLINE void await(uint64_t rsm_flags::*flag, int first, int end) {
    await_each(first, end, [&](int member) {
      return platform::load_relaxed(&(flags_from(member).*flag)) >= number();
    });
  }

  const Call &call_;
  const Team &team_;
  bool noted_ = false;
};

} // namespace rocshmem_detail
