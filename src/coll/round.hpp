// The flags round a collective: all enter before any buffer is touched, and none leaves until all
// are done.
#pragma once

#include <rocshmem/detail/coll/team_abi.h>

#include <rocshmem/detail/rma/route.hpp>

namespace rocshmem_detail {

// A team for the length of one call.
struct Team {
  rsm_device_team *state;
  rsm_team_shape shape;

  RSM_INLINE Team(const Call &call, rocshmem_team_t handle)
      : state(team_state(call.ctx, handle)), shape(state->shape) {}

  [[nodiscard]] RSM_INLINE bool exists() const { return shape.size != 0; }
  [[nodiscard]] RSM_INLINE int pe(int rank) const { return rsm_world_pe(shape, rank); }
  [[nodiscard]] RSM_INLINE Peers everyone() const {
    return {shape.start, shape.stride, shape.size};
  }
  [[nodiscard]] RSM_INLINE Peers only(int rank) const { return {pe(rank), 1, 1}; }
  [[nodiscard]] RSM_INLINE rsm_problem awaiting(int rank) const {
    return rsm_describe(RSM_AWAITS_MEMBER, pe(rank), shape.size, 0);
  }
};

template <class Group> constexpr bool kIsGrid = std::is_same_v<Group, Grid>;

// The part of a group that can synchronise.
template <class Group> using Local = std::conditional_t<kIsGrid<Group>, Workgroup, Group>;

struct Notes {
  uint64_t first, second;
};

template <class Group> class Round {
public:
  RSM_INLINE Round(const Call &call, const Team &team) : call_(call), team_(team) {
    gather_stores<Group>();
    state_ = *team.state;
  }

  // Waits until every member has entered, after which their earlier stores can be read.
  RSM_INLINE void enter() {
    announce_entry();
    await_all(&rsm_flags::entered);
    Group::sync();
  }

  // The same, and tells member j `tell(j)`. True if `odd` holds for what any member told this one.
  template <class Tell, class Odd> RSM_INLINE bool enter(Tell tell, Odd odd) {
    if (speaks())
      each_member([&](int member) {
        const Notes notes = tell(member);
        route::store_flags(state_, member, own_offset(offsetof(rsm_flags, notes)), notes.first,
                           notes.second);
      });
    announce_entry();
    await_all(&rsm_flags::entered);
    bool found = false;
    each_member([&](int member) { found |= odd(notes_from(member)); });
    return Group::any(found);
  }

  // The same, and true if all members gave the same `note`.
  RSM_INLINE bool enter_agreeing(uint64_t note) {
    return !enter([&](int) { return Notes{note, 0}; },
                  [&](Notes theirs) { return theirs.first != note; });
  }

  // They stay as they are until this member leaves, since the sender cannot leave before that.
  [[nodiscard]] RSM_INLINE Notes notes_from(int member) const {
    Notes notes{};
    platform::load_pair(flags_from(member).notes, notes.first, notes.second);
    return notes;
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
      if (gridDim.x > 1 && !Group::any(Group::lane() == 0 && finishes_last()))
        return false;
      advance_count();
    }
    announce(offsetof(rsm_flags, done));
    await_done(0, team_.shape.size);
    return true;
  }

private:
  [[nodiscard]] RSM_INLINE uint64_t number() const { return state_.calls + 1; }
  [[nodiscard]] RSM_INLINE bool speaks() const { return !kIsGrid<Group> || blockIdx.x == 0; }

  [[nodiscard]] RSM_INLINE const rsm_flags &flags_from(int member) const {
    return reinterpret_cast<const rsm_flags *>(state_.area + RSM_FLAGS_OFFSET)[member];
  }

  [[nodiscard]] RSM_INLINE size_t own_offset(size_t field) const {
    return RSM_FLAGS_OFFSET + static_cast<size_t>(team_.shape.rank) * sizeof(rsm_flags) + field;
  }

  template <class Visit> RSM_INLINE void each_member(int first, int end, Visit visit) const {
    RSM_NO_UNROLL
    for (int member = first + static_cast<int>(Group::lane()); member < end;
         member += static_cast<int>(Group::size()))
      visit(member);
  }

  template <class Visit> RSM_INLINE void each_member(Visit visit) const {
    each_member(0, team_.shape.size, visit);
  }

  RSM_INLINE void advance_count() {
    if (Group::lane() == 0)
      team_.state->calls = number();
  }

  RSM_INLINE void announce(size_t field) {
    if (Group::lane() >= static_cast<unsigned>(team_.shape.size))
      return;
    route::quiet(); // Pairs with the acquire in await() on each member.
    each_member(
        [&](int member) { route::store_flag(state_, member, own_offset(field), number()); });
  }

  RSM_INLINE void announce_entry() {
    if (speaks())
      announce(offsetof(rsm_flags, entered));
    // A grid's other workgroups may not have read the count yet.
    if constexpr (!kIsGrid<Group>) {
      Group::sync();
      advance_count();
    }
  }

  RSM_INLINE void await(uint64_t rsm_flags::*flag, int first, int end) {
    if (first + static_cast<int>(Group::lane()) >= end)
      return;
    each_member(first, end, [&](int member) {
      const uint64_t *word = &(flags_from(member).*flag);
      spin_until(
          call_, [&] { return platform::load_relaxed(word) >= number(); },
          [&] { return team_.awaiting(member); });
    });
    platform::acquire(); // Pairs with the quiet in announce().
  }

  RSM_INLINE void await_all(uint64_t rsm_flags::*flag) { await(flag, 0, team_.shape.size); }

  RSM_INLINE bool finishes_last() {
    // The last workgroup's acquire pairs with each one's release, so that its `done` speaks for
    // them all.
    platform::release();
    if (platform::fetch_add(&team_.state->finished_blocks, 1U) + 1 < gridDim.x)
      return false;
    platform::acquire();
    platform::store_relaxed(&team_.state->finished_blocks, 0U);
    return true;
  }

  const Call &call_;
  const Team &team_;
  rsm_device_team state_;
};

// Barrier and sync are one call here, since releasing a PE's stores also completes its puts.
template <class Group> RSM_INLINE void barrier(const Call &call, rocshmem_team_t handle) {
  const Team team(call, handle);
  if (!team.exists())
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  Round<Local<Group>>(call, team).enter();
}

} // namespace rocshmem_detail
