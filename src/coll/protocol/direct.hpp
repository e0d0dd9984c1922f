// A collective's flags: all enter before any buffer is touched, and none leaves until all are done.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

namespace rocshmem_detail {

// Two numbers of up to 48 bits that a member passes as it enters.
struct EntryPayload {
  static constexpr uint64_t kLargest = (uint64_t{1} << 48) - 1;
  uint64_t first, second;
};

// Notes of one meaning never pass for another's.
enum PayloadKind { kDigests, kWantedBlocks, kReadyToClear, kMeanings };

// Every member tells every other. Unless `kMayBeUnmapped`, all must be mapped. A call is either
// meet(), or else tell(), hear() and leave().
template <class Group, bool kMayBeUnmapped = false> class Direct {
  using Flags = route::FlagsOn<kMayBeUnmapped>;

public:
  RSM_INLINE Direct(const Caller &caller, const Team &team, const Signature &signature,
                    PayloadKind meaning = kDigests)
      : call_(caller, team, signature), team_(team), meaning_(meaning) {}

  // A barrier, after which every member's earlier stores can be read.
  RSM_INLINE void meet() {
    call_.take();
    raise(offsetof(rsm_flags, entered));
    await(&rsm_flags::entered, 0, team_.shape.size);
    call_.check_alone();
    Group::sync();
    call_.end();
  }

  // Enters, and gives member j `payload_for(j)`.
  template <class PayloadFor> RSM_INLINE void tell(PayloadFor payload_for) {
    call_.take();
    if (!kIsGrid<Group> || blockIdx.x == 0)
      announce(offsetof(rsm_flags, payload), [&](int member, Flags flags) {
        const EntryPayload payload = payload_for(member);
        flags.store(tag() | payload.first, tag() | payload.second);
      });
  }

  // Waits until every member has entered. True if `odd` holds for the notes of any.
  template <class Odd> RSM_INLINE bool hear(Odd odd) {
    bool found = false;
    await_each(0, team_.shape.size, [&](int member) {
      EntryPayload payload{};
      platform::load_pair(flags_from(member).payload, payload.first, payload.second);
      payload = {payload.first ^ tag(), payload.second ^ tag()};
      const bool arrived = (payload.first | payload.second) <= EntryPayload::kLargest;
      found |= arrived && odd(payload);
      return arrived;
    });
    call_.check_alone();
    return Group::any(found);
  }

  // They stay as they are until this member leaves, since the sender cannot leave before that.
  [[nodiscard]] RSM_INLINE EntryPayload payload_from(int member) const {
    EntryPayload payload{};
    platform::load_pair(flags_from(member).payload, payload.first, payload.second);
    return {payload.first & EntryPayload::kLargest, payload.second & EntryPayload::kLargest};
  }

  // After hear(), the same for every member.
  template <class Odd> [[nodiscard]] RSM_INLINE bool any_payload(Odd odd) const {
    bool found = false;
    RSM_NO_UNROLL
    for (auto member = static_cast<int>(Group::lane()); member < team_.shape.size;
         member += static_cast<int>(Group::size()))
      found |= odd(payload_from(member));
    return Group::any(found);
  }

  // Waits until members [first, end) have finished with everyone's buffers.
  RSM_INLINE void await_done(int first, int end) {
    await(&rsm_flags::done, first, end);
    Group::sync();
  }

  // Tells a grid's other workgroups that no wait is left before the data; see residency.h.
  RSM_INLINE void start_moving() const {
    if (kIsGrid<Group> && Group::share().lane == 0)
      platform::store_relaxed(&team_.state->grid_entered, 1U);
  }

  // In a grid, only the last workgroup to finish stays for the other members, and gets true.
  RSM_INLINE bool leave() {
    gather_stores<Group>();
    if constexpr (kIsGrid<Group>) {
      if (!Grid::finishes_last(&team_.state->finished_workgroups))
        return false;
      if (!Grid::gives_way())
        platform::admit_next_launch();
      if (Group::lane() == 0)
        team_.state->grid_entered = team_.state->dealt_pieces = 0;
    }
    raise(offsetof(rsm_flags, done));
    await_done(0, team_.shape.size);
    if (Group::lane() == 0)
      team_.state->direct_entries = team_.direct_entries + 1;
    call_.end();
    return true;
  }

private:
  // Notes are their own flags: their top bits count such entries.
  [[nodiscard]] RSM_INLINE uint64_t tag() const {
    return uint64_t{kMeanings * (team_.direct_entries + 1) + meaning_} << 48;
  }

  [[nodiscard]] RSM_INLINE const rsm_flags &flags_from(int member) const {
    return reinterpret_cast<const rsm_flags *>(own_area(team_) + RSM_FLAGS_OFFSET)[member];
  }

  // Calls `write(member, flags)` with this PE's `field` on each member.
  template <class Write> RSM_INLINE void announce(unsigned field, Write write) {
    const unsigned offset = rsm_flags_offset(team_.shape.rank) + field;
    int member = static_cast<int>(Group::lane());
    if (member >= team_.shape.size)
      return;
    Flags flags(call_.caller, team_, member, offset);
    // Pairs with the acquire in each member's await_each(). A network keeps a flag behind its data.
    platform::release();
    RSM_NO_UNROLL
    for (;; flags = Flags(call_.caller, team_, member, offset)) {
      write(member, flags);
      if ((member += static_cast<int>(Group::size())) >= team_.shape.size)
        return;
    }
  }

  RSM_INLINE void raise(unsigned field) {
    announce(field, [&](int, Flags flags) { flags.store(call_.number()); });
  }

  template <class Arrived> RSM_INLINE void await_each(int first, int end, Arrived arrived) {
    int member = first + static_cast<int>(Group::lane());
    if (member >= end)
      return;
    platform::let_flags_land();
    RSM_NO_UNROLL
    do
      call_.await([&] { return arrived(member); }, [&] { return member; });
    while ((member += static_cast<int>(Group::size())) < end);
    platform::acquire(); // Pairs with the release in announce().
  }

  RSM_INLINE void await(uint64_t rsm_flags::*flag, int first, int end) {
    await_each(first, end, [&](int member) {
      return platform::load_relaxed(&(flags_from(member).*flag)) >= call_.number();
    });
  }

  CallInFlight<Group> call_;
  const Team &team_;
  PayloadKind meaning_;
};

} // namespace rocshmem_detail
