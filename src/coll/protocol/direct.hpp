// The direct protocol, for large collectives within a node. Members read and write each other's
// buffers directly, between two barriers. This file has the barriers, and direct_shares.hpp divides
// the data.
//
// Each member's team area has an rsm_flags for every member j, which only j writes:
//
//   flags[j]   | entered | done | payload[0] | payload[1] |
//
//   1. enter()           Release, and store an entry payload on every member.
//   2. await_entries()   Wait for every member's payload, and acquire.
//   3.                   Move the data. All buffers are ready, since their owners have entered.
//   4. leave()           Release, and store the call's number in `done` on every member. Wait for
//                        the same from all, and acquire. No peer still uses this member's buffers.
//
// The entry payload lets members compare their arguments with no further message. Each of its words
// has a tag in the top 16 bits, which shows that it has arrived. A plain barrier() sends no
// payload, and stores the call's number in `entered` instead. Those numbers only grow, so no flag
// is ever reset.
//
// tests/models/direct.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/grid_work.hpp>

namespace rocshmem_detail {

// Two numbers of up to 48 bits that a member passes as it enters.
struct EntryPayload {
  static constexpr uint64_t kLargest = (uint64_t{1} << 48) - 1;
  uint64_t first, second;
};

// Which of a member's stores must be visible before its flag is.
enum Publishes { kAllStores, kEarlierKernels, kNoStores };

// The kind is part of the tag, so that members in different sorts of call never accept each other's
// payloads.
enum PayloadKind { kDigests, kWantedBlocks, kReadyToClear };

// The tag in the top 16 bits of a payload's words:
//
//    63                  52 51  50       49            48
//   +----------------------+------+--------------+-------------+
//   | count of such entries| kind | call number  | from a grid |
//   +----------------------+------+--------------+-------------+
//
// The call number's lowest bit tells a member in this call from one that has gone on to the next.
constexpr uint64_t kFromGrid = uint64_t{1} << 48;

RSM_INLINE uint64_t entry_tag(const rsm_device_team &team, PayloadKind kind) {
  return ((uint64_t{team.direct_entries + 1} * 4 + kind) * 2 + rsm_ended_calls(&team) % 2) << 49;
}

RSM_INLINE const rsm_flags &flags_from(const rsm_device_team &team, int member) {
  return reinterpret_cast<const rsm_flags *>(own_area(team) + RSM_FLAGS_OFFSET)[member];
}

// One call of the protocol: either barrier(), or the steps above. All members must be mapped,
// unless `kMayBeUnmapped`.
template <class Group, bool kMayBeUnmapped = false> class Direct {
  using Flags = route::FlagsOn<kMayBeUnmapped>;

public:
  RSM_INLINE Direct(const Caller &caller, const Team &team, const Signature &signature,
                    PayloadKind kind = kDigests)
      : call_(caller, team, signature), team_(team), kind_(kind) {}

  // After this, every member's earlier stores can be read.
  RSM_INLINE void barrier() {
    call_.take();
    set_flag(offsetof(rsm_flags, entered));
    await(&rsm_flags::entered, 0, team_.pes.size);
    call_.fail_if_busy();
    Group::sync();
    call_.end();
  }

  // Enters the call, and sends `payload_for(j)` to each member j.
  template <class PayloadFor> RSM_INLINE void enter(PayloadFor payload_for) {
    call_.take();
    if (!is_first_workgroup<Group>())
      return;
    const bool starts_kernel = kIsGrid<Group> && Grid::launch().is_stream_call;
    write_to_members(offsetof(rsm_flags, payload), starts_kernel ? kEarlierKernels : kAllStores,
                     [&](int member, Flags flags) {
                       const EntryPayload payload = payload_for(member);
                       flags.store(tag() | (kIsGrid<Group> ? kFromGrid : 0) | payload.first,
                                   tag() | payload.second);
                     });
  }

  // Waits until every member has entered. Gives true if `predicate` holds for any member's payload.
  template <class Predicate> RSM_INLINE bool await_entries(Predicate predicate) {
    bool found = false;
    await_each(0, team_.pes.size, [&](int member) {
      EntryPayload payload{};
      platform::load_pair(flags_from(team_, member).payload, payload.first, payload.second);
      payload = {(payload.first & ~kFromGrid) ^ tag(), payload.second ^ tag()};
      const bool arrived = (payload.first | payload.second) <= EntryPayload::kLargest;
      found |= arrived && predicate(payload);
      return arrived;
    });
    call_.fail_if_busy();
    return Group::any(found);
  }

  // A payload stays valid until this member leaves, because its sender cannot leave before that.
  [[nodiscard]] RSM_INLINE EntryPayload payload_from(int member) const {
    EntryPayload payload{};
    platform::load_pair(flags_from(team_, member).payload, payload.first, payload.second);
    return {payload.first & EntryPayload::kLargest, payload.second & EntryPayload::kLargest};
  }

  // Tests all payloads again, after await_entries().
  template <class Predicate> [[nodiscard]] RSM_INLINE bool any_payload(Predicate predicate) const {
    return any_member([&](int member) { return predicate(payload_from(member)); });
  }

  // Whether all members make the call with a grid, and so have the protocols that only grids have.
  [[nodiscard]] RSM_INLINE bool all_are_grids() const {
    return !any_member([&](int member) {
      return (platform::load_relaxed(flags_from(team_, member).payload) & kFromGrid) == 0;
    });
  }

  // Waits until members [first, end) have finished with everyone's buffers.
  RSM_INLINE void await_done(int first, int end) {
    await(&rsm_flags::done, first, end);
    Group::sync();
  }

  // Tells a grid's other workgroups that no wait is left before the data moves, so that they need
  // not leave early; see coll/stream/residency.h.
  RSM_INLINE void start_moving() const {
    if (kIsGrid<Group> && Group::share().lane == 0)
      platform::store_relaxed(&team_.state->grid_entered, 1U);
  }

  // In a grid, only the last workgroup to finish waits for the other members. It alone gets true.
  // A call that has not touched the other members' buffers has no stores to publish.
  RSM_INLINE bool leave(Publishes what = kAllStores) {
    gather_stores<Group>();
    if constexpr (kIsGrid<Group>) {
      if (!Grid::finishes_last(&team_.state->finished_workgroups))
        return false;
      admit_next_launch_if_reserved();
      if (Group::lane() == 0)
        team_.state->grid_entered = team_.state->next_piece = team_.state->next_ll_part = 0;
    }
    set_flag(offsetof(rsm_flags, done), what);
    await_done(0, team_.pes.size);
    if (Group::lane() == 0)
      team_.state->direct_entries = team_.direct_entries + 1;
    call_.end();
    return true;
  }

private:
  [[nodiscard]] RSM_INLINE uint64_t tag() const { return entry_tag(team_, kind_); }

  template <class Predicate> [[nodiscard]] RSM_INLINE bool any_member(Predicate predicate) const {
    bool found = false;
    spread_over<Group>(team_.pes.size, [&](int member) { found |= predicate(member); });
    return Group::any(found);
  }

  // Calls `write(member, flags)` for each member, where `flags` is `field` of this PE's rsm_flags
  // there.
  template <class Write>
  RSM_INLINE void write_to_members(unsigned field, Publishes what, Write write) {
    const unsigned offset = rsm_flags_offset(team_.pes.rank) + field;
    int member = static_cast<int>(Group::lane());
    if (member >= team_.pes.size)
      return;
    Flags flags(call_.caller, team_, member, offset);
    // Publishes this PE's stores before the flag. Pairs with the acquire in each member's
    // await_each(). Over a network, the transport keeps the flag behind the data.
    if (what == kAllStores)
      platform::release();
    else if (what == kEarlierKernels)
      platform::release_earlier_kernels();
    RSM_NO_UNROLL
    for (;; flags = Flags(call_.caller, team_, member, offset)) {
      write(member, flags);
      if ((member += static_cast<int>(Group::size())) >= team_.pes.size)
        return;
    }
  }

  RSM_INLINE void set_flag(unsigned field, Publishes what = kAllStores) {
    write_to_members(field, what, [&](int, Flags flags) { flags.store(call_.number()); });
  }

  template <class Arrived> RSM_INLINE void await_each(int first, int end, Arrived arrived) {
    int member = first + static_cast<int>(Group::lane());
    if (member >= end)
      return;
    platform::delay_first_poll();
    RSM_NO_UNROLL
    do
      call_.await([&] { return arrived(member); }, [&] { return member; });
    while ((member += static_cast<int>(Group::size())) < end);
    platform::acquire(); // Pairs with the release in write_to_members().
  }

  RSM_INLINE void await(uint64_t rsm_flags::*flag, int first, int end) {
    await_each(first, end, [&](int member) {
      return platform::load_relaxed(&(flags_from(team_, member).*flag)) >= call_.number();
    });
  }

  CallInFlight<Group> call_;
  const Team &team_;
  PayloadKind kind_;
};

} // namespace rocshmem_detail
